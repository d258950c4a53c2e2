//! Attempts that no walk would stumble on: other wins, and play at the very end of a budget.

use fastrand::Rng;

use super::memory::Memory;
use crate::author::running::{Opening, Outcome, Running, State, Tried};
use crate::base::Result;
use crate::play::pixels::distance;
use crate::play::{Action, Frame};

/// No public game has a larger budget.
const LONGEST_WASTE: usize = 700;
/// How far before a loss an attempt's rest is tried, beyond its own length.
const SLACK: usize = 24;
const KEPT_OF_EACH: usize = 3;
/// A step that is drawn costs about so many that are not.
const DRAWN: usize = 10;

pub struct Edges<'a> {
    pub running: &'a mut Running,
    pub memory: &'a mut Memory,
    pub opening: &'a Opening,
    /// The steps that the model may still take.
    pub effort: usize,
}

/// An attempt that is interrupted by a few actions, again and again until they lose.
struct Waste<'a> {
    head: &'a [Action],
    wasted: Vec<Action>,
    /// After each of `wasted`.
    states: Vec<State>,
    rest: &'a [Action],
    cycle: usize,
}

impl Edges<'_> {
    /// Wins that leave out part of a known one. If the model's test for a win is too lax, these show it.
    pub fn shortcuts(&mut self, win: &[Action]) -> Result<Vec<Vec<Action>>> {
        let without = |is_out: &dyn Fn(usize) -> bool| {
            Vec::from_iter((0..win.len()).filter(|&at| !is_out(at)).map(|at| win[at]))
        };
        let mut tries = Vec::from_iter((0..win.len()).map(|out| without(&|at| at == out)));
        tries.extend(win.iter().map(|&out| without(&|at| win[at] == out)));
        tries.dedup();
        let mut found = Vec::new();
        while self.effort > 0 && !win.is_empty() && found.len() < 4 * KEPT_OF_EACH {
            let rng = &mut self.memory.rng;
            let (one, other) = (rng.usize(..win.len()), rng.usize(..win.len()));
            let actions = tries.pop().unwrap_or_else(|| match rng.u8(..3) {
                0 => without(&|at| win[at] == win[one] || win[at] == win[other]),
                1 => without(&|at| (one.min(other)..=one.max(other)).contains(&at)),
                _ => Vec::from_iter((0..win.len()).map(|_| win[rng.usize(..win.len())])),
            });
            let states = self.along(&self.opening.state, &actions)?;
            if has_won(&states) && states.len() < win.len() {
                found.push(actions[..states.len()].to_vec());
            }
        }
        found.sort_by_key(Vec::len);
        found.dedup_by_key(|actions| actions.len());
        found.truncate(KEPT_OF_EACH);
        Ok(found)
    }

    /// Wins at the last moment, tries that come just too late, and a loss. The most telling come first.
    pub fn last_moments(&mut self, known: &[Vec<Action>]) -> Result<Vec<Vec<Action>>> {
        let (mut wins, mut late, mut longest_loss) = (known.to_vec(), Vec::new(), Vec::new());
        while self.effort > 0 {
            let win = self.memory.rng.choice(&wins).cloned().unwrap_or_default();
            let Some(waste) = self.waste(&win)? else { continue };
            if waste.head.len() + waste.wasted.len() > longest_loss.len() {
                longest_loss = [waste.head, &waste.wasted].concat();
            }
            // A waste of two steps can jump over the last move. A win of another length then hits it.
            let earliest = self.first_count(&waste, waste.counts().take(SLACK), has_won)?;
            wins.extend(earliest.map(|count| waste.with(count)));
            if let Some(count) = self.first_count(&waste, waste.last_counts(), has_won)? {
                let spare =
                    (waste.wasted.len() + win.len()).saturating_sub(count + waste.rest.len());
                late.push((
                    spare,
                    waste.with(count),
                    waste.with(count + earliest.unwrap_or(waste.cycle)),
                ));
            }
        }
        late.sort_by_key(|(spare, win, _)| (*spare, win.len()));
        late.dedup_by_key(|(spare, ..)| *spare);
        let mut late =
            late.into_iter().take(KEPT_OF_EACH).flat_map(|(_, win, too_late)| [win, too_late]);
        let first = Vec::from_iter(late.by_ref().take(2));
        Ok(first.into_iter().chain([longest_loss]).chain(late).collect())
    }

    /// An attempt that is held up until its last action is the one that loses.
    pub fn delayed(&mut self, actions: &[Action]) -> Result<Option<Vec<Action>>> {
        while self.effort > 0 {
            let Some(waste) = self.waste(actions)? else { continue };
            let ends_there = |states: &[State]| {
                states.len() == waste.rest.len()
                    && states.last().is_some_and(|it| it.outcome() == Outcome::Lost)
            };
            let whole_cycles = waste.last_counts().filter(|count| count % waste.cycle == 0);
            if let Some(count) = self.first_count(&waste, whole_cycles, ends_there)? {
                return Ok(Some(waste.with(count)));
            }
        }
        Ok(None)
    }

    fn waste<'a>(&mut self, actions: &'a [Action]) -> Result<Option<Waste<'a>>> {
        let (rng, last) = (&mut self.memory.rng, actions.len().saturating_sub(1));
        let (head, rest) = actions.split_at([0, last, last, rng.usize(..=last)][rng.usize(..4)]);
        self.effort = self.effort.saturating_sub(1);
        let way = self.memory.recall(self.running, self.opening, head)?;
        let from = way.last().map_or(self.opening.place(), Tried::place);
        let Some(first) = self.idler(from, from.1, head)? else { return Ok(None) };
        let mut cycle = vec![first.action];
        // One action is enough if it changes no more than a bar.
        if distance(&first.screen, from.1) > 4 && self.memory.rng.u8(..4) > 0 {
            cycle.extend(self.idler(first.place(), from.1, &cycle)?.map(|step| step.action));
        }
        let mut wasted = Vec::from_iter(cycle.iter().copied().cycle().take(LONGEST_WASTE));
        let states = self.along(from.0, &wasted)?;
        wasted.truncate(states.len());
        let has_lost = states.last().is_some_and(|state| state.outcome() == Outcome::Lost);
        Ok(has_lost.then_some(Waste { head, wasted, states, rest, cycle: cycle.len() }))
    }

    /// A step that changes the world, and most often one that leaves the screen nearest to `goal`.
    fn idler(
        &mut self,
        from: (&State, &Frame),
        goal: &Frame,
        earlier: &[Action],
    ) -> Result<Option<Tried>> {
        let rng = &mut self.memory.rng;
        let actions = self.memory.moves.sample(rng, from.1, earlier);
        let mut steps = self.running.try_each(from, &actions)?;
        self.effort = self.effort.saturating_sub(DRAWN * steps.len());
        steps.retain(|step| step.outcome() == Outcome::Ok && !step.stayed);
        rng.shuffle(&mut steps);
        steps.truncate(if rng.u8(..3) == 0 { 1 } else { usize::MAX });
        Ok(steps.into_iter().min_by_key(|step| distance(&step.screen, goal)))
    }

    /// The first number of wasted steps after which the attempt's rest does as wanted.
    fn first_count(
        &mut self,
        waste: &Waste,
        counts: impl Iterator<Item = usize>,
        is_wanted: impl Fn(&[State]) -> bool,
    ) -> Result<Option<usize>> {
        for count in counts {
            if is_wanted(&self.along(&waste.states[count - 1], waste.rest)?) {
                return Ok(Some(count));
            }
        }
        Ok(None)
    }

    fn along(&mut self, from: &State, actions: &[Action]) -> Result<Vec<State>> {
        let states = self.running.step_along(from, actions)?;
        self.effort = self.effort.saturating_sub(states.len() + 1);
        Ok(states)
    }
}

impl Waste<'_> {
    fn with(&self, count: usize) -> Vec<Action> {
        [self.head, &self.wasted[..count.min(self.wasted.len())], self.rest].concat()
    }

    fn counts(&self) -> std::ops::Range<usize> {
        1..self.states.len()
    }

    fn last_counts(&self) -> impl Iterator<Item = usize> {
        self.counts().rev().take(self.rest.len() + SLACK)
    }
}

fn has_won(states: &[State]) -> bool {
    states.last().is_some_and(|state| state.outcome() == Outcome::Won)
}

/// A win with one action left out, moved, or put in. It ends near a win, where a wrong test for one shows.
pub fn varied(rng: &mut Rng, win: &[Action], others: &[Action]) -> Vec<Action> {
    let (mut actions, at) = (win.to_vec(), rng.usize(..win.len()));
    match (rng.u8(..4), rng.choice(others)) {
        (0, _) | (_, None) => drop(actions.remove(at)),
        (1, _) => {
            let moved = actions.remove(at);
            actions.insert(rng.usize(..win.len()), moved);
        }
        (2, Some(&other)) => actions.insert(at, other),
        (_, Some(&other)) => actions.insert(win.len() - 1, other),
    }
    actions
}
