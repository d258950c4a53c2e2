//! What the sections share: folders, commands, and yardsticks that are measured only once.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;
use tempfile::TempDir;

use crate::measure::{Sample, median, once};

pub struct Bench {
    scratch: TempDir,
    lean: PathBuf,
    archives: HashMap<String, Archive>,
    plain: HashMap<PathBuf, Sample>,
}

#[derive(Clone)]
pub struct Archive {
    pub folder: PathBuf,
    pub steps: f64,
}

impl Archive {
    pub fn sealed(&self) -> PathBuf {
        self.folder.join("formal/Game.lean")
    }
}

impl Bench {
    pub fn new() -> Result<Self> {
        let scratch = TempDir::with_prefix("gen-lean-bench-")?;
        let found = once(&mut gen_lean(scratch.path(), &["setup"]))?.stdout;
        let (_, lean) = found.split_once(" is ready: ").context("no Lean")?;
        Ok(Self {
            lean: lean.trim_end().into(),
            scratch,
            archives: HashMap::new(),
            plain: HashMap::new(),
        })
    }

    /// A new empty folder, which lasts until the benchmark ends.
    pub fn folder(&self) -> Result<PathBuf> {
        Ok(TempDir::new_in(&self.scratch)?.keep())
    }

    /// A new folder, with an empty cache, in which `copy` is a copy of a model.
    pub fn copy_of(&self, game: &str) -> Result<PathBuf> {
        let folder = self.folder()?;
        once(&mut gen_lean(&folder, &["new", "copy", "--from", game]))?;
        Ok(folder)
    }

    /// Measures `gen-lean ARGS`, each time with an empty cache and in an empty folder.
    pub fn cold(&self, args: &[&str]) -> Result<Sample> {
        median(|| Ok(gen_lean(&self.folder()?, args)))
    }

    /// The built-in models that bear their game's name: one for each game.
    pub fn games(&self) -> Result<Vec<String>> {
        let listed = once(&mut gen_lean(self.scratch.path(), &["list", "--json"]))?;
        let listed: Value = serde_json::from_str(&listed.stdout)?;
        let games = listed["games"].as_array().context("no games")?;
        let names = games.iter().filter_map(|game| {
            let (id, _version) = game["game_id"].as_str()?.split_once('-')?;
            (game["name"] == id).then(|| id.to_owned())
        });
        Ok(names.collect())
    }

    pub fn archive(&mut self, game: &str) -> Result<Archive> {
        if !self.archives.contains_key(game) {
            let args = ["build", game, "--out", "archives", "--json"];
            let built = once(&mut gen_lean(self.scratch.path(), &args))?;
            let report: Value = serde_json::from_str(&built.stdout)?;
            let folder = report["archive"].as_str().context("no archive")?;
            let archive =
                Archive { folder: self.scratch.path().join(folder), steps: steps(&built)? };
            self.archives.insert(game.to_owned(), archive);
        }
        Ok(self.archives[game].clone())
    }

    /// `lean FILE`, with no flags, as a reader would run it.
    pub fn lean(&self, file: &Path) -> Command {
        let mut command = Command::new(&self.lean);
        command.arg(file);
        command
    }

    pub fn plain(&mut self, file: &Path) -> Result<Sample> {
        if !self.plain.contains_key(file) {
            let sample = median(|| Ok(self.lean(file)))?;
            self.plain.insert(file.to_owned(), sample);
        }
        Ok(self.plain[file].clone())
    }

    pub fn sealed(&mut self, game: &str) -> Result<Sample> {
        let archive = self.archive(game)?;
        self.plain(&archive.sealed())
    }

    pub fn empty(&mut self) -> Result<Sample> {
        let file = self.scratch.path().join("Empty.lean");
        fs_err::write(&file, "")?;
        self.plain(&file)
    }
}

/// `gen-lean ARGS`, run in `folder` and with its cache there.
pub fn gen_lean(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gen-lean"));
    command.args(args).current_dir(folder);
    command.env("XDG_CACHE_HOME", folder.join("cache"));
    command
}

/// The number of steps in a `--json` report.
pub fn steps(sample: &Sample) -> Result<f64> {
    let report: Value = serde_json::from_str(&sample.stdout)?;
    report["steps"]["total"].as_f64().context("no steps")
}

/// A path under `../shared`, which is no part of the repository.
pub fn shared(path: &str) -> Option<String> {
    let path = format!("{}/../shared/{path}", env!("CARGO_MANIFEST_DIR"));
    if !Path::new(&path).exists() {
        eprintln!("skipped: {path} is absent");
        return None;
    }
    Some(path)
}
