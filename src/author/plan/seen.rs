//! Decides whether a search has met a position before.

use std::collections::hash_map::Entry;

use rustc_hash::{FxHashMap, FxHashSet};

use super::counters::{Key, Spent, mixed};

#[derive(Clone, Copy, PartialEq)]
pub enum Grain {
    Exact,
    /// Of positions that differ only in counters, this many are new. So is any that has spent less
    /// on some counter than all before it, as after a refill.
    Rough(u16),
}

pub struct Seen {
    grain: Grain,
    exact: FxHashSet<u64>,
    classes: FxHashMap<u64, (u16, Spent)>,
    pub count: usize,
}

impl Seen {
    pub fn new(grain: Grain) -> Self {
        Self { grain, exact: FxHashSet::default(), classes: FxHashMap::default(), count: 0 }
    }

    /// `stage` is the number of subgoals that were reached on the way.
    pub fn is_new(&mut self, key: &Key, stage: u8) -> bool {
        let [exact, rough] = [key.exact, key.rough].map(|hash| mixed((hash, stage)));
        let is_new = match self.grain {
            Grain::Exact => self.exact.insert(exact),
            Grain::Rough(copies) => {
                self.has_room(rough, (copies > 1).then_some(exact), key.spent, copies)
            }
        };
        self.count += usize::from(is_new);
        is_new
    }

    fn has_room(&mut self, rough: u64, exact: Option<u64>, spent: Spent, copies: u16) -> bool {
        let (held, least) = match self.classes.entry(rough) {
            Entry::Occupied(class) => class.into_mut(),
            Entry::Vacant(class) => class.insert((0, spent)),
        };
        let is_thriftier = spent.iter().zip(&*least).any(|(spent, least)| spent < least);
        if !is_thriftier && *held >= copies || exact.is_some_and(|exact| !self.exact.insert(exact))
        {
            return false;
        }
        *held = held.saturating_add(1);
        least.iter_mut().zip(spent).for_each(|(least, spent)| *least = spent.min(*least));
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn news(grain: Grain) -> [bool; 6] {
        let mut seen = Seen::new(grain);
        [5, 5, 6, 7, 2, 2].map(|spent| {
            seen.is_new(&Key { exact: mixed(spent), rough: 1, spent: [spent, 0, 0] }, 0)
        })
    }

    #[test]
    fn a_finer_grain_keeps_more_and_every_grain_keeps_a_refill() {
        assert_eq!(news(Grain::Rough(1)), [true, false, false, false, true, false]);
        assert_eq!(news(Grain::Rough(2)), [true, false, true, false, true, false]);
        assert_eq!(news(Grain::Exact), [true, false, true, true, true, false]);
    }
}
