//! Searches the model breadth first for places, so that each key can be tried at each by the shortest way.

use std::collections::{BTreeSet, VecDeque};

use rustc_hash::FxHashSet;

use super::frontier::{Branch, Frontier};
use super::memory::Memory;
use super::novelty::Rarest;
use super::walk::Walk;
use crate::author::running::{Opening, Outcome, Running, Tried};
use crate::base::Result;
use crate::play::Action;

/// Looks round at up to `positions`. Returns the keys at each place, and leaves all steps in `frontier`.
pub fn search(
    running: &mut Running,
    memory: &mut Memory,
    opening: &Opening,
    positions: usize,
    frontier: &mut Frontier,
) -> Result<Frontier> {
    // A place is known by the looks of tiles that were first seen there.
    let mut waiting = VecDeque::from([(Vec::<Action>::new(), Vec::new())]);
    let (mut seen, mut places) = (FxHashSet::default(), Frontier::default());
    for _ in 0..positions {
        let Some((way, place)) = waiting.pop_front() else { break };
        let mut walk = Walk::new(running, memory, opening);
        walk.follow(&way, way.len())?;
        let steps = walk.steps_round()?;
        for step in steps.iter().filter(|step| step.outcome() == Outcome::Ok) {
            // A place is new again after another rule has fired, as when a gate has opened.
            let fired = walk.steps.iter().chain([step]).flat_map(|it| it.fired.iter().copied());
            let (rules, looks) = (BTreeSet::from_iter(fired), walk.past.new_looks(step));
            let next = Vec::from_iter(looks.filter(|&look| seen.insert((rules.clone(), look))));
            if !next.is_empty() {
                waiting.push_back(([&way[..], &[step.action]].concat(), next));
            }
        }
        let is_key = |step: &&Tried| {
            Action::KEYS.contains(&step.action) && walk.memory.moves.offers(step.action)
        };
        let keys = Vec::from_iter(steps.iter().filter(is_key).map(|step| Branch {
            depth: way.len(),
            action: step.action,
            rarest: Rarest::from_looks(walk.past.sort(step), &place),
            outcome: step.outcome(),
        }));
        let branches = walk.branches;
        places.add(&memory.novelty, &way, keys);
        frontier.add(&memory.novelty, &way, branches);
    }
    Ok(places)
}
