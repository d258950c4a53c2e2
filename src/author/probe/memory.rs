//! What all the walks of a level share.

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::moves::Moves;
use super::novelty::Novelty;
use crate::author::real::beginnings;
use crate::author::running::{Opening, Outcome, Running, Tried};
use crate::base::Result;
use crate::play::{Action, Frame};

/// Each takes about 10 kB, here and in Lean.
const KEPT_STEPS: usize = 12_000;

pub struct Memory {
    pub rng: Rng,
    pub novelty: Novelty,
    pub moves: Moves,
    /// The steps that the model may try before it is ahead of the real game by too much.
    pub credit: isize,
    /// Attempts that end in a sort of step which no earlier one had.
    pub firsts_of_sorts: Vec<Vec<Action>>,
    /// By the hash of their attempt so far. Most attempts begin as another did.
    steps: FxHashMap<u64, Tried>,
    /// The screen that those began with.
    first: Option<Frame>,
}

impl Memory {
    pub fn new(rng: Rng) -> Self {
        let (moves, firsts_of_sorts, steps) = Default::default();
        Self { rng, novelty: Novelty::new(), moves, credit: 0, firsts_of_sorts, steps, first: None }
    }

    /// The model's steps along an attempt, up to its end.
    pub fn recall(
        &mut self,
        running: &mut Running,
        opening: &Opening,
        actions: &[Action],
    ) -> Result<Vec<Tried>> {
        if self.first.replace(opening.screen.clone()).as_ref() != Some(&opening.screen) {
            self.steps.clear();
        }
        let mut steps =
            Vec::from_iter(beginnings(actions).map_while(|hash| self.steps.get(&hash).cloned()));
        let from = steps.last().map_or(opening.place(), Tried::place);
        if from.0.outcome() == Outcome::Ok {
            let more = running.try_along(from, &actions[steps.len()..])?;
            self.pay(more.len());
            steps.extend(more);
            self.keep(&steps);
        }
        Ok(steps)
    }

    pub fn keep(&mut self, steps: &[Tried]) {
        if self.steps.len() > KEPT_STEPS {
            self.steps.clear();
        }
        let actions = Vec::from_iter(steps.iter().map(|step| step.action));
        self.steps.extend(beginnings(&actions).zip(steps.iter().cloned()));
    }

    pub fn pay(&mut self, tries: usize) {
        self.credit = self.credit.saturating_sub_unsigned(tries);
    }
}
