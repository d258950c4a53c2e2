//! Finds runs, gives each its name in an archive, and makes a plan of them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::borrow::{self, Lender, Openings};
use super::readings::{self, Readings};
use super::{Origin, Parsing, Runs, repeats};
use crate::base::{Result, Stop, bail};
use crate::format::Kind;
use crate::format::v1::runs::{ADDED, portable, readings_beside};
use crate::format::v1::{self, Manifest, Plan};
use crate::lean::Budget;
use crate::play::{self, Run, Skip, as_lines};

/// Runs on their way into a plan.
#[derive(Default)]
pub struct Gathering {
    /// With their archived names. The model's own come first.
    pub found: Vec<(String, Run)>,
    own: usize,
    /// Archived names in lower case, since names that differ only in case are one file on some systems.
    pub taken: HashSet<String>,
    /// The folders that hold those.
    folders: HashSet<String>,
    pub skipped: Vec<Skip>,
    pub offered: BTreeSet<u8>,
    pub warnings: Vec<String>,
}

impl Gathering {
    pub fn after(sealed: &v1::Sealed) -> Self {
        let mut gathering = Self::default();
        sealed.plan.runs.iter().for_each(|run| _ = gathering.take(&run.name));
        gathering
    }

    pub fn add_own(&mut self, paths: &[PathBuf], manifest: &Manifest) -> Result<()> {
        let runs = self.gather(paths, &manifest.game)?;
        // Without `certified`, the only official recording is that run, whatever logs lie beside it.
        let is_implied =
            manifest.certified.is_none() && runs.iter().filter(|run| run.is_official).count() == 1;
        for run in runs {
            let folder = usize::from(is_implied && !run.is_official);
            self.name(run, folder);
        }
        self.own = self.found.len();
        Ok(())
    }

    /// Those of `--runs`. A folder may hold the model itself, whose files are not taken twice.
    pub fn add(&mut self, paths: &[PathBuf], game: &str) -> Result<()> {
        let known = self.skipped.len();
        let runs = self.gather(paths, game)?;
        if !paths.is_empty() && runs.is_empty() {
            let paths = Vec::from_iter(paths.iter().map(|path| path.display().to_string()));
            let skipped = play::listed(&self.skipped[known..]);
            bail!("--runs found no recording of {game} in {}{skipped}", paths.join(", "));
        }
        let own = HashSet::<_>::from_iter(self.found.iter().map(|(_, run)| resolved(&run.path)));
        for run in runs.into_iter().filter(|it| !it.in_folder || !own.contains(&resolved(&it.path)))
        {
            self.name(run, 1);
        }
        if !paths.is_empty() && self.found.len() == own.len() {
            self.warnings.push("--runs adds nothing: it holds only the model's own runs".into());
        }
        let mut met = HashSet::new();
        self.skipped.retain(|skip| met.insert(resolved(&skip.file)));
        Ok(())
    }

    fn gather(&mut self, paths: &[PathBuf], game: &str) -> Result<Vec<Run>> {
        let more = play::gather(paths, game)?;
        self.offered.extend(more.offered);
        self.skipped.extend(more.skipped);
        self.warnings.extend(more.warnings);
        Ok(more.runs)
    }

    /// `folder` numbers the first folder of `runs/` in which a name is tried, with 0 for the top.
    pub fn name(&mut self, run: Run, folder: usize) {
        let name = portable(&run.name);
        let mut names = (folder..).map(|folder| match folder {
            0 => name.clone(),
            1 => format!("{ADDED}/{name}"),
            _ => format!("{ADDED}-{folder}/{name}"),
        });
        let free = names.find(|path| self.take(path));
        self.found.extend(free.map(|name| (name, run)));
    }

