//! Explores from the positions that have the least tried values, however deep they lie. A rare
//! event, such as a flag that turns on, gets as much of the effort as all values of a coordinate.

use std::cmp::Reverse;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use super::atoms::{self, Atom, Atoms};
use super::clicks::Reach;
use super::counters::mixed;
use super::lane::{Child, Lane, Node};
use super::machine::Searched;
use super::seen::{Grain, Seen};
use super::trails::Trails;

/// It starts afresh after so many positions, to bound its memory.
const MOST_POSITIONS: usize = 200_000;
/// A position is listed under so many of its atoms.
const LISTED: usize = 96;
const VARIABLES_COMPARED: usize = 3;
const VALUES_COMPARED: usize = 3;
const HOLDERS_COMPARED: usize = 16;
/// On a lattice, of the clicks that change the same variables, so many are kept.
const OF_A_KIND: u8 = 2;
const MOST_IN_A_BATCH: usize = 32;

/// The positions that were met, by their atoms.
#[derive(Default)]
struct Pool {
    /// `None` once expanded.
    positions: Vec<Option<(Node, Atoms)>>,
    /// Those before this one are all expanded.
    oldest: usize,
    /// Each with the values that it has had.
    variables: Vec<(u32, Vec<u32>)>,
    place_of: FxHashMap<u32, usize>,
    holders: FxHashMap<Atom, Vec<usize>>,
    /// How often an atom was chosen, alone and with the value of a second variable.
    tries: FxHashMap<u64, u32>,
}

impl Lane<'_> {
    /// Ends at the first plan that is shorter than the best.
    pub fn wander(&mut self, grain: Grain, reach: Reach) -> Searched<()> {
        self.machine.begin()?;
        self.renew_waypoints()?;
        let (root, length) = (self.root()?, self.machine.best.length());
        let (mut pool, mut seen, mut trails) =
            (Pool::default(), Seen::new(grain), Trails::default());
        seen.is_new(&root.key, 0);
        pool.add(root, Atoms::default(), &mut self.rng);
        while pool.positions.len() < MOST_POSITIONS && self.machine.best.length() == length {
            let count = self.batch(reach).min(MOST_IN_A_BATCH);
            let (nodes, before): (Vec<_>, Vec<_>) =
                (0..count).filter_map(|_| pool.choose(&mut self.rng)).unzip();
            if nodes.is_empty() {
                break;
            }
            let children = self.expand(&nodes, reach, &trails)?;
            let after = self.atoms(&Vec::from_iter(children.iter().map(|child| child.slot)))?;
            let mut kinds = FxHashMap::<u64, u8>::default();
            for (child, atoms) in children.iter().zip(after) {
                let (&Child { slot, key, action, .. }, parent) = (child, &nodes[child.parent]);
                let changed = atoms::differences(&before[child.parent], &atoms);
                let kind = kinds
                    .entry(changed.map(mixed).fold(mixed(child.parent), u64::wrapping_add))
                    .or_default();
                let is_wanted = *kind < OF_A_KIND || reach == Reach::Learned;
                if is_wanted && parent.depth + 2 < length && seen.is_new(&key, 0) {
                    *kind = kind.saturating_add(1);
                    self.rejoin(parent, child, &trails)?;
                    let trail = trails.then(parent.trail, action);
                    pool.add(
                        Node { slot, key, trail, depth: parent.depth + 1 },
                        atoms,
                        &mut self.rng,
                    );
                } else {
                    self.machine.free(slot);
                }
            }
            nodes.iter().for_each(|node| self.machine.free(node.slot));
        }
        Ok(())
    }
}

impl Pool {
    fn add(&mut self, node: Node, atoms: Atoms, rng: &mut Rng) {
        for &atom in atoms.iter().filter(|_| rng.usize(..atoms.len()) < LISTED) {
            let holders = self.holders.entry(atom).or_insert_with(|| {
                let place = *self.place_of.entry(atom.variable).or_insert(self.variables.len());
                if place == self.variables.len() {
                    self.variables.push((atom.variable, Vec::new()));
                }
                self.variables[place].1.push(atom.value);
                Vec::new()
            });
            holders.push(self.positions.len());
        }
        self.positions.push(Some((node, atoms)));
    }

    fn choose(&mut self, rng: &mut Rng) -> Option<(Node, Atoms)> {
        let chosen = (0..VALUES_COMPARED).find_map(|_| self.by_atoms(rng)).or_else(|| {
            self.oldest += self.positions[self.oldest..].iter().position(Option::is_some)?;
            Some(self.oldest)
        });
        self.positions[chosen?].take()
    }

    /// Takes a variable, a value of it, and a position that pairs that with something little tried.
    /// Among equals, the one that differs most from the start comes first.
    fn by_atoms(&mut self, rng: &mut Rng) -> Option<usize> {
        // A variable with few values is more likely to mark an event.
        let mut coarse = || {
            let some = (0..VARIABLES_COMPARED).filter_map(|_| rng.choice(&self.variables));
            some.min_by_key(|(_, values)| values.len())
        };
        let (&(variable, ref values), other) = (coarse()?, coarse()?.0);
        let tries = |key: u64| self.tries.get(&key).copied().unwrap_or(0);
        let some = (0..VALUES_COMPARED)
            .map(|_| Atom { variable, value: values[rng.usize(..values.len())] });
        let atom = some
            .filter(|atom| !self.holders[atom].is_empty())
            .min_by_key(|&atom| tries(mixed(atom)))?;
        let (holders, mut candidates) = (self.holders.get_mut(&atom)?, Vec::new());
        while candidates.len() < HOLDERS_COMPARED && !holders.is_empty() {
            let at = rng.usize(..holders.len());
            if let Some((_, atoms)) = &self.positions[holders[at]] {
                let pair = mixed((atom, other, atoms::value_of(atoms, other)));
                candidates.push((tries(pair), Reverse(atoms.len()), pair, holders[at]));
            } else {
                holders.swap_remove(at);
            }
        }
        let (_, _, pair, chosen) = candidates.into_iter().min()?;
        [mixed(atom), pair].into_iter().for_each(|key| *self.tries.entry(key).or_default() += 1);
        Some(chosen)
    }
}
