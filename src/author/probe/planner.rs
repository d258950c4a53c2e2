//! Chooses a level's next attempt, by playing it in the model first.

use std::collections::VecDeque;

use fastrand::Rng;

use super::edges::{self, Edges};
use super::frontier::Frontier;
use super::memory::Memory;
use super::scout;
use super::walk::Walk;
use crate::author::real::Trodden;
use crate::author::running::{Opening, Outcome, Running, Tried};
use crate::base::Result;
use crate::game::Wins;
use crate::play::{Action, Attempt};

/// For one walk, so that no corner of a level gets all the steps.
const LONGEST_WALK: usize = 80;
const WALK_FROM_PLACE: usize = 10;
const LONGEST_REPEAT: usize = 60;
/// The model's steps that each search for edges may take.
const MOST_EDGE_EFFORT: usize = 30_000;
const DELAY_EFFORT: usize = 1200;
const MOST_SCOUTED: usize = 3000;
/// The shares of attempts that vary a win, that branch off an attempt at random, and that end in repeats.
const VARIED: f32 = 0.25;
const AT_RANDOM: f32 = 0.1;
const INSISTING: f32 = 0.2;
const KEPT_ATTEMPTS: usize = 200;

pub struct Planner {
    memory: Memory,
    frontier: Frontier,
    /// Each key at each place that the scout found.
    places: Frontier,
    /// The first is the one that leads to the next level.
    wins: Vec<Vec<Action>>,
    /// A sample of the recorded and the planned attempts.
    attempts: Vec<Vec<Action>>,
    edges: VecDeque<Vec<Action>>,
    steps: usize,
    has_studied: bool,
    /// The steps of all planned attempts, and of those for edges and for places.
    spent: usize,
    spent_on_edges: usize,
    spent_on_places: usize,
}

#[derive(Clone, Copy)]
pub struct Allowance<'a> {
    pub trodden: &'a Trodden,
    /// The most fresh steps.
    pub steps: usize,
    pub may_win: bool,
}

impl Planner {
    pub fn new(seed: u64, level: usize, wins: &Wins, known: &[&Attempt], steps: usize) -> Self {
        let mut seeds = Rng::with_seed(seed);
        let rng = std::iter::repeat_with(|| seeds.fork()).nth(level).unwrap_or(seeds.clone());
        let mut attempts = Vec::from_iter(known.iter().map(|attempt| attempt.actions()));
        attempts.truncate(KEPT_ATTEMPTS);
        let mut memory = Memory::new(rng);
        memory.moves.recorded = attempts.concat();
        Self {
            memory,
            frontier: Frontier::default(),
            places: Frontier::default(),
            wins: wins.of_level(level).to_vec(),
            edges: VecDeque::new(),
            has_studied: false,
            spent: 0,
            spent_on_edges: 0,
            spent_on_places: 0,
            attempts,
            steps,
        }
    }

    pub fn next(
        &mut self,
        running: &mut Running,
        opening: &Opening,
        offered: &[u8],
        allowance: Allowance,
    ) -> Result<Vec<Tried>> {
        offered.clone_into(&mut self.memory.moves.offered);
        if !self.has_studied {
            self.has_studied = true;
            self.study(running, opening)?;
            // If the real game does not repeat this, nothing that builds on it is of use.
            if let Some(win) = self.wins.first() {
                return self.memory.recall(running, opening, win);
            }
        }
        let edge = self.next_edge(running, opening, allowance)?;
        let may_win = allowance.may_win || edge.is_some();
        let has_room = edge.is_none() && self.spent_on_places <= self.spent / 3;
        let place = has_room.then(|| self.places.take(&mut self.memory.novelty, may_win)).flatten();
        let is_place = place.is_some();
        let (given, looked_at, further) = match (edge, place) {
            (Some(actions), _) => (actions, 2, LONGEST_WALK),
            (_, Some(actions)) => (actions, 0, WALK_FROM_PLACE),
            _ => (self.beginning(opening, may_win), 0, LONGEST_WALK),
        };
        let known = allowance.trodden.length_along(&given);
        let (head, tail) = given.split_at(given.len().saturating_sub(looked_at));
        let mut walk = Walk::new(running, &mut self.memory, opening);
        walk.follow(head, known)?;
        walk.follow_slowly(tail)?;
        walk.explore((given.len() + further).min(known + allowance.steps), may_win)?;
        if !is_place && walk.memory.rng.f32() < INSISTING {
            walk.insist(LONGEST_REPEAT)?;
        }
        let Walk { mut steps, mut actions, branches, .. } = walk;
        steps.pop_if(|last| last.outcome() == Outcome::Won && !may_win);
        steps.truncate(allowance.trodden.length_along(&actions) + allowance.steps);
        actions.truncate(steps.len());
        self.spent += steps.len();
        self.spent_on_places += if is_place { steps.len() } else { 0 };
        self.memory.keep(&steps);
        self.frontier.add(&self.memory.novelty, &actions, branches);
        match self.attempts.len() {
            KEPT_ATTEMPTS => self.attempts[self.memory.rng.usize(..KEPT_ATTEMPTS)] = actions,
            _ => self.attempts.push(actions),
        }
        Ok(steps)
    }

