//! The actions to try at one position. There are 4,096 clicks, so those are a sample.

use fastrand::Rng;
use rustc_hash::FxHashSet;

use crate::author::real::chance::{self, CLICK};
use crate::play::{Action, Frame};

/// How far each of the remembered clicks that are tried may stray.
const STRAYING: [u8; 3] = [0, 2, 2];
const CLICKS_ON_EDGES: usize = 3;
/// The share of positions, after the first, at which each action that the game does not offer is tried.
const UNOFFERED: f32 = 0.08;
/// The most actions that one move is taken to need.
const LONGEST_PHRASE: usize = 6;

#[derive(Default)]
pub struct Moves {
    pub offered: Vec<u8>,
    /// The actions of the level's recorded attempts, end to end.
    pub recorded: Vec<Action>,
    /// One click for each different thing that clicks have done.
    useful: Vec<Action>,
    effects: FxHashSet<u64>,
    has_sampled: bool,
}

impl Moves {
    pub fn offers(&self, action: Action) -> bool {
        self.offered.contains(&action.number())
    }

    /// Remembers a click, if no other has had this effect.
    pub fn note(&mut self, action: Action, effect: u64) {
        if action.number() == CLICK && self.effects.insert(effect) {
            self.useful.push(action);
        }
    }

    /// Some actions in a row from recorded play. A move of several clicks is seldom found by chance.
    pub fn phrase(&self, rng: &mut Rng) -> &[Action] {
        let from = rng.usize(..self.recorded.len().max(1));
        &self.recorded[from..self.recorded.len().min(from + LONGEST_PHRASE)]
    }

    /// `earlier` are the actions of the attempt so far.
    pub fn sample(&mut self, rng: &mut Rng, screen: &Frame, earlier: &[Action]) -> Vec<Action> {
        let share = if std::mem::replace(&mut self.has_sampled, true) { UNOFFERED } else { 1.0 };
        let keys = Action::KEYS.into_iter().chain([chance::anywhere(rng)]);
        let mut all = Vec::from_iter(keys.filter(|&it| self.offers(it) || rng.f32() < share));
        if self.offered.contains(&CLICK) {
            all.extend(chance::on_edges(rng, screen, CLICKS_ON_EDGES));
            for reach in STRAYING {
                let click = rng.choice(&self.useful).copied();
                all.extend(click.map(|click| chance::near(rng, click, reach)));
            }
            all.extend(earlier.last().into_iter().chain(rng.choice(earlier)));
        }
        let mut seen = FxHashSet::default();
        all.retain(|&action| seen.insert(action));
        if all.is_empty() { Action::KEYS.into() } else { all }
    }
}
