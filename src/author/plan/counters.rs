//! Finds the fields that count: budgets, clocks and undo stacks. They make every position look new.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::machine::Field;

/// Of more counters than this, the others are only left out of the rough key.
const COMPARED: usize = 3;

/// How each field changed, over some steps that changed the world.
#[derive(Default)]
pub struct Drifts {
    steps: usize,
    fields: BTreeMap<u32, Drift>,
}

#[derive(Default)]
struct Drift {
    up: usize,
    down: usize,
    /// Changes that kept the size.
    sideways: usize,
}

#[derive(Clone, Default)]
pub struct Counters {
    pub names: Vec<u32>,
    /// For each, 1 if play makes it grow, and -1 if it shrinks.
    directions: Vec<i32>,
}

/// What tells a position from others.
#[derive(Clone, Copy, Default)]
pub struct Key {
    pub exact: u64,
    /// Without the counters.
    pub rough: u64,
    pub spent: Spent,
}

/// How far the counters have run.
pub type Spent = [i32; COMPARED];

impl Drifts {
    pub fn note(&mut self, before: &[Field], after: &[Field]) {
        let find = |fields: &[Field], name| fields.iter().find(|field| field.name == name).copied();
        // A byte of 0 is not listed.
        let gone = before.iter().filter(|field| find(after, field.name).is_none());
        let mut has_changed = false;
        for &Field { name, .. } in after.iter().chain(gone) {
            let [old, new] = [before, after]
                .map(|fields| find(fields, name).map_or((0, 0), |f| (f.size, f.hash)));
            if old != new {
                let drift = self.fields.entry(name).or_default();
                drift.up += usize::from(new.0 > old.0);
                drift.down += usize::from(new.0 < old.0);
                drift.sideways += usize::from(new.0 == old.0);
                has_changed = true;
            }
        }
        self.steps += usize::from(has_changed);
    }

    /// A counter moves on many steps, and nearly always the same way.
    pub fn counters(&self) -> Counters {
        let counting = self.fields.iter().filter_map(|(&name, drift)| {
            let (on, back) = (drift.up.max(drift.down), drift.up.min(drift.down));
            let is_counter = on * 8 >= self.steps && (back + drift.sideways) * 5 <= on;
            is_counter.then_some((name, if drift.up > drift.down { 1 } else { -1 }))
        });
        let (names, directions) = counting.unzip();
        Counters { names, directions }
    }
}

impl Counters {
    pub fn key(&self, fields: &[Field]) -> Key {
        let mut key = Key::default();
        for field in fields {
            // Lean has mixed the name into each hash, so a sum loses nothing.
            key.exact = key.exact.wrapping_add(mixed(field.hash));
            match self.names.iter().position(|&name| name == field.name) {
                None => key.rough = key.rough.wrapping_add(mixed(field.hash)),
                Some(at @ ..COMPARED) => {
                    key.spent[at] = field.size.saturating_mul(self.directions[at])
                }
                Some(_) => {}
            }
        }
        key
    }
}

/// Spreads a value over 64 bits.
pub fn mixed(value: impl std::hash::Hash) -> u64 {
    let hash = FxBuildHasher.hash_one(value);
    FxBuildHasher.hash_one(hash ^ (hash >> 32))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A place, a budget, a stack, and a mask whose size stays.
    fn world(values: [i32; 4]) -> Vec<Field> {
        let field = |(name, value): (u32, i32)| Field {
            name,
            hash: mixed((name, value)),
            size: if name == 4 { 9 } else { value },
        };
        (1..).zip(values).map(field).collect()
    }

    #[test]
    fn budgets_and_stacks_count_but_places_and_masks_do_not() {
        let (mut drifts, mut rng) = (Drifts::default(), fastrand::Rng::with_seed(1));
        let mut now = [50, 40, 0, 0];
        for step in 0..200 {
            let budget = if step % 20 == 19 { 40 } else { now[1] - 1 };
            let next = [now[0] + if rng.bool() { 1 } else { -1 }, budget, now[2] + step % 2, step];
            drifts.note(&world(now), &world(next));
            now = next;
        }
        let counters = drifts.counters();
        assert_eq!(counters.names, [2, 3]);
        let [early, late, moved] =
            [[7, 30, 1, 0], [7, 20, 5, 0], [8, 30, 1, 0]].map(|w| counters.key(&world(w)));
        assert!(
            early.rough == late.rough && early.exact != late.exact && early.rough != moved.rough
        );
        assert_eq!([early.spent, late.spent], [[-30, 1, 0], [-20, 5, 0]]);
    }
}
