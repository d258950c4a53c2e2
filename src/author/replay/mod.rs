//! Runs the model along the plan in Lean's interpreter.
//!
//! The replay is trusted for nothing. It finds counterexamples, and supplies the checkpoints and
//! counts that the kernel then proves.

mod input;
mod tally;

use std::collections::BTreeMap;

use askama::Template;
use serde::{Deserialize, Serialize};

use super::seal::Spelled;
use crate::base::{Result, Stop, bail, parallel};
use crate::format::Kind;
use crate::format::v1::{Plan, Route, syntax};
use crate::lean::{Lean, Module, Program, Scratch};
pub use tally::Tally;

/// What the model did. Openings and parts that it does not cover have no entry.
#[derive(Default, Serialize, Deserialize)]
pub struct Replay {
    pub rules: Vec<String>,
    pub openings: BTreeMap<usize, OpeningSeen>,
    pub parts: BTreeMap<usize, PartSeen>,
    /// For a model with its own parser, the readings that it was compared with.
    #[serde(skip)]
    pub readings: Option<Spelled>,
}

#[derive(Serialize, Deserialize)]
pub struct OpeningSeen {
    id: usize,
    /// The number of pixels compared on each screen.
    pub pixels: u64,
    /// The mask of the others, if there are any, in hexadecimal.
    pub ignored: Option<String>,
    pub fault: Option<Fault>,
}

#[derive(Serialize, Deserialize)]
pub struct PartSeen {
    id: usize,
    /// The covered steps, up to the first that differs from the record.
    pub steps: Vec<StepSeen>,
    /// The world at the end as a Lean term, if the model gets there and attempts go on.
    pub checkpoint: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct StepSeen {
    /// The rules whose guard holds, and those of them whose effect does not.
    pub fired: Vec<usize>,
    pub broken: Vec<usize>,
    /// Present where the step differs from the record, or is its part's first to break a rule.
    pub fault: Option<Fault>,
}

/// The model's side of a counterexample. A first screen has no outcome and no world before.
#[derive(Serialize, Deserialize)]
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

/// Lean could not run the model, and said this.
pub enum Crash {
    Starting(String),
    Running(String),
}

/// The end of a program that runs `entry`.
#[derive(Template)]
#[template(path = "game/start.lean", escape = "none")]
pub struct Start<'a> {
    pub entry: &'a str,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Line {
    Rules(Vec<String>),
    Opening(OpeningSeen),
    Part(PartSeen),
}

impl Replay {
    /// Replays `model`, which one of `modules` defines. Another is the replayer.
    pub fn run(
        lean: &Lean,
        plan: &Plan,
        modules: &[&Module],
        model: &str,
        explain: &(dyn Fn(Crash) -> Stop + Sync),
    ) -> Result<Self> {
        let entry = match plan.kind {
            Kind::Drawn => format!("GenLean.Replay.main _root_.{model}"),
            Kind::Parsed => format!("GenLean.Replay.parsed _root_.{model} GenLean.Readings.read"),
        };
        let shares = input::shares(plan, lean.budget().limits.jobs);
        let mut key = vec![entry.as_bytes()];
        key.extend(modules.iter().map(|module| module.key().as_bytes()));
        key.extend(shares.iter().map(String::as_bytes));
        lean.cache().json(&key, || {
            let run = |share: &String| run_share(lean, &entry, modules, share)?.map_err(explain);
            let found = parallel::map(&shares, run)?;
            let mut replay = Self::default();
            for line in found.into_iter().flatten() {
                match line {
                    Line::Rules(rules) => replay.rules = rules,
                    Line::Opening(seen) => drop(replay.openings.insert(seen.id, seen)),
                    Line::Part(seen) => drop(replay.parts.insert(seen.id, seen)),
                }
            }
            replay.check_against(plan)?;
            Ok(replay)
        })
    }

    /// Under `verify --runs` the model is a stranger's, and later stages index by these numbers.
    fn check_against(&self, plan: &Plan) -> Result<()> {
        let fits = |(&id, seen): (&usize, &PartSeen)| {
            let mut rules = seen.steps.iter().flat_map(|s| s.fired.iter().chain(&s.broken));
            plan.parts.get(id).is_some_and(|part| {
                seen.steps.len() <= part.moves.len() && self.openings.contains_key(&part.opening)
            }) && rules.all(|&rule| rule < self.rules.len())
        };
        if !self.parts.iter().all(fits) || self.openings.keys().any(|&id| id >= plan.openings.len())
        {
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

fn run_share(
    lean: &Lean,
    entry: &str,
    modules: &[&Module],
    input: &str,
) -> Result<Result<Vec<Line>, Crash>> {
    let folder = Scratch::new()?;
    let path = folder.path().join("steps.txt");
    fs_err::write(&path, input)?;
    let entry = &format!("{entry} [{}]", syntax::string(&path.display().to_string()));
    let program = Program {
        doing: "replaying the recordings",
        text: &Start { entry }.render()?,
        imports: modules,
        reads: &[path],
        args: &[],
    };
    let (mut lines, mut other, mut room) = (Vec::new(), String::new(), Ok(()));
    let ended = lean.run(&program, &mut |line| {
        if room.is_ok() {
            room = lean.budget().afford(20 * line.len() as u64);
            match serde_json::from_str(line) {
                Ok(line) => lines.push(line),
                Err(_) => other.extend([line, "\n"]),
            }
        }
    })?;
    room?;
    let (panic, _backtrace) =
        (ended.stderr.split_once("backtrace:")).unwrap_or((&ended.stderr, ""));
    Ok(match (ended.status.success(), other.trim_end()) {
        (true, "") => Ok(lines),
        (true, _) => bail!("the replay printed something unexpected"),
        (false, "") => Err(Crash::Running(panic.trim().to_owned())),
        (false, said) if lines.is_empty() => Err(Crash::Starting(said.to_owned())),
        (false, _) => Err(Crash::Running(panic.trim().to_owned())),
    })
}
