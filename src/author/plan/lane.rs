//! One core's share of a search: a machine, what is known of the model, and the steps that all searches take.

use std::time::Duration;

use fastrand::Rng;
use rustc_hash::FxHashSet;

use super::atoms::{Atoms, Origin};
use super::clicks::{self, Clicks, Reach};
use super::counters::{Counters, Key, mixed};
use super::machine::{Halt, Machine, Searched, Slot, Step};
use super::trails::{Trail, Trails};
use super::waypoints::Waypoints;
use crate::author::running::Outcome;
use crate::play::Action;

/// Steps in one question: enough to hide its cost, and few enough to keep to the clock.
pub const BATCH: usize = 1024;
/// Scans get this much time at once, and one part in `SCAN_SHARE` of the time after.
const FIRST_SCANS: Duration = Duration::from_millis(100);
const SCAN_SHARE: u32 = 10;
/// In gen-lean, for each position that a search has met, while its tables grow.
const BYTES_A_POSITION: u64 = 100;

pub struct Lane<'a> {
    pub machine: Machine<'a>,
    pub known: Known,
    pub rng: Rng,
    /// The time that scans have taken.
    pub scanning: Duration,
    /// Whether a search was given up for lack of memory.
    pub was_full: bool,
}

/// What a lane has found out about the model.
#[derive(Clone, Default)]
pub struct Known {
    /// Those that the game offers.
    pub keys: Vec<Action>,
    pub has_clicks: bool,
    pub clicks: Clicks,
    /// The exact keys of the positions in which every click was tried.
    pub scanned: FxHashSet<u64>,
    pub counters: Counters,
    pub origin: Origin,
    pub waypoints: Waypoints,
    /// Whether the hints have an estimate or subgoals.
    pub is_guided: bool,
}

/// A position that a search holds.
#[derive(Clone)]
pub struct Node {
    pub slot: Slot,
    pub key: Key,
    pub trail: Trail,
    pub depth: usize,
}

/// A position from which play goes on. Its slot is the caller's to keep or to free.
pub struct Child {
    /// Its place among the nodes that were expanded.
    pub parent: usize,
    pub action: Action,
    pub slot: Slot,
    pub key: Key,
}

/// A list of actions as it was played, up to the first step after which play does not go on.
pub struct Played {
    /// The positions from which play goes on, without the first.
    pub passed: Vec<(Slot, Key)>,
    pub outcome: Outcome,
    /// Has the world in which play ended.
    pub last: Option<Slot>,
}

impl<'a> Lane<'a> {
    /// A lane for another core.
    pub fn beside(&self, machine: Machine<'a>) -> Self {
        Self { machine, known: self.known.clone(), rng: Rng::with_seed(2), ..*self }
    }

    pub fn root(&mut self) -> Searched<Node> {
        let key = self.known.counters.key(&self.machine.fields(Slot::ROOT)?);
        Ok(Node { slot: Slot::ROOT, key, trail: Trail::default(), depth: 0 })
    }

    pub fn require_room(&self, positions: usize) -> Searched<()> {
        let bytes = self.machine.planner.lean.budget().limits.memory_mb << 20;
        // Two lanes share gen-lean's own memory.
        if positions as u64 * BYTES_A_POSITION * 2 > bytes { Err(Halt::Full) } else { Ok(()) }
    }

    /// How many nodes make a batch.
    pub fn batch(&self, reach: Reach) -> usize {
        let clicks = match reach {
            Reach::Lattice(gap) => (64 / usize::from(gap)).pow(2),
            _ => self.known.clicks.learned.len(),
        };
        BATCH.div_ceil((self.known.keys.len() + clicks).max(1))
    }

    /// Tries the actions of each node. A step that reaches the goal goes to the best plan.
    pub fn expand(
        &mut self,
        nodes: &[Node],
        reach: Reach,
        trails: &Trails,
    ) -> Searched<Vec<Child>> {
        let advice = self.machine.advice(&Vec::from_iter(nodes.iter().map(|node| node.slot)))?;
        let (mut steps, mut parents) = (Vec::new(), Vec::new());
        for ((parent, node), advice) in nodes.iter().enumerate().zip(advice) {
            let is_hinted = !advice.actions.is_empty();
            let actions = if is_hinted { advice.actions } else { self.actions(node, reach)? };
            parents.extend(actions.iter().map(|_| parent));
            let step = |action| Step { from: node.slot, action, into: self.machine.take() };
            steps.extend(actions.into_iter().map(step));
        }
        let (results, mut children) = (self.results(&steps)?, Vec::new());
        let best = self.machine.best;
        let (length, to_unknown) = (best.length(), best.length_to_unknown());
        let mut ends = Vec::new();
        for ((step, parent), (outcome, key)) in steps.iter().zip(parents).zip(results) {
            let (action, depth) = (step.action, nodes[parent].depth + 1);
            if outcome == Outcome::Ok {
                children.push(Child { parent, action, slot: step.into, key });
                continue;
            }
            self.machine.free(step.into);
            if outcome == best.goal.outcome() && depth < length
                || outcome == Outcome::Unknown && depth < to_unknown
            {
                ends.push((outcome as u8, depth, parent, action));
            }
        }
        ends.sort_by_key(|&(outcome, depth, ..)| (outcome, depth));
        ends.dedup_by_key(|end| end.0);
        for (_, _, parent, action) in ends {
            self.offer(&trails.actions(nodes[parent].trail, action))?;
        }
        Ok(children)
    }

