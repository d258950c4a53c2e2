//! A position in a running model. It remembers how it was reached, and so outlives any Lean process.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::play::{Action, Frame};

/// A state copies fewer actions than this, and shares the others with its ancestors.
const STRETCH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Ok,
    Won,
    Lost,
    /// The model does not say, so there is no world.
    Unknown,
}

/// Cloning is cheap. Lean forgets the world when the last clone goes.
#[derive(Clone)]
pub struct State(pub(super) Rc<Position>);

pub(super) struct Position {
    /// From 0.
    pub level: usize,
    pub outcome: Outcome,
    pub origin: Origin,
    pub slot: Slot,
}

pub(super) enum Origin {
    /// A first screen, or the number of its reading.
    First(Frame),
    Played {
        start: State,
        trail: Trail,
    },
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Unknown => "unknown",
        }
    }
}

impl State {
    /// From 0.
    pub fn level(&self) -> usize {
        self.0.level
    }

    pub fn outcome(&self) -> Outcome {
        self.0.outcome
    }

    /// Where its attempt began.
    pub fn start(&self) -> &Self {
        match &self.0.origin {
            Origin::First(_) => self,
            Origin::Played { start, .. } => start,
        }
    }

    pub(super) fn first(&self) -> &Frame {
        match &self.0.origin {
            Origin::First(screen) => screen,
            Origin::Played { start, .. } => start.first(),
        }
    }

    pub(super) fn trail(&self) -> Option<&Trail> {
        match &self.0.origin {
            Origin::First(_) => None,
            Origin::Played { trail, .. } => Some(trail),
        }
    }

    pub(super) fn after(&self, action: Action, outcome: Outcome, slot: Slot) -> Self {
        let trail = self.trail().map_or_else(Trail::default, Trail::clone).then(action);
        let origin = Origin::Played { start: self.start().clone(), trail };
        Self(Rc::new(Position { level: self.level(), outcome, origin, slot }))
    }
}

/// The actions since the start.
#[derive(Clone, Default)]
pub(super) struct Trail {
    earlier: Option<Rc<Trail>>,
    recent: Box<[Action]>,
}

impl Trail {
    fn then(mut self, action: Action) -> Self {
        if self.recent.len() == STRETCH {
            return Self { earlier: Some(Rc::new(self)), recent: Box::new([action]) };
        }
        self.recent = [&self.recent[..], &[action]].concat().into();
        self
    }

    pub fn last(&self) -> Option<Action> {
        self.recent.last().copied()
    }

    pub fn actions(&self) -> impl Iterator<Item = Action> {
        let stretches = std::iter::successors(Some(self), |trail| trail.earlier.as_deref());
        Vec::from_iter(stretches).into_iter().rev().flat_map(|trail| trail.recent.iter().copied())
    }
}

impl Drop for Trail {
    /// Recursion would overflow the stack on a long trail.
    fn drop(&mut self) {
        while let Some(mut earlier) = self.earlier.take().and_then(Rc::into_inner) {
            self.earlier = earlier.earlier.take();
        }
    }
}

/// The numbers of the places in which Lean keeps worlds.
#[derive(Clone, Default)]
pub(super) struct Slots(Rc<RefCell<Unused>>);

#[derive(Default)]
struct Unused {
    /// Those that Lean still fills, and those that it has emptied.
    stale: Vec<usize>,
    empty: Vec<usize>,
    from: usize,
}

pub(super) struct Slot {
    pub number: usize,
    /// The number of the process that has its world, or 0.
    pub filled_in: Cell<usize>,
    home: Slots,
}

impl Slots {
    pub fn take(&self) -> Slot {
        let unused = &mut *self.0.borrow_mut();
        let number = unused.stale.pop().or_else(|| unused.empty.pop()).unwrap_or(unused.from);
        unused.from = unused.from.max(number + 1);
        Slot { number, filled_in: Cell::new(0), home: self.clone() }
    }

    /// The slots that Lean should now empty.
    pub fn sweep(&self) -> Vec<usize> {
        let unused = &mut *self.0.borrow_mut();
        unused.empty.extend(&unused.stale);
        std::mem::take(&mut unused.stale)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.home.0.borrow_mut().stale.push(self.number);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_trail_keeps_its_order_and_its_branches() {
        let actions = Action::KEYS.into_iter().cycle().take(2_000_000);
        let long = actions.clone().fold(Trail::default(), Trail::then);
        let branch = long.clone().then(Action::Undo);
        assert!(long.actions().eq(actions.clone()));
        drop(long);
        assert!(branch.actions().eq(actions.chain([Action::Undo])));
    }

    #[test]
    fn a_slot_is_used_again_or_else_emptied_once() {
        let slots = Slots::default();
        let [first, second, _held] = [(); 3].map(|()| slots.take());
        drop((first, second));
        let again = slots.take();
        assert_eq!((again.number, slots.sweep(), slots.sweep()), (1, vec![0], vec![]));
        assert_eq!([slots.take(), slots.take()].map(|slot| slot.number), [0, 3]);
    }
}
