//! The recordings that a proof is about, under the names that they have in an archive.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};

use super::credits;
use crate::model::Manifest;
use crate::readings::{self, Parsing, Readings};
use crate::recording::{self, Run, as_lines};

/// The folders of an archive's `runs/` that hold the recordings from `--runs` start with this.
const ADDED: &str = "added";

pub struct Runs {
    /// Sorted by archived name, so that `verify` finds the same order.
    pub all: Vec<Named>,
    /// The index of the certified run.
    pub certified: usize,
    /// Files that were neither recordings of this game, nor their readings or credits.
    pub skipped: usize,
    pub warnings: Vec<String>,
    pub credits: BTreeMap<String, String>,
}

pub struct Named {
    pub run: Run,
    /// The path under an archive's `runs/`.
    pub archived: String,
    /// Present if the model has its own parser.
    pub readings: Option<Readings>,
}

impl Named {
    /// The path under an archive's `runs/` and the text of the run's readings, if it has any.
    fn archived_readings(&self) -> Result<Option<(String, String)>> {
        let text = self
            .readings
            .as_ref()
            .map(|readings| readings.normalised(&self.run.recording));
        Ok(text
            .transpose()?
            .map(|text| (readings::name_beside(&self.archived), text)))
    }
}

impl Runs {
    /// Reads the `runs/` folder of a model or an archive, and the recordings added to it.
    pub fn load(folder: &Path, added: &[PathBuf], manifest: &Manifest) -> Result<Self> {
        let mut runs = Self::find(folder, added, manifest)?;
        if manifest.parser.is_some() {
            for named in &mut runs.all {
                named.readings = Some(readings::load(&named.run)?);
            }
        }
        Ok(runs)
    }

    /// Like `load`, with readings fresh from the parser. They are saved once it has read every run.
    pub fn parse(
        folder: &Path,
        added: &[PathBuf],
        manifest: &Manifest,
        parsing: &Parsing,
    ) -> Result<Self> {
        let mut runs = Self::find(folder, added, manifest)?;
        let read = runs.all.iter().map(|named| parsing.read(&named.run));
        let read: Vec<Readings> = read.collect::<Result<_>>()?;
        for (named, readings) in runs.all.iter_mut().zip(read) {
            if let Err(error) = readings.save(&named.run) {
                let warning = format!(
                    "the readings of {} are used, but not saved: {error:#}",
                    named.run.name
                );
                runs.warnings.push(warning);
            }
            named.readings = Some(readings);
        }
        Ok(runs)
    }

    fn find(folder: &Path, added: &[PathBuf], manifest: &Manifest) -> Result<Self> {
        let own = Vec::from_iter(folder.exists().then(|| folder.to_owned()));
        let own = recording::gather(&own, &manifest.game)?;
        let more = recording::gather(added, &manifest.game)?;
        if !added.is_empty() && more.runs.is_empty() {
            let paths = Vec::from_iter(added.iter().map(|path| path.display().to_string()));
            bail!(
                "--runs found no recording of {} in {} (files skipped: {}){}",
                manifest.game,
                paths.join(", "),
                more.skipped.len(),
                as_lines(&more.warnings)
            );
        }
        let mut taken = HashSet::new();
        let mut all: Vec<Named> = (own.runs.into_iter().map(|run| (run, 0)))
            .chain(more.runs.into_iter().map(|run| (run, 1)))
            .map(|(run, first_folder)| Named {
                archived: free_name(&run.name, first_folder, &mut taken),
                run,
                readings: None,
            })
            .collect();
        all.sort_by(|a, b| a.archived.cmp(&b.archived));
        if manifest.parser.is_some() {
            check_readings_apart(&all)?;
        }
        let mut credits = BTreeMap::new();
        if folder.is_dir() {
            credits = credits::read(folder)?;
            credits.retain(|name, _| taken.insert(name.to_lowercase()));
        }
        let mut used: HashSet<PathBuf> = credits.keys().map(|name| folder.join(name)).collect();
        if manifest.parser.is_some() {
            used.extend(all.iter().map(|named| readings::path_beside(&named.run)));
        }
        let skipped = own.skipped.iter().chain(&more.skipped);
        Ok(Self {
            credits,
            certified: find_certified(&all, manifest)
                .map_err(|error| anyhow!("{error}{}", as_lines(&own.warnings)))?,
            skipped: skipped.filter(|path| !used.contains(*path)).count(),
            warnings: [own.warnings, more.warnings, repeats(&all)].concat(),
            all,
        })
    }