    /// Plays actions from the root. Nothing becomes the best plan in any other way.
    pub fn offer(&mut self, actions: &[Action]) -> Searched<()> {
        let (outcome, length) = self.try_out(Slot::ROOT, actions)?;
        self.machine.best.take(&actions[..length], outcome);
        Ok(())
    }

    /// How play ends, and after how many actions.
    pub fn try_out(&mut self, from: Slot, actions: &[Action]) -> Searched<(Outcome, usize)> {
        let played = self.play(from, actions)?;
        let slots = played.passed.iter().map(|(slot, _)| *slot).chain(played.last);
        slots.for_each(|slot| self.machine.free(slot));
        Ok((played.outcome, played.passed.len() + usize::from(played.last.is_some())))
    }

    pub fn play(&mut self, mut from: Slot, actions: &[Action]) -> Searched<Played> {
        let mut played = Played { passed: Vec::new(), outcome: Outcome::Ok, last: None };
        for actions in actions.chunks(BATCH) {
            let steps = Vec::from_iter(actions.iter().map(|&action| {
                let into = self.machine.take();
                Step { from: std::mem::replace(&mut from, into), action, into }
            }));
            for (step, (outcome, key)) in steps.iter().zip(self.results(&steps)?) {
                match (played.last, outcome) {
                    (Some(_), _) => self.machine.free(step.into),
                    (None, Outcome::Ok) => played.passed.push((step.into, key)),
                    (None, _) => (played.outcome, played.last) = (outcome, Some(step.into)),
                }
            }
        }
        Ok(played)
    }

    pub fn atoms(&mut self, slots: &[Slot]) -> Searched<Vec<Atoms>> {
        let (Known { counters, origin, .. }, mut all) = (&mut self.known, Vec::new());
        self.machine.leaves(slots, &counters.names, |leaves| all.push(origin.atoms(leaves)))?;
        Ok(all)
    }

    /// Learns from the results of some clicks in a position.
    pub fn compare(
        &mut self,
        slot: Slot,
        key: Key,
        clicks: impl Iterator<Item = Action>,
    ) -> Searched<()> {
        let steps =
            Vec::from_iter(clicks.map(|action| Step { from: slot, action, into: Slot::SCRATCH }));
        let results =
            steps.iter().zip(self.results(&steps)?).filter_map(|(step, (outcome, after))| {
                let is_idle = outcome == Outcome::Ok && after.exact == key.exact;
                let hashes =
                    [mixed((outcome, after.exact)), mixed((outcome, after.rough, after.spent))];
                (!is_idle && outcome != Outcome::Lost).then_some((step.action, hashes))
            });
        self.known.clicks.learn(&Vec::from_iter(results));
        Ok(())
    }

    /// Tries every click in a position, unless that has been done.
    pub fn scan(&mut self, slot: Slot, key: Key) -> Searched<()> {
        if self.known.has_clicks && !self.known.scanned.contains(&key.exact) {
            let started = self.machine.now();
            self.compare(slot, key, clicks::every())?;
            self.known.scanned.insert(key.exact);
            self.scanning += self.machine.now() - started;
        }
        Ok(())
    }

    fn actions(&mut self, node: &Node, reach: Reach) -> Searched<Vec<Action>> {
        let has_time = || self.scanning < FIRST_SCANS + self.machine.now() / SCAN_SHARE;
        if reach == Reach::Every || reach == Reach::Learned && self.known.has_clicks && has_time() {
            self.scan(node.slot, node.key)?;
        }
        let Known { keys, clicks, waypoints, .. } = &self.known;
        Ok(match reach {
            Reach::Lattice(gap) => {
                [&keys[..], &waypoints.clicks, &clicks::lattice(gap, &mut self.rng)].concat()
            }
            _ => [&keys[..], &clicks.learned].concat(),
        })
    }

    pub fn results(&mut self, steps: &[Step]) -> Searched<Vec<(Outcome, Key)>> {
        let (counters, mut results) = (&self.known.counters, Vec::with_capacity(steps.len()));
        for steps in steps.chunks(BATCH) {
            self.machine
                .step(steps, |outcome, fields| results.push((outcome, counters.key(fields))))?;
        }
        Ok(results)
    }
}
