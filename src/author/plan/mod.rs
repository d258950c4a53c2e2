//! Finds a good plan on any model, from any position, and proves nothing. `docs/planning.md` has the method.
//!
//! `machine` steps the model as native code. `study` plays it a little, to find its `counters` and
//! its `clicks`. Then each `lane` follows a `schedule` of searches: `sweep`, `wander` and `trim`.
//! They tell positions apart by `seen`, compare them by `atoms` and `novelty`, rejoin known wins at
//! `waypoints`, and share the `best` plan.

mod atoms;
mod best;
mod clicks;
mod counters;
mod lane;
mod machine;
mod novelty;
mod schedule;
mod seen;
mod study;
mod sweep;
mod trails;
mod trim;
mod wander;
mod waypoints;

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::running::Outcome;
use crate::base::{Result, digest, parallel, unchecked};
use crate::lean::Lean;
use crate::lean::resident::Executable;
use crate::model::{self, Model};
use crate::play::{Action, Frame};
use best::Best;
use lane::Lane;
pub use machine::ROLE;
use machine::{Halt, Machine};

/// For one level, unless the user sets a limit.
pub const USUAL_TIME: Duration = Duration::from_secs(50);

pub struct Planner {
    lean: Lean,
    executable: Executable,
    is_hinted: bool,
    /// The file and line of `step`, for messages.
    step_place: String,
    /// The places at which the model may panic.
    panics: Option<String>,
}

/// Where a plan starts, and what the recordings know of that level.
pub struct Position {
    /// From 0.
    pub level: usize,
    pub first: Frame,
    /// Since the first screen.
    pub played: Vec<Action>,
    /// From a first screen. The model need not follow them.
    pub wins: Vec<Vec<Action>>,
    /// The numbers of the actions that the game offers. Empty if no recording says.
    pub offered: BTreeSet<u8>,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// A step that wins the level
    #[default]
    Win,
    /// A step that the model calls `unknown`
    Unknown,
    /// A step on which the rule of this number fires. The machine calls that a win, and no other.
    #[serde(skip)]
    #[value(skip)]
    Rule(u32),
}

#[derive(Clone, Copy, Debug)]
pub enum Allowance {
    Time(Duration),
    /// Counted in steps of the model, on one core, so that every machine finds the same plan.
    Work(Duration),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    /// They have been played from the position, and reach the goal.
    pub actions: Option<Vec<Action>>,
    /// The shortest way that was seen to a step that the model calls `unknown`.
    pub to_unknown: Option<Vec<Action>>,
    pub ending: Ending,
    /// Whether it got through at least with positions merged that differ only in counters.
    #[serde(default)]
    pub is_roughly_through: bool,
    pub is_hinted: bool,
    pub steps: u64,
    pub seconds: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    /// It tried every position that a shorter plan could pass.
    Complete,
    /// So it did, but with positions merged that differ only in counters.
    Merged,
    OutOfTime,
    /// So it was, after a search had been given up for lack of memory.
    OutOfMemory,
    /// The model stopped answering.
    Stalled,
    Crashed(String),
    /// A crash for lack of stack, which is a limit and no fault of the model.
    TooDeep(String),
}

impl Goal {
    /// That of a plan's last step.
    pub fn outcome(self) -> Outcome {
        if self == Self::Unknown { Outcome::Unknown } else { Outcome::Won }
    }
}

impl Plan {
    pub fn crash(&self) -> Option<&str> {
        match &self.ending {
            Ending::Crashed(message) | Ending::TooDeep(message) => Some(message),
            _ => None,
        }
    }

    /// Whether more time would find the same.
    pub fn is_final(&self) -> bool {
        matches!(self.ending, Ending::Complete | Ending::Merged)
    }
}

impl Planner {
    pub fn new(lean: &Lean, executable: Executable, model: &Model) -> Self {
        let step =
            model.field("step").map(|step| format!("{}:{}", model.shown(&step.path), step.line));
        Self {
            lean: lean.clone(),
            executable,
            is_hinted: model.hints_definition().is_some(),
            step_place: step.unwrap_or_else(|| model.name.clone()),
            panics: model::why_panics(model),
        }
    }

    /// As `plan` for a win, but a second call gives the same at once.
    pub fn plan_once(&self, position: &Position, allowance: Allowance) -> Result<Plan> {
        let Position { level, first, played, wins, offered } = position;
        let memory = self.lean.budget().limits.memory_mb;
        let asked = format!("plan {level} {played:?} {wins:?} {offered:?} {allowance:?} {memory}");
        let key =
            digest::of_parts([asked.as_bytes(), first.pixels(), self.executable.key().as_bytes()]);
        self.lean.cache().json(&[key.as_bytes()], || self.plan(position, Goal::Win, allowance))
    }

    pub fn plan(&self, position: &Position, goal: Goal, allowance: Allowance) -> Result<Plan> {
        let (started, best) = (Instant::now(), &Best::new(goal, position.level));
        let machine = || Machine::new(self, position, best, allowance, started);
        let ending = match Lane::studied(machine()) {
            Ok(lane)
                if matches!(allowance, Allowance::Time(_))
                    && self.lean.budget().limits.jobs > 1 =>
            {
                let other = lane.beside(machine());
                let (first, second) = parallel::both(|| lane.thoroughly(), || other.quickly());
                best.ending().ok_or(first.worse(second))
            }
            Ok(lane) => {
                let halt = lane.by_turns();
                best.ending().ok_or(halt)
            }
            Err(halt) => Err(halt),
        };
        if let Allowance::Work(_) = allowance {
            self.lean
                .budget()
                .check_clock("the planner", &format!("searching level {}", position.level + 1))?;
        }
        let actions = best.plan();
        let ending = match ending {
            Ok(ending) => ending,
            Err(Halt::Late) => Ending::OutOfTime,
            Err(Halt::Stalled) => Ending::Stalled,
            Err(Halt::Full) if matches!(allowance, Allowance::Work(_)) => unchecked!(
                "the planner ran out of memory on level {}. Raise it with --memory MB.",
                position.level + 1
            ),
            Err(Halt::Full) => Ending::OutOfMemory,
            Err(Halt::TooDeep) => Ending::TooDeep(self.crash(position, "Lean ran out of stack")),
            Err(Halt::Crashed(said)) => {
                let places = self.panics.iter().map(|places| format!("\n\n{places}"));
                Ending::Crashed(self.crash(position, &said) + &String::from_iter(places))
            }
            Err(Halt::Stopped(stop)) => return Err(stop),
        };
        let (steps, seconds) = (best.steps(), started.elapsed().as_secs_f64());
        Ok(Plan {
            actions,
            to_unknown: best.to_unknown(),
            ending,
            is_roughly_through: best.is_roughly_through(),
            is_hinted: self.is_hinted,
            steps,
            seconds,
        })
    }

    fn crash(&self, position: &Position, said: &str) -> String {
        let (place, level) = (&self.step_place, position.level + 1);
        let what = if self.is_hinted { "`step` or a hint" } else { "`step`" };
        format!("{place}: {what} crashed in the planner's search of level {level}: {said}")
    }
}