    /// Returns whether the name was free. A folder of attempts is archived as a file, so a name can
    /// be wanted for both.
    fn take(&mut self, name: &str) -> bool {
        let name = name.to_lowercase();
        let folders = Vec::from_iter(name.match_indices('/').map(|(at, _)| name[..at].to_owned()));
        let is_free = !self.folders.contains(&name)
            && folders.iter().all(|folder| !self.taken.contains(folder))
            && self.taken.insert(name);
        if is_free {
            self.folders.extend(folders);
        }
        is_free
    }

    /// Has the first added run stand in for a certified one that is missing.
    pub fn stand_in_for_certified(&mut self, manifest: &mut Manifest) {
        let names = Vec::from_iter(self.found.iter().map(|(name, _)| name.as_str()));
        if let (Some(wanted), Some((name, run))) = (&manifest.certified, self.found.get(self.own))
            && manifest.certified(&names).is_err()
        {
            self.warnings.push(format!(
                "model.toml: the certified run `{wanted}` is missing or unreadable, so {} stands in for it",
                run.name
            ));
            manifest.certified = Some(name.clone());
        }
    }

    /// `all` is an archive's runs.
    pub fn finish(
        mut self,
        manifest: &Manifest,
        mut all: Vec<v1::Run>,
        openings: Openings,
        parsing: Option<&Parsing>,
        budget: &Budget,
    ) -> Result<Runs> {
        let archived = |run: &v1::Run| (run.name.clone(), Origin::archived(run, &manifest.game));
        let mut origins = HashMap::<_, _>::from_iter(all.iter().map(archived));
        let readings = match manifest.kind() {
            Kind::Drawn => self.found.iter().map(|_| Readings::default()).collect(),
            Kind::Parsed => self.readings(&all, parsing)?,
        };
        let lenders = all.len() + self.own;
        let mut lender = None;
        for ((name, mut run), mut readings) in self.found.into_iter().zip(readings) {
            let (is_added, mut borrowed) = (all.len() >= lenders, Vec::new());
            if is_added && openings == Openings::Borrowed && !run.unopened.is_empty() {
                let lender = lender.get_or_insert_with(|| match (manifest.kind(), parsing) {
                    (Kind::Parsed, None) => {
                        Err("those steps have no readings without `check --parse`")
                    }
                    _ => Lender::among(&all[..lenders]),
                });
                borrow::reword(&mut self.warnings, &run, lender);
                borrowed.extend(lender.iter().flat_map(|lender| lender.lend(&mut run)));
                if let Some(parsing) = parsing.filter(|_| lender.is_ok()) {
                    // These are not saved, since `build` would find them stale.
                    readings =
                        Readings { file: "the parser's output".into(), ..parsing.read(&run)? };
                }
            }
            let origin = Origin {
                names_game: run.recording.game_id.is_some(),
                name: run.name,
                is_added,
                borrowed,
                other_version: run.other_version,
                files: run.files,
                readings_file: readings.file,
                readings_lines: readings.lines,
            };
            origins.insert(name.clone(), origin);
            all.push(v1::Run { name, recording: run.recording, readings: readings.json });
        }
        let mut met = HashSet::new();
        self.warnings.retain(|warning| met.insert(warning.clone()));
        let plan = Plan::new(manifest, all, budget).map_err(|stop| match stop {
            Stop::Invalid(cause) => Stop::Invalid(cause + &as_lines(&self.warnings)),
            other => other,
        })?;
        Ok(Runs {
            warnings: [self.warnings, repeats(&plan)].concat(),
            skipped: self.skipped,
            credits: BTreeMap::new(),
            origins,
            plan,
        })
    }

    pub fn readings(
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
        self.skipped.retain(|skip| !beside.contains(&skip.file));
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

/// The same for each way to spell a path, even one that goes on into a zip.
fn resolved(path: &Path) -> PathBuf {
    let resolve =
        |start: &Path| Some(start.canonicalize().ok()?.join(path.strip_prefix(start).ok()?));
    path.ancestors().find_map(resolve).unwrap_or_else(|| path.to_owned())
}
