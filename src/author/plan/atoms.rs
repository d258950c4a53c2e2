//! A world as the small values in which it differs from the one where the search began.

use rustc_hash::FxHashMap;

use super::counters::mixed;
use super::machine::Leaf;

/// A number, a flag or a length, or one digit of a large number, and so one pixel of a mask.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Atom {
    pub variable: u32,
    pub value: u32,
}

/// Sorted.
pub type Atoms = Box<[Atom]>;

#[derive(Clone, Default)]
pub struct Origin {
    /// Each leaf's word, and the last comparison in which the other world had it.
    leaves: FxHashMap<u32, (u64, u64)>,
    comparisons: u64,
}

impl Origin {
    pub fn new(leaves: &[Leaf]) -> Self {
        Self {
            leaves: leaves.iter().map(|&(name, word)| (name, (word, 0))).collect(),
            comparisons: 0,
        }
    }

    pub fn atoms(&mut self, leaves: &[Leaf]) -> Atoms {
        self.comparisons += 1;
        let mut atoms = Vec::new();
        for &(name, word) in leaves {
            let old = self.leaves.get_mut(&name).map_or(0, |(old, met)| {
                *met = self.comparisons;
                *old
            });
            add(&mut atoms, name, old, word);
        }
        for (&name, &(old, _)) in self.leaves.iter().filter(|(_, leaf)| leaf.1 != self.comparisons)
        {
            add(&mut atoms, name, old, 0);
        }
        atoms.sort_unstable();
        atoms.into()
    }
}

fn add(atoms: &mut Vec<Atom>, name: u32, old: u64, new: u64) {
    let short = |value: u64| u32::try_from((value ^ (value >> 32)) & 0xffff_ffff).unwrap_or(0);
    if old != new && name.is_multiple_of(2) {
        atoms.push(Atom { variable: name, value: short(new) });
    } else if old != new {
        let digits = (0..16).map(|at| (at, (old >> (4 * at)) & 15, (new >> (4 * at)) & 15));
        let changed = digits.filter(|(_, old, new)| old != new);
        atoms.extend(
            changed
                .map(|(at, _, new)| Atom { variable: short(mixed((name, at))), value: short(new) }),
        );
    }
}

/// `None` where the variable is as it was at the origin.
pub fn value_of(atoms: &[Atom], variable: u32) -> Option<u32> {
    atoms.binary_search_by_key(&variable, |atom| atom.variable).ok().map(|at| atoms[at].value)
}

/// The variables that have different values in two worlds.
pub fn differences<'a>(one: &'a [Atom], other: &'a [Atom]) -> impl Iterator<Item = u32> {
    let changed = one.iter().filter(|atom| value_of(other, atom.variable) != Some(atom.value));
    let only_other = other.iter().filter(|atom| value_of(one, atom.variable).is_none());
    changed.chain(only_other).map(|atom| atom.variable)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_one_atom_and_a_mask_has_one_for_each_pixel() {
        let mut origin = Origin::new(&[(2, 0x25), (7, 0x101), (11, 0x1)]);
        assert!(origin.atoms(&[(2, 0x25), (7, 0x101), (11, 0x1)]).is_empty());
        let moved = origin.atoms(&[(2, 0x52), (7, 0x110)]);
        assert_eq!((moved.len(), value_of(&moved, 2)), (4, Some(0x52)));
        let other = origin.atoms(&[(2, 0x53), (7, 0x110), (11, 0x1)]);
        assert_eq!(differences(&moved, &other).count(), 2);
    }
}
