//! What a command has to say. `--json` prints it as it stands, and `text` lays it out for a reader.
//!
//! The stages return values, and a command puts each into its section here.

mod excerpt;
mod failure;
mod figures;
mod gap;
mod pixels;
mod planned;
pub mod played;
mod profile;
mod real;
mod score;
mod site;
mod solutions;
mod text;
mod world;
mod yours;

use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use serde_with::skip_serializing_none;

use crate::author::counterexample::Failure;
use crate::author::plan::Goal;
use crate::author::profile::Cost;
use crate::author::prove::Replayed;
use crate::author::running::playing::Played;
use crate::author::solve::Outcome;
use crate::base::{Result, Stop};
use crate::format::v1::Plan;
use crate::lean::{Cache, Lean};
use crate::verify::{Proved, Theorem};
pub use figures::{Figures, Levels, Pixels, Rule, Steps};
pub use planned::{Planned, Search};
pub use real::Real;
pub use score::Score;
pub use site::Built;
use solutions::Solved;
pub use text::rows;
use yours::Yours;

const PROVED: &str = "Lean's kernel accepted every claim";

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

impl Verdict {
    pub fn of(stop: &Stop) -> Self {
        match stop {
            Stop::Rejected(_) => Self::Rejected,
            Stop::Invalid(_) => Self::Error,
            Stop::Unchecked(_) | Stop::Interrupted => Self::Unchecked,
        }
    }

    pub fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Default, Serialize)]
pub struct Report {
    /// Private, so that `proved` comes only with the judge's `Proved`.
    #[serde(flatten)]
    ending: Ending,
    #[serde(flatten)]
    pub about: About,
    #[serde(flatten)]
    pub lean: Option<LeanUsed>,
    #[serde(flatten)]
    pub figures: Option<Figures>,
    #[serde(flatten)]
    yours: Yours,
    /// Covered steps that lose the game, if the model agrees with the record.
    #[serde(skip_serializing_if = "Option::is_none")]
    losses: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub theorems: Vec<Theorem>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    failures: Vec<Failure>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub real: Option<Real>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<Vec<Cost>>,
    #[serde(flatten)]
    solved: Option<Solved>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wins: Option<Score>,
    /// The reports of `build --all`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    games: Vec<Built>,
    /// As Lean wrote it, since its numbers may be of any size.
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
    /// What only one command says: as JSON keys, and as text.
    #[serde(flatten)]
    own_keys: Map<String, Value>,
    #[serde(skip)]
    own_text: String,
    /// The table of `play`, which is shown even if the model then fails.
    #[serde(skip)]
    played: String,
    /// Text with colours of its own, which holds nobody's words.
    #[serde(skip)]
    coloured: String,
    /// The text shortens these. JSON and errors keep them whole.
    #[serde(skip)]
    run_names: Vec<String>,
    /// How many of the warnings stderr has had already.
    #[serde(skip)]
    warned: usize,
}

#[skip_serializing_none]
#[derive(Default, Serialize)]
struct Ending {
    verdict: Option<Verdict>,
    message: Option<String>,
    #[serde(skip)]
    interrupted: bool,
}

#[skip_serializing_none]
#[derive(Default, Serialize)]
pub struct About {
    /// The model's name. Nothing seals it.
    pub game: Option<String>,
    /// From the sealed text of an archive.
    pub game_id: Option<String>,
    /// The full name of the declaration that the claims are about.
    pub model_name: Option<String>,
    pub archive: Option<String>,
    pub sha256: Option<String>,
    pub parser_trusted: Option<bool>,
    /// What the parser reads from a screen, and so how much is claimed.
    pub reading_type: Option<String>,
    /// Whether the messages may quote a stranger.
    #[serde(skip)]
    pub quotes_archive: bool,
}

#[skip_serializing_none]
#[derive(Serialize)]
pub struct LeanUsed {
    lean_version: String,
    sandboxed: bool,
    seconds: f64,
    peak_mb: Option<u64>,
}

impl LeanUsed {
    pub fn new(lean: &Lean, seconds: f64) -> Self {
        Self {
            lean_version: lean.version().to_owned(),
            sandboxed: lean.is_sandboxed(),
            seconds: (seconds * 100.0).round() / 100.0,
            peak_mb: Some(lean.budget().peak_mb()).filter(|&peak| peak > 0),
        }
    }
}

impl Report {
    pub fn verdict(&self) -> Option<Verdict> {
        self.ending.verdict
    }

    pub fn message(&self) -> &str {
        self.ending.message.as_deref().unwrap_or_default()
    }

    /// Adds a command's own result: the fields of `keys`, and `text` for a reader.
    pub fn add(&mut self, keys: impl Serialize, text: impl Into<String>) -> Result<()> {
        let keys: Map<String, Value> = serde_json::from_value(serde_json::to_value(keys)?)?;
        self.own_keys.extend(keys);
        self.own_text += &text.into();
        Ok(())
    }

    /// Gives the names of runs, so that the text can shorten each to what tells it apart.
    pub fn name_runs(&mut self, names: impl IntoIterator<Item = String>) {
        self.run_names.extend(names);
    }

    pub fn add_coloured(&mut self, text: &str) {
        self.coloured += text;
    }

    pub fn add_played(
        &mut self,
        played: &[Played],
        player: played::Player,
        is_brief: bool,
    ) -> Result<()> {
        self.played =
            if is_brief { played::summary(played, player) } else { played::table(played, player) };
        self.add(serde_json::json!({ "played": played }), "")
    }

