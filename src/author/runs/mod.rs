//! The recordings that a proof is about: where they came from, and their files in an archive.

mod borrow;
mod contradictions;
mod credits;
mod firsts;
mod gathering;
mod parser;
mod readings;
mod spelling;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::PathBuf;

use crate::base::Result;
use crate::format::v1::runs::readings_beside;
use crate::format::v1::{self, Manifest, Plan, Played};
use crate::lean::Budget;
use crate::model::Model;
use crate::play::{self, Recording, Run, Skip};
pub use borrow::Borrowed;
use borrow::Openings;
pub use firsts::{Firsts, Reading};
use gathering::Gathering;
pub use parser::{Parsing, sources_outside};
use readings::Readings;
pub use readings::text as readings_text;

pub struct Runs {
    pub plan: Plan,
    /// By archived name.
    origins: HashMap<String, Origin>,
    /// Files that were neither recordings of this game, nor their readings or credits.
    pub skipped: Vec<Skip>,
    pub warnings: Vec<String>,
    pub credits: BTreeMap<String, String>,
}

/// How messages name a run and its readings.
#[derive(Default)]
pub struct Origin {
    pub name: String,
    /// Whether it came with `--runs`.
    pub is_added: bool,
    borrowed: Vec<Borrowed>,
    names_game: bool,
    /// The warning that the run is of another version of the game.
    other_version: Option<String>,
    /// For attempt folders, the file of each line.
    files: Vec<String>,
    readings_file: String,
    /// The line of each screen's reading there.
    readings_lines: Vec<usize>,
}

/// What the runs are read for. The less comes of it, the more is let pass.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Seal,
    /// First screens may be borrowed.
    Check,
    /// And added runs may be tried before the certified one is made.
    Replay,
}

impl Runs {
    /// Reads a model's `runs/`, and the recordings added to it. With `parsing`, the readings come
    /// fresh from the parser, and are saved once it has read every run.
    pub fn load(
        model: &Model,
        added: &[PathBuf],
        purpose: Purpose,
        parsing: Option<&Parsing>,
        budget: &Budget,
    ) -> Result<Self> {
        let (folder, mut manifest) = (model.folder.join("runs"), model.manifest.sealed());
        let mut gathering = Gathering::default();
        let mut credits = BTreeMap::new();
        if folder.exists() {
            gathering.add_own(std::slice::from_ref(&folder), &manifest)?;
        }
        gathering.add(added, &manifest.game)?;
        spelling::as_certified(&mut gathering.found, manifest.certified.as_deref());
        if purpose == Purpose::Replay && !added.is_empty() {
            gathering.stand_in_for_certified(&mut manifest);
        }
        let openings =
            if purpose == Purpose::Seal { Openings::Recorded } else { Openings::Borrowed };
        if folder.is_dir() {
            credits = credits::read(&folder)?;
            credits.retain(|name, _| gathering.taken.insert(name.to_lowercase()));
        }
        let credited = HashSet::<PathBuf>::from_iter(credits.keys().map(|name| folder.join(name)));
        gathering.skipped.retain(|skip| !credited.contains(&skip.file));
        let mut runs = gathering.finish(&manifest, Vec::new(), openings, parsing, budget)?;
        if !model.manifest.carries_state {
            let name = |run: &v1::Run| runs.origins[&run.name].name.clone();
            runs.warnings.extend(contradictions::among(&runs.plan.runs, &manifest.game, name));
        }
        Ok(Self { credits, ..runs })
    }

    /// These files, without the model's own runs.
    pub fn alone(
        model: &Model,
        files: &[PathBuf],
        parsing: Option<&Parsing>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut gathering = Gathering::default();
        gathering.add_own(files, &model.manifest.sealed())?;
        let certified = gathering.found.first().map(|(name, _)| name.clone());
        let manifest = &Manifest { certified, ..model.manifest.sealed() };
        gathering.finish(manifest, Vec::new(), Openings::Recorded, parsing, budget)
    }

    /// An archive's runs together with a reader's.
    pub fn widen(sealed: &v1::Sealed, added: &[PathBuf], budget: &Budget) -> Result<Self> {
        let mut gathering = Gathering::after(sealed);
        gathering.add(added, &sealed.manifest.game)?;
        gathering.finish(
            &sealed.widening(),
            sealed.plan.runs.clone(),
            Openings::Borrowed,
            None,
            budget,
        )
    }

    /// An archive's runs together with play that is in no file.
    pub fn with_fresh(
        sealed: &v1::Sealed,
        mut recording: Recording,
        budget: &Budget,
    ) -> Result<Self> {
        let mut lines = 1..;
        for attempt in &mut recording.attempts {
            let steps = attempt.steps.iter_mut().map(|step| &mut step.line);
            let all = [&mut attempt.line].into_iter().chain(steps);
            all.zip(&mut lines).for_each(|(line, number)| *line = number);
        }
        let (name, mut gathering) = ("fresh play".to_owned(), Gathering::after(sealed));
        let run = Run { path: name.clone().into(), name, recording, ..Run::default() };
        gathering.name(run, 1);
        gathering.finish(
            &sealed.widening(),
            sealed.plan.runs.clone(),
            Openings::Recorded,
            None,
            budget,
        )
    }