    /// The readings and the credits, by their paths under an archive's `runs/`.
    pub fn companions(&self) -> Result<Vec<(String, String)>> {
        let mut files = Vec::new();
        for named in &self.all {
            files.extend(named.archived_readings()?);
        }
        files.extend(self.credits.clone());
        Ok(files)
    }

    /// The number of levels of the game, as far as the model and the recordings tell.
    pub fn levels(&self, manifest: &Manifest) -> usize {
        let recordings = self.all.iter().map(|named| &named.run.recording);
        let seen = recordings.clone().flat_map(|recording| &recording.attempts);
        (seen.map(|attempt| attempt.level + 1))
            .chain(recordings.filter_map(|recording| recording.levels))
            .chain(manifest.levels)
            .max()
            .unwrap_or(0)
    }

    /// The day of the newest recording.
    pub fn date(&self) -> Option<jiff::civil::Date> {
        let dates = self.all.iter().map(|named| named.run.recording.date);
        dates.flatten().max()
    }
}

/// A warning for each run that raises the counts and adds no evidence.
fn repeats(all: &[Named]) -> Vec<String> {
    let mut seen = HashMap::new();
    let mut warnings = Vec::new();
    for named in all {
        let attempts = named.run.recording.attempts.iter();
        let steps = attempts.flat_map(|attempt| {
            attempt
                .steps
                .iter()
                .map(|step| (attempt.level, step.action))
        });
        let actions = Vec::from_iter(steps);
        if !actions.is_empty()
            && let Some(other) = seen.insert(actions, &named.archived)
        {
            warnings.push(format!(
                "the runs {other} and {} have the same actions, and both are counted",
                named.archived
            ));
        }
    }
    warnings
}

fn check_readings_apart(all: &[Named]) -> Result<()> {
    let mut owners = HashMap::new();
    for named in all {
        let file = readings::name_beside(&named.archived);
        if let Some(other) = owners.insert(file.to_lowercase(), &named.run.path) {
            bail!(
                "{} and {} would share the readings {file}; rename one",
                other.display(),
                named.run.path.display()
            );
        }
    }
    Ok(())
}

/// `SHA256SUMS` and zips cannot hold every name.
fn portable(name: &str) -> String {
    name.replace(|c: char| c.is_control() || c == '\\', "_")
}

/// Names that differ only in case are one file on some systems.
fn free_name(name: &str, mut folder: usize, taken: &mut HashSet<String>) -> String {
    let name = portable(name);
    loop {
        let path = match folder {
            0 => name.clone(),
            1 => format!("{ADDED}/{name}"),
            _ => format!("{ADDED}-{folder}/{name}"),
        };
        if taken.insert(path.to_lowercase()) {
            return path;
        }
        folder += 1;
    }
}

fn find_certified(all: &[Named], manifest: &Manifest) -> Result<usize> {
    let names: Vec<&str> = all.iter().map(|named| named.archived.as_str()).collect();
    if let Some(wanted) = &manifest.certified {
        let wanted = portable(wanted);
        let own = wanted.strip_prefix("runs/").unwrap_or(&wanted);
        let found = [&wanted, own, &format!("{ADDED}/{own}")]
            .iter()
            .find_map(|wanted| names.iter().position(|name| name == wanted));
        return match found {
            Some(index) => Ok(index),
            None => bail!(
                "model.toml: the certified run is `{wanted}`, but runs/ has no such recording of {}\n\
                 (it may be missing, empty, or of another game); found: [{}]",
                manifest.game,
                names.join(", ")
            ),
        };
    }
    let is_added = |name: &str| name.starts_with(ADDED) && name.contains('/');
    let own: Vec<usize> = (0..names.len()).filter(|&i| !is_added(names[i])).collect();
    match (&own[..], names.len()) {
        (&[only], _) => Ok(only),
        (_, 1) => Ok(0),
        (_, 0) => bail!("runs/ has no recording of {}", manifest.game),
        _ => bail!(
            "model.toml: say which run is the certified one, as in certified = {:?}",
            names[0]
        ),
    }
}