    /// Counts the recorded play as tried, and finds what branches off it.
    fn study(&mut self, running: &mut Running, opening: &Opening) -> Result<()> {
        let mut room = self.steps / 30;
        for (place, actions) in self.wins.iter().take(1).chain(&self.attempts).enumerate() {
            if place == 0 || actions.len() <= room {
                room = room.saturating_sub(actions.len());
                let mut walk = Walk::new(running, &mut self.memory, opening);
                walk.follow_slowly(actions)?;
                let Walk { actions, branches, .. } = walk;
                self.frontier.add(&self.memory.novelty, &actions, branches);
            }
        }
        // Where only clicks are offered, nothing has a way to go.
        if Action::KEYS.into_iter().any(|key| self.memory.moves.offers(key)) {
            let positions = (self.steps / 10).clamp(self.steps.min(100), MOST_SCOUTED);
            self.places =
                scout::search(running, &mut self.memory, opening, positions, &mut self.frontier)?;
        }
        let effort = self.steps.min(MOST_EDGE_EFFORT);
        let mut edges = Edges { running, memory: &mut self.memory, opening, effort };
        self.edges.extend(edges.shortcuts(self.wins.first().map_or(&[], Vec::as_slice))?);
        edges.effort = effort;
        self.edges.extend(edges.last_moments(&self.wins)?);
        self.memory.credit = 0;
        Ok(())
    }

    /// Edges are long, so they take turns with other attempts, and leave those most of the steps.
    fn next_edge(
        &mut self,
        running: &mut Running,
        opening: &Opening,
        allowance: Allowance,
    ) -> Result<Option<Vec<Action>>> {
        if self.spent_on_edges > self.spent / 4 {
            return Ok(None);
        }
        let Memory { rng, firsts_of_sorts: sorts, .. } = &mut self.memory;
        if self.edges.is_empty() && !sorts.is_empty() {
            let actions = sorts.swap_remove(rng.usize(..sorts.len()));
            let mut edges =
                Edges { running, memory: &mut self.memory, opening, effort: DELAY_EFFORT };
            self.edges.extend(edges.delayed(&actions)?);
        }
        let fresh = |edge: &[Action]| edge.len() - allowance.trodden.length_along(edge);
        self.edges.retain(|edge| (1..=allowance.steps).contains(&fresh(edge)));
        Ok(self.edges.pop_front().inspect(|edge| self.spent_on_edges += edge.len()))
    }

    fn beginning(&mut self, opening: &Opening, may_win: bool) -> Vec<Action> {
        let Memory { rng, novelty, moves, .. } = &mut self.memory;
        let chance = rng.f32();
        if let Some(win) = self.wins.first().filter(|_| chance < VARIED) {
            let others = moves.sample(rng, &opening.screen, win);
            return edges::varied(rng, win, &others);
        } else if chance < 1.0 - AT_RANDOM
            && let Some(lead) = self.frontier.take(novelty, may_win)
        {
            return lead;
        }
        let earlier = rng.choice(&self.attempts).map_or(&[][..], Vec::as_slice);
        earlier[..rng.usize(..earlier.len().max(1))].to_vec()
    }
}
