//! What the lanes of one search share: the best plan so far, and whether they are done.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Ending, Goal};
use crate::author::progress::{self, Stage};
use crate::author::running::Outcome;
use crate::play::Action;

pub struct Best {
    pub goal: Goal,
    level: usize,
    found: Mutex<Found>,
    is_over: AtomicBool,
    is_roughly_through: AtomicBool,
    steps: AtomicU64,
}

struct Found {
    plan: Option<Vec<Action>>,
    to_unknown: Option<Vec<Action>>,
    ending: Option<Ending>,
    stage: Stage,
}

impl Best {
    pub fn new(goal: Goal, level: usize) -> Self {
        let stage = progress::stage(&format!("Planning level {}", level + 1));
        Self {
            goal,
            level,
            found: Mutex::new(Found { plan: None, to_unknown: None, ending: None, stage }),
            is_over: AtomicBool::new(false),
            is_roughly_through: AtomicBool::new(false),
            steps: AtomicU64::new(0),
        }
    }

    pub fn plan(&self) -> Option<Vec<Action>> {
        self.found().plan.clone()
    }

    /// A plan is of use only if it is shorter than this.
    pub fn length(&self) -> usize {
        self.found().plan.as_ref().map_or(usize::MAX, Vec::len)
    }

    pub fn to_unknown(&self) -> Option<Vec<Action>> {
        self.found().to_unknown.clone()
    }

    pub fn length_to_unknown(&self) -> usize {
        self.found().to_unknown.as_ref().map_or(usize::MAX, Vec::len)
    }

    /// Keeps actions that were played to this outcome, if they are the shortest that lead there.
    pub fn take(&self, actions: &[Action], outcome: Outcome) {
        let Found { plan, to_unknown, .. } = &mut *self.found();
        for (kept, wanted) in [(plan, self.goal.outcome()), (to_unknown, Outcome::Unknown)] {
            if outcome == wanted && kept.as_ref().is_none_or(|kept| actions.len() < kept.len()) {
                *kept = Some(actions.to_vec());
            }
        }
    }

    /// Stops every lane. With an ending, that is because there is nothing more to find.
    pub fn end(&self, ending: Option<Ending>) {
        let mut found = self.found();
        found.ending = found.ending.take().or(ending);
        self.is_over.store(true, Ordering::Relaxed);
    }

    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Relaxed)
    }

    pub fn note_roughly_through(&self) {
        self.is_roughly_through.store(true, Ordering::Relaxed);
    }

    pub fn is_roughly_through(&self) -> bool {
        self.is_roughly_through.load(Ordering::Relaxed)
    }

    pub fn ending(&self) -> Option<Ending> {
        self.found().ending.clone()
    }

    pub fn steps(&self) -> u64 {
        self.steps.load(Ordering::Relaxed)
    }

    /// Adds steps of the model, and shows that they were taken.
    pub fn count(&self, steps: u64) {
        let before = self.steps.fetch_add(steps, Ordering::Relaxed);
        if before >> 12 != (before + steps) >> 12 {
            let (level, found) = (self.level + 1, &mut *self.found());
            let best =
                found.plan.as_ref().map(|plan| format!("the best plan has {} actions", plan.len()));
            let best = best.as_deref().unwrap_or("no plan yet");
            found.stage.update(&format!("Planning level {level}: {before} steps tried, {best}"));
        }
    }

    fn found(&self) -> MutexGuard<'_, Found> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