    /// Shows what a parser should read where play ends.
    pub fn add_reading(&mut self, reading: Box<RawValue>) {
        self.own_text += &rows([("reading", Some(reading.get().to_owned()))]);
        self.reading = Some(reading);
    }

    /// Shows the replay's figures and counterexamples. Their pictures go into `cache`.
    pub fn show_replay(&mut self, plan: &Plan, replayed: &Replayed, cache: &Cache) -> Result<()> {
        let figures = Figures::new(plan, replayed.won, &replayed.counts, replayed.gaps.clone());
        self.figures = Some(figures);
        self.losses = replayed.failures.is_empty().then_some(replayed.losses);
        let readings = replayed.replay.readings.as_ref();
        self.about.reading_type = readings.map(|spelled| spelled.description.clone());
        self.show_failures(&replayed.failures, cache)
    }

    pub fn show_failures(&mut self, failures: &[Failure], cache: &Cache) -> Result<()> {
        self.name_runs(failures.iter().map(|failure| failure.run.clone()));
        let failures = failures.iter().cloned();
        self.failures =
            failures.map(|failure| pixels::illustrated(failure, cache)).collect::<Result<_>>()?;
        Ok(())
    }

    /// Shows the figures that the kernel accepted, in place of the replay's.
    pub fn proved(&mut self, plan: &Plan, proved: &Proved) {
        let claims = proved.claims();
        let gaps = self.figures.take().map_or_else(Vec::new, |figures| figures.gaps);
        if let Some(play) = &claims.play {
            self.figures = Some(Figures::new(plan, play.won.len(), &play.counts, gaps));
            self.about.reading_type.clone_from(&play.reading_type);
        }
        self.about.model_name = Some(claims.model.clone());
        self.theorems.clone_from(&claims.theorems);
        self.solved = Solved::sealed(plan, claims);
        self.end(Verdict::Proved, PROVED);
    }

    /// Shows how far `solve` got with each level. It claims nothing of the recordings.
    pub fn solved(&mut self, outcomes: &[Outcome]) {
        self.solved = Some(Solved::found(outcomes));
        let proofs = outcomes.iter().flat_map(|one| one.proved.iter().chain(&one.bounded));
        self.theorems = proofs.flat_map(|proved| proved.claims().theorems.clone()).collect();
        let open = Vec::from_iter(outcomes.iter().filter(|one| one.proved.is_none()));
        let numbers = Vec::from_iter(open.iter().map(|one| (one.level.number + 1).to_string()));
        let is_bounded = open.iter().any(|one| one.bounded.is_some());
        let what = if is_bounded { "no more than a lower bound" } else { "nothing" };
        let unproved = format!("{what} is proved of level {}", numbers.join(", "));
        if open.is_empty() && !outcomes.is_empty() {
            self.end(Verdict::Proved, PROVED);
        } else if open.iter().all(|one| one.win().is_some() && !one.stopped) {
            self.end(Verdict::Replayed, &format!("each win plays in the model, but {unproved}"));
        } else {
            self.end(Verdict::Unchecked, &unproved);
        }
    }

    /// Shows what the planner found, with no proof.
    pub fn planned(&mut self, planned: &[Planned], goal: Goal) {
        self.solved = Some(Solved::planned(planned, goal));
        // Many rules can fire only on some levels, and one way is enough to test a rule.
        let has_enough =
            matches!(goal, Goal::Rule(_)) && planned.iter().any(|one| one.actions().is_some());
        let open = planned.iter().filter(|one| one.actions().is_none() && !has_enough);
        match Vec::from_iter(open.map(|one| (one.level + 1).to_string())).join(", ") {
            none if none.is_empty() => {
                self.end(Verdict::Replayed, "each plan plays in the model; nothing is proved")
            }
            open => self.end(Verdict::Unchecked, &format!("there is no plan for level {open}")),
        }
    }

    pub fn replayed(&mut self) {
        let limit =
            if self.profile.is_some() { "nothing is proved" } else { "the kernel was not run" };
        self.end(Verdict::Replayed, &format!("the replay found nothing wrong; {limit}"));
    }

    pub fn intact(&mut self, message: &str) {
        self.end(Verdict::Intact, message);
    }

    pub fn foreign(&mut self, theorems: Vec<Theorem>) {
        self.theorems = theorems;
        self.end(
            Verdict::Foreign,
            "this file has no header of gen-lean. Lean's kernel accepted the theorems above, but \
             their statements are the author's own: nothing ties them to a recording, so read them",
        );
    }

    /// For a command that gives no verdict.
    pub fn say(&mut self, message: String) {
        self.ending.message = Some(message);
    }

    pub fn stop(&mut self, stop: &Stop) {
        self.theorems.clear();
        self.end(Verdict::of(stop), stop.message());
        self.ending.interrupted = matches!(stop, Stop::Interrupted);
    }

    fn end(&mut self, verdict: Verdict, message: &str) {
        self.ending.verdict = Some(verdict);
        let passes = matches!(verdict, Verdict::Proved | Verdict::Replayed);
        let lead = if passes { self.yours.lead() } else { "" };
        self.ending.message = Some(format!("{lead}{message}"));
    }

    pub fn exit_code(&self) -> u8 {
        match self.ending.verdict {
            _ if self.ending.interrupted => 130,
            Some(Verdict::Rejected) => 1,
            Some(Verdict::Error) => 2,
            Some(Verdict::Unchecked) => 3,
            _ => 0,
        }
    }
}
