//! Runs the model along the plan in Lean's interpreter.
//!
//! The replay is trusted for nothing. It finds counterexamples, and supplies the checkpoints and
//! counts that the kernel then proves.

mod host;
mod input;
mod live;
mod memory;
mod process;
mod tally;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::seal::Spelled;
use crate::base::{Result, Stop, bail, parallel};
use crate::format::v1::{Plan, Route};
use crate::lean::{Lean, Module};
use crate::model::Model;
use input::Slots;
pub use live::Live;
use memory::Memory;
pub use process::{Crash, Start};

/// What the model did. Openings and parts that it does not cover have no entry.
#[derive(Default)]
pub struct Replay {
    pub rules: Vec<String>,
    pub openings: BTreeMap<usize, OpeningSeen>,
    pub parts: BTreeMap<usize, PartSeen>,
    /// For a model with its own parser, the readings that it was compared with.
    pub readings: Option<Spelled>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct OpeningSeen {
    id: usize,
    /// The number of pixels compared on each screen.
    pub pixels: u64,
    /// The mask of the others, if there are any, in hexadecimal.
    pub ignored: Option<String>,
    /// The board and the world as Lean terms.
    pub board: String,
    pub start: String,
    pub fault: Option<Fault>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct PartSeen {
    id: usize,
    /// The covered steps, up to the first that differs from the record.
    pub steps: Vec<StepSeen>,
    /// The world at the end as a Lean term, if the model gets there and attempts go on.
    pub checkpoint: Option<String>,
    /// Where its steps are too costly for one theorem: how many come before each cut, and the world there.
    pub cuts: Vec<(usize, String)>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct StepSeen {
    /// The rules whose guard holds, and those of them whose effect does not.
    pub fired: Vec<usize>,
    pub broken: Vec<usize>,
    /// Present where the step differs from the record, or is its part's first to break a rule.
    pub fault: Option<Fault>,
}

/// The model's side of a counterexample. A first screen has no outcome and no world before.
#[derive(Clone, Serialize, Deserialize)]
pub struct Fault {
    /// `goes_on`, `won` or `lost`.
    pub outcome: Option<String>,
    pub board: Option<String>,
    pub before: Option<String>,
    pub after: String,
    /// Where the screen differs: the drawn frame and the mask of compared pixels, in hexadecimal.
    pub drawing: Option<String>,
    pub compared: Option<String>,
    /// Where the reading differs: the model's view and the recorded reading, as `Repr` prints them.
    pub view: Option<String>,
    pub reading: Option<String>,
}

impl Fault {
    /// Whether the model shows something else than was recorded.
    pub fn differs(&self) -> bool {
        self.drawing.is_some() || self.view.is_some()
    }
}

/// A line that the replayer prints.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Rules(Vec<String>),
    Opening(OpeningSeen),
    Part(PartSeen),
}

impl Replay {
    /// Replays the model, which one of `modules` defines. Another is the replayer. What the last
    /// replay of these modules has played is not played again.
    pub fn run(
        lean: &Lean,
        plan: &Plan,
        model: &Model,
        modules: &[&Module],
        explain: &(dyn Fn(Crash) -> Stop + Sync),
    ) -> Result<Self> {
        let entry = process::entry(model);
        let mut key = vec![entry.as_bytes()];
        key.extend(modules.iter().map(|module| module.key().as_bytes()));
        let mut memory: Memory = lean.cache().value(&key).unwrap_or_default();
        let items = input::items(plan, model);
        let mut slots = Slots::default();
        let shares = slots.shares(&items, &memory, lean.budget().limits.jobs);
        let run = |share: &String| process::run(lean, &entry, modules, share)?.map_err(explain);
        memory.learn(&items, &slots, parallel::map(&shares, run)?.concat());
        let replay = memory.replay(&items, plan)?;
        if !shares.is_empty() {
            let _ = lean.cache().store_here(&key, &memory, &[]);
        }
        Ok(replay)
    }

    /// Under `verify --runs` the model is a stranger's, and later stages index by these numbers.
    fn check_against(&self, plan: &Plan) -> Result<()> {
        let fits = |(&id, seen): (&usize, &PartSeen)| {
            let mut rules = seen.steps.iter().flat_map(|s| s.fired.iter().chain(&s.broken));
            plan.parts.get(id).is_some_and(|part| {
                seen.steps.len() <= part.moves.len() && self.openings.contains_key(&part.opening)
            }) && rules.all(|&rule| rule < self.rules.len())
                && seen.cuts.is_sorted_by(|a, b| a.0 < b.0)
                && seen.cuts.last().is_none_or(|&(before, _)| before <= seen.steps.len())
        };
        if !self.parts.iter().all(fits) {
            bail!("the replay reported steps or rules that do not exist");
        }
        Ok(())
    }

    /// The covered steps of an attempt, in order.
    pub fn steps<'a>(&'a self, route: &'a Route) -> impl Iterator<Item = &'a StepSeen> {
        let parts = route.parts.iter().map_while(|part| self.parts.get(part));
        parts.flat_map(|part| &part.steps)
    }

    /// The indices in `plan.wins` of the certified attempts that the model covers to their end.
    pub fn wins(&self, plan: &Plan) -> Vec<usize> {
        let covered = |&win: &usize| {
            let route = &plan.routes[plan.wins[win].route];
            self.steps(route).count() == route.steps
        };
        (0..plan.wins.len()).filter(covered).collect()
    }
}
