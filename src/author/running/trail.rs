//! The actions that led to a state, in a few bytes each.

use std::cell::OnceCell;
use std::rc::Rc;

use super::slots::Slot;
use crate::play::Action;

/// A state copies at most this many actions, and shares the others with its ancestors.
const STRETCH: usize = 64;

#[derive(Clone, Default)]
pub struct Trail {
    earlier: Option<Rc<Milestone>>,
    pub recent: Box<[Action]>,
}

/// The end of a whole stretch.
pub struct Milestone {
    pub trail: Trail,
    /// Its world is kept once it has been played again, for the other states that pass here.
    pub slot: OnceCell<Slot>,
}

impl Trail {
    pub fn then(mut self, action: Action) -> Self {
        if self.recent.len() == STRETCH {
            let earlier = Some(Rc::new(Milestone { trail: self, slot: OnceCell::new() }));
            return Self { earlier, recent: Box::new([action]) };
        }
        self.recent = [&self.recent[..], &[action]].concat().into();
        self
    }

    /// The latest first.
    pub fn milestones(&self) -> impl Iterator<Item = &Milestone> {
        std::iter::successors(self.earlier.as_deref(), |milestone| {
            milestone.trail.earlier.as_deref()
        })
    }
}

impl Drop for Trail {
    /// Recursion would overflow the stack on a long trail.
    fn drop(&mut self) {
        while let Some(mut milestone) = self.earlier.take().and_then(Rc::into_inner) {
            self.earlier = milestone.trail.earlier.take();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_trail_keeps_its_order_and_outlives_its_ancestors() {
        let actions = Action::KEYS.into_iter().cycle().take(2_000_000);
        let long = actions.clone().fold(Trail::default(), Trail::then);
        let branch = long.clone().then(Action::Undo);
        drop(long);
        let mut parts = Vec::from_iter(branch.milestones().map(|it| &it.trail.recent[..]));
        parts.reverse();
        assert!(parts.concat().into_iter().eq(actions));
        assert_eq!(*branch.recent, [Action::Undo]);
    }
}
