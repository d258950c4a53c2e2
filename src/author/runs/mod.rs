//! The recordings that a proof is about: where they came from, and their files in an archive.

mod contradictions;
mod credits;
mod firsts;
mod parser;
mod readings;
mod spelling;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use crate::base::{Result, Stop, bail};
use crate::format::Kind;
use crate::format::v1::runs::{ADDED, portable, readings_beside};
use crate::format::v1::{self, Manifest, Plan, Played};
use crate::lean::Budget;
use crate::model::Model;
use crate::play::{self, Recording, Run, as_lines};
pub use firsts::{Firsts, Reading};
pub use parser::{Parsing, sources_outside};
use readings::Readings;
pub use readings::text as readings_text;

pub struct Runs {
    pub plan: Plan,
    /// By archived name.
    origins: HashMap<String, Origin>,
    /// Files that were neither recordings of this game, nor their readings or credits.
    pub skipped: usize,
    pub warnings: Vec<String>,
    pub credits: BTreeMap<String, String>,
}

/// How messages name a run and its readings.
pub struct Origin {
    pub name: String,
    /// The warning that the run is of another version of the game, for a failure to repeat.
    pub other_version: Option<String>,
    readings_file: String,
    /// The line of each screen's reading there.
    readings_lines: Vec<usize>,
}

/// Runs on their way into a plan.
#[derive(Default)]
struct Gathering {
    found: Vec<(String, Run)>,
    /// Archived names in lower case, since names that differ only in case are one file on some systems.
    taken: HashSet<String>,
    skipped: Vec<PathBuf>,
    offered: BTreeSet<u8>,
    warnings: Vec<String>,
}

impl Runs {
    /// Reads a model's `runs/`, and the recordings added to it. With `parsing`, the readings come
    /// fresh from the parser, and are saved once it has read every run.
    pub fn load(
        model: &Model,
        added: &[PathBuf],
        parsing: Option<&Parsing>,
        budget: &Budget,
    ) -> Result<Self> {
        let (folder, manifest) = (model.folder.join("runs"), model.manifest.sealed());
        let mut gathering = Gathering::default();
        let mut credits = BTreeMap::new();
        if folder.exists() {
            gathering.add(std::slice::from_ref(&folder), &manifest.game, 0)?;
        }
        gathering.add(added, &manifest.game, 1)?;
        spelling::as_certified(&mut gathering.found, manifest.certified.as_deref());
        if folder.is_dir() {
            credits = credits::read(&folder)?;
            credits.retain(|name, _| gathering.taken.insert(name.to_lowercase()));
        }
        let credited = HashSet::<PathBuf>::from_iter(credits.keys().map(|name| folder.join(name)));
        gathering.skipped.retain(|path| !credited.contains(path));
        let mut runs = gathering.finish(&manifest, Vec::new(), parsing, budget)?;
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
        gathering.add(files, &model.manifest.game, 0)?;
        let certified = gathering.found.first().map(|(name, _)| name.clone());
        gathering.finish(
            &Manifest { certified, ..model.manifest.sealed() },
            Vec::new(),
            parsing,
            budget,
        )
    }

    /// An archive's runs together with a reader's.
    pub fn widen(sealed: &v1::Sealed, added: &[PathBuf], budget: &Budget) -> Result<Self> {
        let mut gathering = Gathering::after(sealed);
        gathering.add(added, &sealed.manifest.game, 1)?;
        gathering.finish(&sealed.widening(), sealed.plan.runs.clone(), None, budget)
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
        let run =
            Run { path: name.clone().into(), name, recording, last_line: 0, other_version: None };
        gathering.name(run, 1);
        gathering.finish(&sealed.widening(), sealed.plan.runs.clone(), None, budget)
    }

    /// Each run as its file is named, and as it is archived.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.origins.iter().flat_map(|(archived, origin)| [archived.clone(), origin.name.clone()])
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
    fn place(&self, screen: usize) -> String {
        format!("{}:{}", self.readings_file, self.readings_lines[screen])
    }

    fn archived(run: &v1::Run, game: &str) -> Self {
        let shown = format!("runs/{}", run.name);
        let id = run.recording.game_id.as_deref();
        Self {
            name: run.name.clone(),
            other_version: id.and_then(|id| play::other_version(&shown, id, game)),
            readings_file: readings_beside(&shown),
            readings_lines: (1..=run.readings.len()).collect(),
        }
    }
}

