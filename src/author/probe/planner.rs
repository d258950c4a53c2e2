//! Chooses a level's next attempt, by playing it in the model first.

use std::collections::VecDeque;

use fastrand::Rng;

use super::edges::{self, Edges};
use super::frontier::Frontier;
use super::moves::Moves;
use super::novelty::Novelty;
use super::walk::{Memory, Walk};
use crate::author::real::Trodden;
use crate::author::running::{Opening, Outcome, Running, Tried};
use crate::base::Result;
use crate::game::Wins;
use crate::play::{Action, Attempt};

/// For one walk, so that no corner of a level gets all the steps.
const LONGEST_WALK: usize = 80;
const LONGEST_REPEAT: usize = 60;
/// The model's steps that the search for edges may take, for each real step.
const EDGE_EFFORT: usize = 8;
const MOST_EDGE_EFFORT: usize = 60_000;
/// The shares of attempts that vary a win, that branch off an attempt at random, and that end in repeats.
const VARIED: f32 = 0.25;
const AT_RANDOM: f32 = 0.1;
const INSISTING: f32 = 0.2;
const KEPT_ATTEMPTS: usize = 200;

pub struct Planner {
    memory: Memory,
    frontier: Frontier,
    /// The first is the one that leads to the next level.
    wins: Vec<Vec<Action>>,
    /// A sample of the recorded and the planned attempts.
    attempts: Vec<Vec<Action>>,
    edges: VecDeque<Vec<Action>>,
    steps: usize,
    planned: usize,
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
        Self {
            memory: Memory { rng, novelty: Novelty::new(), moves: Moves::default() },
            frontier: Frontier::default(),
            wins: wins.of_level(level).to_vec(),
            edges: VecDeque::new(),
            planned: 0,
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
        self.planned += 1;
        if self.planned == 1 {
            self.study(running, opening)?;
            // If the real game does not repeat this, nothing that builds on it is of use.
            if let Some(win) = self.wins.first() {
                return running.try_along(opening.place(), win);
            }
        }
        let edge = self.next_edge(allowance);
        let may_win = allowance.may_win || edge.is_some();
        let (given, looked_at) = match edge {
            Some(actions) => (actions, 2),
            None => (self.beginning(opening, may_win), 0),
        };
        let known = allowance.trodden.length_along(&given);
        let (head, tail) = given.split_at(given.len().saturating_sub(looked_at));
        let mut walk = Walk::new(running, &mut self.memory, opening);
        walk.follow(head, known)?;
        walk.follow_slowly(tail)?;
        walk.explore((given.len() + LONGEST_WALK).min(known + allowance.steps), may_win)?;
        if walk.memory.rng.f32() < INSISTING {
            walk.insist(LONGEST_REPEAT)?;
        }
        let Walk { mut steps, mut actions, branches, .. } = walk;
        steps.pop_if(|last| last.outcome() == Outcome::Won && !may_win);
        steps.truncate(allowance.trodden.length_along(&actions) + allowance.steps);
        actions.truncate(steps.len());
        self.frontier.add(&self.memory.novelty, &actions, branches);
        match self.attempts.len() {
            KEPT_ATTEMPTS => self.attempts[self.memory.rng.usize(..KEPT_ATTEMPTS)] = actions,
            _ => self.attempts.push(actions),
        }
        Ok(steps)
    }

    /// Counts the recorded play as tried, and finds what branches off it.
    fn study(&mut self, running: &mut Running, opening: &Opening) -> Result<()> {
        let mut room = self.steps / 4;
        for (place, actions) in self.wins.iter().take(1).chain(&self.attempts).enumerate() {
            if place == 0 || actions.len() <= room {
                room = room.saturating_sub(actions.len());
                let mut walk = Walk::new(running, &mut self.memory, opening);
                walk.follow_slowly(actions)?;
                let Walk { actions, branches, .. } = walk;
                self.frontier.add(&self.memory.novelty, &actions, branches);
            }
        }
        let effort = (EDGE_EFFORT * self.steps).min(MOST_EDGE_EFFORT);
        let mut edges = Edges { running, memory: &mut self.memory, opening, effort };
        self.edges = edges.find(&mut self.wins)?.into();
        Ok(())
    }

    /// Edges are long, so they take turns with other attempts, and leave those some steps.
    fn next_edge(&mut self, allowance: Allowance) -> Option<Vec<Action>> {
        let fresh = |edge: &[Action]| edge.len() - allowance.trodden.length_along(edge);
        self.edges.retain(|edge| (1..=allowance.steps * 3 / 4).contains(&fresh(edge)));
        self.edges.pop_front_if(|_| self.planned % 2 == 1)
    }

    fn beginning(&mut self, opening: &Opening, may_win: bool) -> Vec<Action> {
        let Memory { rng, novelty, moves } = &mut self.memory;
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