    /// Each run as its file is named, and as it is archived.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.origins.iter().flat_map(|(archived, origin)| [archived.clone(), origin.name.clone()])
    }

    pub fn borrowed(&self) -> Vec<Borrowed> {
        self.plan.runs.iter().flat_map(|run| self.origins[&run.name].borrowed.clone()).collect()
    }

    /// The steps of the runs that came with `--runs`, if any did.
    pub fn added_steps(&self) -> Option<usize> {
        let added = self.plan.runs.iter().filter(|run| self.origins[&run.name].is_added);
        let steps = |Recording { attempts, stray_steps, .. }: &Recording| {
            stray_steps + attempts.iter().map(|attempt| attempt.steps.len()).sum::<usize>()
        };
        let any = self.origins.values().any(|origin| origin.is_added);
        any.then(|| added.map(|run| steps(&run.recording)).sum())
    }

    pub fn origin(&self, played: Played) -> &Origin {
        &self.origins[&self.plan.runs[played.run].name]
    }

    /// The file and line of the reading after `length` steps of an attempt.
    pub fn reading_at(&self, played: Played, length: usize) -> String {
        let attempts = &self.plan.runs[played.run].recording.attempts;
        let shown = |steps: &[play::Step]| steps.iter().flat_map(|step| &step.screen).count();
        let earlier = attempts[..played.attempt].iter();
        let first: usize = earlier.map(|attempt| 1 + shown(&attempt.steps)).sum();
        self.origin(played).place(first + shown(&attempts[played.attempt].steps[..length]))
    }

    /// The file and line at which the plan's reading with this number first appears.
    pub fn first_reading_at(&self, number: usize) -> Option<String> {
        let wanted = self.plan.readings.get(number)?;
        self.plan.runs.iter().find_map(|run| {
            let screen = run.readings.iter().position(|json| json == wanted)?;
            Some(self.origins[&run.name].place(screen))
        })
    }

    /// The day of the newest recording.
    pub fn date(&self) -> Option<jiff::civil::Date> {
        self.plan.runs.iter().filter_map(|run| run.recording.date).max()
    }
}

impl Origin {
    /// What to know before blaming the model for a failure at `line` of an attempt.
    pub fn caveat(&self, attempt: &play::Attempt, line: usize) -> Option<String> {
        let name = &self.name;
        let is_borrowed =
            attempt.level == 0 && self.borrowed.iter().any(|it| it.line == attempt.line);
        let file = line.checked_sub(1).and_then(|at| self.files.get(at));
        let caveats = [
            self.other_version.clone(),
            (!self.names_game).then(|| format!("{name} names no game, and may be of another")),
            is_borrowed
                .then(|| "the first screen is borrowed, and the play may have begun later".into()),
            file.map(|file| format!("line {line} is {file}")),
        ];
        caveats.into_iter().flatten().reduce(|all, next| format!("{all}\n{next}"))
    }

    fn place(&self, screen: usize) -> String {
        format!("{}:{}", self.readings_file, self.readings_lines[screen])
    }

    fn archived(run: &v1::Run, game: &str) -> Self {
        let shown = format!("runs/{}", run.name);
        let id = run.recording.game_id.as_deref();
        Self {
            name: run.name.clone(),
            names_game: id.is_some(),
            other_version: id.and_then(|id| play::other_version(&shown, id, game)),
            readings_file: readings_beside(&shown),
            readings_lines: (1..=run.readings.len()).collect(),
            ..Self::default()
        }
    }
}

/// What a reader should know of an archive's runs.
pub fn warnings_about(sealed: &v1::Sealed) -> Vec<String> {
    let runs = sealed.plan.runs.iter();
    let versions =
        runs.filter_map(|run| Origin::archived(run, &sealed.manifest.game).other_version);
    versions.chain(repeats(&sealed.plan)).collect()
}

/// A warning for each run that raises the counts and adds no evidence.
fn repeats(plan: &Plan) -> Vec<String> {
    let (mut seen, mut warnings) = (HashMap::new(), Vec::new());
    for run in &plan.runs {
        let attempts = run.recording.attempts.iter();
        let steps = attempts
            .flat_map(|attempt| attempt.steps.iter().map(|step| (attempt.level, step.action)));
        let actions = Vec::from_iter(steps);
        if !actions.is_empty()
            && let Some(other) = seen.insert(actions, &run.name)
        {
            warnings.push(format!(
                "the runs {other} and {} have the same actions, and both are counted",
                run.name
            ));
        }
    }
    warnings
}
