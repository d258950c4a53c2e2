//! The beginnings of a level's attempts so far. A step is fresh once its attempt has left them all.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::play::{Action, Attempt};

#[derive(Default)]
pub struct Trodden(FxHashSet<u64>);

impl Trodden {
    pub fn of<'a>(attempts: impl IntoIterator<Item = &'a Attempt>) -> Self {
        let mut trodden = Self::default();
        attempts.into_iter().for_each(|attempt| trodden.add(&attempt.actions()));
        trodden
    }

    pub fn add(&mut self, actions: &[Action]) {
        self.0.extend(beginnings(actions));
    }

    /// How many of these actions are not fresh.
    pub fn length_along(&self, actions: &[Action]) -> usize {
        beginnings(actions).take_while(|hash| self.0.contains(hash)).count()
    }
}

/// A hash of the first action, of the first two, and so on.
pub fn beginnings(actions: &[Action]) -> impl Iterator<Item = u64> {
    actions.iter().scan(1, |hash, action| {
        *hash = FxBuildHasher.hash_one((*hash, action));
        Some(*hash)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Down, Up};

    #[test]
    fn a_step_is_fresh_from_where_its_attempt_leaves_all_others() {
        let mut trodden = Trodden::default();
        trodden.add(&[Up, Up, Down]);
        let lengths = [&[Up, Up, Down, Up][..], &[Up, Up, Up], &[Up, Down, Down], &[Down], &[]];
        assert_eq!(lengths.map(|actions| trodden.length_along(actions)), [3, 2, 1, 0, 0]);
    }
}