impl Gathering {
    fn after(sealed: &v1::Sealed) -> Self {
        let taken = sealed.plan.runs.iter().map(|run| run.name.to_lowercase()).collect();
        Self { taken, ..Self::default() }
    }

    /// `folder` numbers the first folder of `runs/` in which a name is tried, with 0 for the top.
    fn add(&mut self, paths: &[PathBuf], game: &str, folder: usize) -> Result<()> {
        let more = play::gather(paths, game)?;
        if folder > 0 && !paths.is_empty() && more.runs.is_empty() {
            let paths = Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
            bail!(
                "--runs found no recording of {game} in {} (files skipped: {}){}",
                paths.join(", "),
                more.skipped.len(),
                as_lines(&more.warnings)
            );
        }
        more.runs.into_iter().for_each(|run| self.name(run, folder));
        self.offered.extend(more.offered);
        self.skipped.extend(more.skipped);
        self.warnings.extend(more.warnings);
        Ok(())
    }

    fn name(&mut self, run: Run, folder: usize) {
        let name = portable(&run.name);
        let mut names = (folder..).map(|folder| match folder {
            0 => name.clone(),
            1 => format!("{ADDED}/{name}"),
            _ => format!("{ADDED}-{folder}/{name}"),
        });
        let free = names.find(|path| self.taken.insert(path.to_lowercase()));
        self.found.extend(free.map(|name| (name, run)));
    }

    fn finish(
        mut self,
        manifest: &Manifest,
        mut all: Vec<v1::Run>,
        parsing: Option<&Parsing>,
        budget: &Budget,
    ) -> Result<Runs> {
        self.found.sort_by(|a, b| a.0.cmp(&b.0));
        let archived = |run: &v1::Run| (run.name.clone(), Origin::archived(run, &manifest.game));
        let mut origins = HashMap::<_, _>::from_iter(all.iter().map(archived));
        let readings = match manifest.kind() {
            Kind::Drawn => self.found.iter().map(|_| Readings::default()).collect(),
            Kind::Parsed => self.readings(&all, parsing)?,
        };
        for ((name, run), Readings { file, lines, json }) in self.found.into_iter().zip(readings) {
            let origin = Origin {
                name: run.name,
                other_version: run.other_version,
                readings_file: file,
                readings_lines: lines,
            };
            origins.insert(name.clone(), origin);
            all.push(v1::Run { name, recording: run.recording, readings: json });
        }
        let plan = Plan::new(manifest, all, budget).map_err(|stop| match stop {
            Stop::Invalid(cause) => Stop::Invalid(cause + &as_lines(&self.warnings)),
            other => other,
        })?;
        Ok(Runs {
            warnings: [self.warnings, repeats(&plan)].concat(),
            skipped: self.skipped.len(),
            credits: BTreeMap::new(),
            origins,
            plan,
        })
    }

    fn readings(
        &mut self,
        archived: &[v1::Run],
        parsing: Option<&Parsing>,
    ) -> Result<Vec<Readings>> {
        let mut owners = HashMap::new();
        let found = (self.found.iter()).map(|(name, run)| (name, run.path.display().to_string()));
        for (name, shown) in archived.iter().map(|run| (&run.name, run.name.clone())).chain(found) {
            let file = readings_beside(name);
            if let Some(other) = owners.insert(file.to_lowercase(), shown.clone()) {
                bail!("{other} and {shown} would share the readings {file}; rename one");
            } else if self.taken.contains(&file.to_lowercase()) {
                bail!(
                    "{file} is a recording, and has the name of the readings of {shown}; rename it"
                );
            }
        }
        let runs = self.found.iter().map(|(_, run)| run);
        let beside = HashSet::<PathBuf>::from_iter(runs.clone().map(readings::path_beside));
        self.skipped.retain(|path| !beside.contains(path));
        let Some(parsing) = parsing else {
            return runs.map(readings::load).collect();
        };
        let read: Vec<Readings> =
            runs.clone().map(|run| parsing.read(run)).collect::<Result<_>>()?;
        for (run, readings) in runs.zip(&read) {
            if let Err(stop) = readings.save(run) {
                let (name, cause) = (&run.name, stop.message());
                self.warnings
                    .push(format!("the readings of {name} are used, but not saved: {cause}"));
            }
        }
        Ok(read)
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
