//! Keeps only positions that have an atom, or a pair of atoms, which none before them had. Their
//! number is polynomial, and the way to a goal of one or two atoms is mostly among them.

use rustc_hash::FxHashMap;

use super::atoms::{self, Atom};
use super::counters::mixed;

/// Pairs are made of so many of a position's atoms, the rarest.
const PAIRED: usize = 64;
/// That a variable is back at its first value counts too, for so many variables.
const WATCHED: usize = 256;
const UNCHANGED: u32 = u32::MAX;
const PAIR_WORDS: usize = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    Single,
    Pairs,
}

pub struct Novelty {
    counts: FxHashMap<Atom, u32>,
    watched: Vec<u32>,
    /// A bit for each hash of a pair. Empty at `Width::Single`.
    pairs: Vec<u64>,
}

impl Novelty {
    pub fn new(width: Width) -> Self {
        let pairs = vec![0; if width == Width::Pairs { PAIR_WORDS } else { 0 }];
        Self { counts: FxHashMap::default(), watched: Vec::new(), pairs }
    }

    pub fn is_novel(&mut self, changed: &[Atom]) -> bool {
        let back =
            self.watched.iter().filter(|&&variable| atoms::value_of(changed, variable).is_none());
        let back = back.map(|&variable| Atom { variable, value: UNCHANGED });
        let mut counted = Vec::from_iter(changed.iter().copied().chain(back).map(|atom| {
            let count = self.counts.entry(atom).or_default();
            *count = count.saturating_add(1);
            (*count, atom)
        }));
        let mut is_novel = false;
        for &(_, Atom { variable, value }) in counted.iter().filter(|(count, _)| *count == 1) {
            is_novel |= value != UNCHANGED;
            if self.watched.len() < WATCHED && !self.watched.contains(&variable) {
                self.watched.push(variable);
            }
        }
        if self.pairs.is_empty() {
            return is_novel;
        } else if counted.len() > PAIRED {
            counted.select_nth_unstable(PAIRED);
            counted.truncate(PAIRED);
        }
        let hashes = Vec::from_iter(counted.iter().map(|(_, atom)| mixed(atom) | 1));
        for (at, first) in hashes.iter().enumerate() {
            for second in &hashes[..at] {
                let place = usize::try_from(first.wrapping_mul(*second) >> 38).unwrap_or(0);
                let (word, bit) = (&mut self.pairs[place / 64], 1 << (place % 64));
                is_novel |= *word & bit == 0;
                *word |= bit;
            }
        }
        is_novel
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_pair_of_old_atoms_is_novel_only_at_the_greater_width() {
        let worlds = [[1, 1], [2, 2], [1, 2], [1, 2]];
        let novel = |width| {
            let mut novelty = Novelty::new(width);
            worlds.map(|[a, b]| {
                novelty.is_novel(&[Atom { variable: 1, value: a }, Atom { variable: 2, value: b }])
            })
        };
        assert_eq!(novel(Width::Single), [true, true, false, false]);
        assert_eq!(novel(Width::Pairs), [true, true, true, false]);
    }
}
