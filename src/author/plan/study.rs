//! Plays a model a little before any search: along its recorded wins, and at random.

use std::time::Duration;

use fastrand::Rng;

use super::atoms::Origin;
use super::clicks::Clicks;
use super::counters::Drifts;
use super::lane::{Known, Lane};
use super::machine::{Field, Machine, Searched, Slot, Step};
use crate::author::running::Outcome;
use crate::play::Action;

const WALKS: usize = 16;
const WALK_STEPS: usize = 24;
const CLICK: u8 = 6;

impl<'a> Lane<'a> {
    pub fn studied(machine: Machine<'a>) -> Searched<Self> {
        let position = machine.position;
        let is_offered = |number: u8| {
            let mut recorded = position.wins.iter().flatten();
            position.offered.is_empty()
                || position.offered.contains(&number)
                || recorded.any(|action| action.number() == number)
        };
        let keys = Vec::from_iter(Action::KEYS.into_iter().filter(|key| is_offered(key.number())));
        let known = Known { keys, has_clicks: is_offered(CLICK), ..Known::default() };
        let mut lane = Self {
            machine,
            known,
            rng: Rng::with_seed(1),
            scanning: Duration::ZERO,
            was_full: false,
        };
        lane.machine.begin()?;
        // These come first, so that even the shortest allowance leaves a plan.
        for win in &position.wins {
            lane.offer(win.strip_prefix(&position.played[..]).unwrap_or(win))?;
        }
        let picks_its_actions = !lane.machine.advice(&[Slot::ROOT])?[0].actions.is_empty();
        lane.scan_root(picks_its_actions)?;
        lane.known.counters = lane.walk_about()?.counters();
        let Known { counters, origin, .. } = &mut lane.known;
        lane.machine
            .leaves(&[Slot::ROOT], &counters.names, |leaves| *origin = Origin::new(leaves))?;
        // Clicks that seemed to differ may do so only in a counter.
        if !counters.names.is_empty() && lane.known.clicks.are_many() {
            lane.known.clicks = Clicks::default();
            lane.scan_root(picks_its_actions)?;
        }
        for win in &position.wins {
            lane.learn_way(Slot::LEVEL_START, win)?;
        }
        Ok(lane)
    }

    fn scan_root(&mut self, is_needless: bool) -> Searched<()> {
        self.known.scanned.clear();
        let key = self.root()?.key;
        if is_needless { Ok(()) } else { self.scan(Slot::ROOT, key) }
    }

    fn walk_about(&mut self) -> Searched<Drifts> {
        // Undo would hide which way a counter runs.
        let keys = self.known.keys.iter().filter(|&&key| key != Action::Undo);
        let usual = Vec::from_iter(keys.chain(&self.known.clicks.learned).copied());
        let (start, mut drifts) = (self.machine.fields(Slot::ROOT)?, Drifts::default());
        let mut walks: Vec<(Slot, Vec<Field>)> = vec![(Slot::ROOT, start.clone()); WALKS];
        for _ in 0..WALK_STEPS {
            let advice = self.machine.advice(&Vec::from_iter(walks.iter().map(|walk| walk.0)))?;
            let mut steps = Vec::new();
            for (&(from, _), advice) in walks.iter().zip(advice) {
                self.known.is_guided |= advice.estimate > 0 || advice.subgoals > 0;
                let actions = if advice.actions.is_empty() { &usual } else { &advice.actions };
                let action = self.rng.choice(actions).copied().unwrap_or(Action::Undo);
                steps.push(Step { from, action, into: self.machine.take() });
            }
            let mut each = walks.iter_mut().zip(&steps);
            self.machine.step(&steps, |outcome, fields| match (each.next(), outcome) {
                (Some((walk, step)), Outcome::Ok) => {
                    drifts.note(&walk.1, fields);
                    *walk = (step.into, fields.to_vec());
                }
                (Some((walk, _)), Outcome::Won | Outcome::Lost) => {
                    *walk = (Slot::ROOT, start.clone())
                }
                _ => {}
            })?;
        }
        Ok(drifts)
    }
}
