//! What a new archive changes, against the last one of the same model in the same folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_with::skip_serializing_none;

use crate::author::archive::RECORD;
use crate::format::{Files, SUMS};
use crate::model::{self, Model};
use crate::show::report::{Levels, Rule, Steps, rows};

const MOST_FILES: usize = 8;

/// The part of `check.json` that is compared.
#[derive(Deserialize)]
struct Record {
    sha256: String,
    levels: Levels,
    steps: Steps,
    rules: Vec<Rule>,
}

/// A side is `None` where that archive lacks the thing.
#[skip_serializing_none]
#[derive(Serialize)]
struct Change<T> {
    before: Option<T>,
    after: Option<T>,
}

/// Only what differs is present.
#[skip_serializing_none]
#[derive(Serialize)]
pub struct Changes {
    against: String,
    sha256: Option<Change<String>>,
    levels: Option<Change<Levels>>,
    steps: Option<Change<Steps>>,
    hits: BTreeMap<String, Change<usize>>,
    /// Each `added`, `removed` or `edited`.
    rules: BTreeMap<String, &'static str>,
    files: BTreeMap<String, &'static str>,
}

/// The date in an archive's name is that of its newest recording, so it changes with the runs.
fn last_written(out: &Path, name: &str) -> Option<PathBuf> {
    let archives = out.read_dir().ok()?.filter_map(|entry| {
        let folder = entry.ok()?.path();
        let is_ours = model::name_in(folder.file_name()?.to_str()?) == Some(name);
        let written = folder.join(RECORD).metadata().ok()?.modified().ok()?;
        is_ours.then_some((written, folder))
    });
    Some(archives.max()?.1)
}

impl Changes {
    /// Call it before `files` are written, which may replace the earlier archive.
    pub fn find(out: &Path, model: &Model, files: &Files) -> Option<Self> {
        Self::new(&last_written(out, &model.name)?, model, files)
    }

    fn new(folder: &Path, model: &Model, files: &Files) -> Option<Self> {
        let old: Record = serde_json::from_slice(&fs_err::read(folder.join(RECORD)).ok()?).ok()?;
        let new: Record = serde_json::from_slice(files.get(RECORD)?).ok()?;
        let old_sums = fs_err::read_to_string(folder.join(SUMS)).ok()?;
        let files = differences(inputs(&old_sums), inputs(str::from_utf8(files.get(SUMS)?).ok()?));
        let by_name = |rules: &[Rule]| rules.iter().map(|r| (r.name.clone(), r.hits)).collect();
        let hits = differences(by_name(&old.rules), by_name(&new.rules));

        // A file may hold several rules, and an old model need not load any more.
        let old_model = Model::from_folder(&folder.join("model"), &model.name).ok();
        let codes = |model: Option<&Model>, rules: &[Rule]| {
            let code = |name: &str| Some(model?.rule(name)?.code.clone());
            (rules.iter().map(|rule| (rule.name.clone(), code(&rule.name)))).collect()
        };
        let rules = differences(
            codes(old_model.as_ref(), &old.rules),
            codes(old_model.as_ref().and(Some(model)), &new.rules),
        );
        Some(Self {
            against: folder.display().to_string(),
            sha256: Change::between(Some(old.sha256), Some(new.sha256)),
            levels: Change::between(Some(old.levels), Some(new.levels)),
            steps: Change::between(Some(old.steps), Some(new.steps)),
            hits,
            rules: kinds(rules),
            files: kinds(files),
        })
    }
}

impl<T: PartialEq> Change<T> {
    fn between(before: Option<T>, after: Option<T>) -> Option<Self> {
        (before != after).then_some(Self { before, after })
    }

    fn shown(&self, show: impl Fn(&T) -> String) -> Option<String> {
        let (before, after) = (self.before.as_ref()?, self.after.as_ref()?);
        Some(format!("{} → {}", show(before), show(after)))
    }
}

/// The digests of the model's files and of the runs.
fn inputs(sums: &str) -> BTreeMap<String, &str> {
    let listed = sums.lines().filter_map(|line| line.split_once("  "));
    listed
        .filter(|(_, path)| path.starts_with("model/") || path.starts_with("runs/"))
        .map(|(digest, path)| (path.to_owned(), digest))
        .collect()
}

fn differences<T: PartialEq>(
    mut old: BTreeMap<String, T>,
    mut new: BTreeMap<String, T>,
) -> BTreeMap<String, Change<T>> {
    let names = BTreeSet::from_iter(old.keys().chain(new.keys()).cloned());
    let change = |name: String| {
        Change::between(old.remove(&name), new.remove(&name)).map(|change| (name, change))
    };
    names.into_iter().filter_map(change).collect()
}

fn kinds<T>(changes: BTreeMap<String, Change<T>>) -> BTreeMap<String, &'static str> {
    let kind = |(name, change): (String, Change<T>)| match (change.before, change.after) {
        (None, _) => (name, "added"),
        (_, None) => (name, "removed"),
        _ => (name, "edited"),
    };
    changes.into_iter().map(kind).collect()
}

impl Display for Changes {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(seal) = &self.sha256 else {
            return writeln!(out, "\nThe seal is that of {}.", self.against);
        };
        let lines = |lines: Vec<String>| (!lines.is_empty()).then(|| lines.join("\n"));
        let named = |(name, kind): (&String, &&str)| format!("{name} {kind}");
        let hits = self.hits.iter().filter_map(|(name, change)| {
            Some(format!("{name} {}", change.shown(usize::to_string)?))
        });
        let mut files = Vec::from_iter(self.files.iter().take(MOST_FILES).map(named));
        if self.files.len() > MOST_FILES {
            files.push(format!("and {} more", self.files.len() - MOST_FILES));
        }
        let levels = self.levels.as_ref();
        let steps = self.steps.as_ref();
        let rows = rows([
            ("rules", lines(self.rules.iter().map(named).collect())),
            ("rule hits", lines(hits.collect())),
            ("levels", levels.and_then(|change| change.shown(Levels::to_string))),
            ("steps", steps.and_then(|change| change.shown(Steps::to_string))),
            ("files", lines(files)),
            ("sha256", seal.shown(|seal| seal.chars().take(12).collect())),
        ]);
        write!(out, "\nChanges since {}:\n{rows}", self.against)
    }
}
