//! The positions along known wins. A search that reaches one sooner tries the rest of that win.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::atoms::Atoms;
use super::counters::Key;
use super::lane::{Child, Lane, Node};
use super::machine::{Searched, Slot};
use super::trails::Trails;
use crate::author::running::Outcome;
use crate::play::Action;

/// Counters may spoil the rest of a win, so each waypoint is tried only so often in one search.
const TRIES: u8 = 8;
const MOST_CLICKS: usize = 64;

#[derive(Clone, Default)]
pub struct Waypoints {
    /// By rough key.
    places: FxHashMap<u64, Waypoint>,
    /// The world in which the latest win ends.
    pub end: Option<Atoms>,
    /// Those of the latest win, which a lattice would miss.
    pub clicks: Vec<Action>,
    /// The length of the best plan when that was last taken in.
    best: Option<usize>,
}

#[derive(Clone)]
struct Waypoint {
    win: Arc<[Action]>,
    played: usize,
    tries: u8,
}

impl Waypoints {
    pub fn has(&self, key: &Key) -> bool {
        self.places.contains_key(&key.rough)
    }
}

impl Lane<'_> {
    /// Takes in the best plan if it is new, and gives each waypoint its tries again.
    pub fn renew_waypoints(&mut self) -> Searched<()> {
        self.known.waypoints.places.values_mut().for_each(|waypoint| waypoint.tries = 0);
        if let Some(plan) = self.machine.best.plan()
            && self.known.waypoints.best != Some(plan.len())
        {
            self.learn_way(Slot::ROOT, &plan)?;
            self.known.waypoints.best = Some(plan.len());
        }
        Ok(())
    }

    /// Takes in the positions and the clicks of some actions, if they reach the goal.
    pub fn learn_way(&mut self, from: Slot, actions: &[Action]) -> Searched<()> {
        let (first, played) =
            (self.known.counters.key(&self.machine.fields(from)?), self.play(from, actions)?);
        let Some(last) = played.last.filter(|_| played.outcome == self.machine.best.goal.outcome())
        else {
            return Ok(());
        };
        let win: Arc<[Action]> = actions[..=played.passed.len()].into();
        for (at, (slot, key)) in [(from, first)].into_iter().chain(played.passed).enumerate() {
            let new = Waypoint { win: Arc::clone(&win), played: at, tries: 0 };
            let known = self.known.waypoints.places.entry(key.rough).or_insert_with(|| new.clone());
            if win.len() - at <= known.win.len() - known.played {
                *known = new;
            }
            if matches!(win[at], Action::Click { .. }) && !self.known.clicks.are_many() {
                let clicks = self.known.clicks.learned.clone().into_iter();
                self.compare(slot, key, clicks.chain([win[at]]))?;
            }
        }
        let clicks = win.iter().filter(|action| matches!(action, Action::Click { .. }));
        self.known.waypoints.clicks = clicks.copied().take(MOST_CLICKS).collect();
        if played.outcome == Outcome::Won {
            self.known.waypoints.end = self.atoms(&[last])?.pop();
        }
        Ok(())
    }

    /// If a child is at a waypoint, and the rest of its win would give a shorter plan, tries that.
    pub fn rejoin(&mut self, parent: &Node, child: &Child, trails: &Trails) -> Searched<()> {
        let Some(waypoint) = self.known.waypoints.places.get_mut(&child.key.rough) else {
            return Ok(());
        };
        let (win, played) = (Arc::clone(&waypoint.win), waypoint.played);
        if waypoint.tries < TRIES
            && parent.depth + 1 + win.len() - played < self.machine.best.length()
        {
            waypoint.tries += 1;
            self.offer(&[&trails.actions(parent.trail, child.action), &win[played..]].concat())?;
        }
        Ok(())
    }
}
