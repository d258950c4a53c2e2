//! What a command has to say. `--json` prints it as it stands, and `text` lays it out for a reader.

mod failure;
mod gap;
mod solutions;
mod text;
mod world;

use anyhow::{Error, Result};
pub use gap::{Gap, GapKind};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;
pub use text::rows;

use crate::audit::{Counts, Proved, Theorem};
use crate::plan::Plan;
use crate::stop::Stop;
use crate::toolchain::Lean;
pub use solutions::{Solution, Unsolved};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Proved,
    Replayed,
    Intact,
    Foreign,
    Rejected,
    Error,
    Unchecked,
}

#[skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Report {
    pub verdict: Option<Verdict>,
    pub message: Option<String>,
    pub game: Option<String>,
    pub archive: Option<String>,
    pub sha256: Option<String>,
    pub lean_version: Option<String>,
    pub sandboxed: Option<bool>,
    pub parser_trusted: Option<bool>,
    /// What the parser reads from a screen, and so how much is claimed.
    pub reading_type: Option<String>,
    pub seconds: Option<f64>,
    pub peak_mb: Option<u64>,
    pub levels: Option<Levels>,
    pub steps: Option<Steps>,
    pub pixels: Option<Pixels>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub theorems: Vec<Theorem>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub failures: Vec<Failure>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
    /// `solve` has this key even if it finds nothing.
    pub solutions: Option<Vec<Solution>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsolved: Vec<Unsolved>,
    /// Files in folders of recordings that were not recordings of this game.
    pub skipped: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// What only one command says: as JSON keys, and as text.
    #[serde(flatten)]
    own_keys: Map<String, Value>,
    #[serde(skip)]
    own_text: String,
    #[serde(skip)]
    interrupted: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    pub total: usize,
    pub won: usize,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    pub total: usize,
    pub uncovered: usize,
    pub unexplained: usize,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pixels {
    pub compared: u64,
    pub ignored: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub name: String,
    pub hits: usize,
}

/// The earliest step that fails for one cause. A level's first screen has no action.
#[skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Failure {
    pub claim: &'static str,
    pub rule: Option<String>,
    /// The rule's file and line.
    pub file: Option<String>,
    /// The text of a rule that does not hold.
    pub code: Option<String>,
    pub run: String,
    pub line: usize,
    pub level: usize,
    pub action: Option<String>,
    #[serde(skip)]
    pub action_in_words: Option<String>,
    pub message: String,
    pub advice: Option<&'static str>,
    pub picture: Option<String>,
    /// The part of the picture that matters, as text.
    pub excerpt: Option<String>,
    /// The attempt up to and including the failing step.
    pub actions: Vec<String>,
    /// The rules whose guard holds.
    pub fired: Vec<Cited>,
    /// The model's functions that can be at fault.
    pub suspects: Vec<Cited>,
    pub board: Option<String>,
    pub before: Option<String>,
    pub after: String,
    /// By the model and by the record, as `Res` names them: `ok`, `won` or `lost`.
    pub outcome: Option<&'static str>,
    pub recorded_outcome: Option<&'static str>,
    /// Where a reading differs: the model's view, the reading, and the reading's file and line.
    pub view: Option<String>,
    pub reading: Option<String>,
    pub reading_at: Option<String>,
    /// How many more steps fail for this cause.
    pub others: usize,
    /// The levels on which they do.
    pub levels: Vec<usize>,
    /// How many steps pass under the same rule, or the same rules.
    pub agreeing: Option<usize>,
    pub warning: Option<String>,
}

/// A definition of the author's, with its file and line and its docstring if they are known.
#[skip_serializing_none]
#[derive(Serialize)]
pub struct Cited {
    pub name: String,
    pub file: Option<String>,
    pub doc: Option<String>,
}

impl Report {
    pub fn conclude(&mut self, verdict: Verdict, message: impl Into<String>) {
        self.verdict = Some(verdict);
        self.message = Some(message.into());
    }

    /// Adds a command's own result: the fields of `keys`, and `text` for a reader.
    pub fn add(&mut self, keys: impl Serialize, text: impl Into<String>) -> Result<()> {
        let keys: Map<String, Value> = serde_json::from_value(serde_json::to_value(keys)?)?;
        self.own_keys.extend(keys);
        self.own_text += &text.into();
        Ok(())
    }

    pub fn note_runs(&mut self, plan: &Plan) {
        self.skipped = Some(plan.runs.skipped).filter(|&skipped| skipped > 0);
        self.warnings.extend(plan.runs.warnings.iter().cloned());
    }

    pub fn note_lean(&mut self, lean: &Lean) {
        self.lean_version = Some(lean.version().to_owned());
        self.sandboxed = Some(lean.is_sandboxed());
        self.peak_mb = Some(lean.peak_mb()).filter(|&peak| peak > 0);
    }

    pub fn count(&mut self, plan: &Plan, levels: usize, won: usize, counts: &Counts) {
        self.levels = Some(Levels { total: levels, won });
        self.steps = Some(Steps {
            total: plan.steps(),
            uncovered: counts.uncovered,
            unexplained: counts.unexplained,
        });
        self.pixels = plan.readings.is_none().then_some(Pixels {
            compared: counts.pixels,
            ignored: counts.ignored,
        });
        let hits = counts.hits.iter().cloned();
        self.rules = hits.map(|(name, hits)| Rule { name, hits }).collect();
    }

    /// Shows the figures that the kernel accepted, in place of the replay's.
    pub fn proved(&mut self, plan: &Plan, levels: usize, proved: &Proved) {
        self.count(plan, levels, proved.won.len(), &proved.counts);
        self.theorems = proved.theorems.clone();
        self.reading_type.clone_from(&proved.reading_type);
        self.note_shortest(plan, proved);
        self.conclude(Verdict::Proved, "Lean's kernel accepted every claim");
    }

    pub fn replayed(&mut self) {
        self.conclude(
            Verdict::Replayed,
            "the replay found nothing wrong; the kernel was not run",
        );
    }

    pub fn stop(&mut self, error: &Error) {
        let verdict = match error.downcast_ref() {
            Some(Stop::Rejected(_)) => Verdict::Rejected,
            Some(Stop::Unchecked(_) | Stop::Interrupted) => Verdict::Unchecked,
            None => Verdict::Error,
        };
        self.interrupted = matches!(error.downcast_ref(), Some(Stop::Interrupted));
        self.theorems.clear();
        self.conclude(verdict, format!("{error:#}"));
    }

    pub fn exit_code(&self) -> u8 {
        match self.verdict {
            _ if self.interrupted => 130,
            Some(Verdict::Rejected) => 1,
            Some(Verdict::Error) => 2,
            Some(Verdict::Unchecked) => 3,
            _ => 0,
        }
    }
}
