//! Writes what a probe found as recordings, and finds the counterexamples in those.

use std::path::{Path, PathBuf};

use super::{Aim, Probed};
use crate::author::counterexample::Failure;
use crate::author::real::recorded;
use crate::author::runs::Parsing;
use crate::base::{Result, digest};
use crate::format::v1::normal;
use crate::lean::{Lean, Scratch};
use crate::model::Model;
use crate::play::{Attempt, Recording};

pub struct Keeper<'a> {
    pub lean: &'a Lean,
    pub model: &'a Model,
    pub parsing: Option<&'a Parsing<'a>>,
    pub folder: &'a Path,
}

impl Keeper<'_> {
    /// Returns each file once.
    pub fn write(&self, probed: &Probed) -> Result<Vec<PathBuf>> {
        let mut files = Vec::new();
        for (aim, level, recording) in &probed.found {
            let kind = match aim {
                Aim::Surprise(_) => "wrong",
                Aim::Rule(_) => "rule",
                Aim::Win(_) => "win",
                Aim::Loss => "loss",
            };
            files.push(write(self.folder, &format!("{kind}-level{}", level + 1), recording)?);
        }
        files.extend(probed.tour.as_ref().map(|it| write(self.folder, "tour", it)).transpose()?);
        // Readings are compared only now, so an attempt that fails on one is cut there, and not shrunk.
        let scratch = Scratch::new()?;
        let all = probed.all.iter().map(|recording| write(scratch.path(), "all", recording));
        for failure in self.counterexamples(&all.collect::<Result<Vec<_>>>()?)? {
            for recording in probed.all.iter().filter_map(|whole| attempt_of(whole, &failure)) {
                let kind = format!("wrong-level{}", failure.level);
                files.push(write(self.folder, &kind, &recording)?);
            }
        }
        files.sort();
        files.dedup();
        Ok(files)
    }

    pub fn counterexamples(&self, files: &[PathBuf]) -> Result<Vec<Failure>> {
        match files {
            [] => Ok(Vec::new()),
            _ => recorded::counterexamples(self.lean, self.model, files, self.parsing),
        }
    }
}

/// The file is named for its play, so that no probe replaces what another saved.
fn write(folder: &Path, kind: &str, recording: &Recording) -> Result<PathBuf> {
    let timeless = Recording { date: None, ..recording.clone() };
    let digest = digest::sha256(String::from_iter(normal::write(&timeless)).as_bytes());
    let path = folder.join(format!("{kind}-{digest:.8}.jsonl.gz"));
    fs_err::create_dir_all(folder)?;
    if !path.exists() {
        recorded::write(&path, recording)?;
    }
    Ok(path)
}

/// The attempt of a counterexample alone, up to its step.
fn attempt_of(whole: &Recording, failure: &Failure) -> Option<Recording> {
    let is_it = |attempt: &&Attempt| {
        let actions = attempt.steps.iter().map(|step| step.action.to_string());
        attempt.level + 1 == failure.level
            && actions.take(failure.actions.len()).eq(failure.actions.clone())
    };
    let mut attempt = whole.attempts.iter().find(is_it)?.clone();
    attempt.steps.truncate(failure.actions.len());
    Some(Recording { attempts: vec![attempt], ..whole.clone() })
}
