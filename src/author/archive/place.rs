//! Puts an archive on disk whole, in place of nothing but an earlier archive of ours.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Context;
use rustix::fs::{CWD, RenameFlags, renameat_with};
use serde::Deserialize;
use walkdir::WalkDir;

use super::{Aim, PAGE, RECORD};
use crate::author::runs::Runs;
use crate::base::{Result, bail, ensure};
use crate::format::{Files, SUMS};
use crate::lean::{Scratch, interrupt};
use crate::model::{self, Model, builtin};

/// Where an archive goes.
pub struct Place {
    pub out: PathBuf,
    pub folder: PathBuf,
    verdict: Aim,
}

#[derive(PartialEq, Deserialize)]
pub(super) struct Record {
    pub verdict: Aim,
    pub sha256: Option<String>,
}

impl Place {
    /// Fails at once if the archive could not go there, rather than after the proof.
    pub fn new(out: &Path, model: &Model, runs: &Runs, verdict: Aim) -> Result<Self> {
        ensure!(!out.is_file(), "--out {} is a file, not a folder", out.display());
        let nearest = out.ancestors().find(|folder| folder.symlink_metadata().is_ok());
        tempfile::tempfile_in(nearest.unwrap_or(Path::new(".")))
            .with_context(|| format!("cannot write to --out {}", out.display()))?;
        let date = runs.date().unwrap_or(jiff::civil::date(1970, 1, 1));
        let place = Self {
            out: out.to_owned(),
            folder: out.join(format!("{}-{}", model.name, date.strftime("%Y%m%d"))),
            verdict,
        };
        place.check_replaceable()?;
        Ok(place)
    }

    pub fn write(&self, files: &Files) -> Result<()> {
        fs_err::create_dir_all(&self.out)?;
        let aside = Scratch::inside(&self.out)?;
        let new = aside.path().join("new");
        builtin::unpack(files.iter().map(|(path, bytes)| (path.clone(), &bytes[..])), &new)?;

        // Two builds into one folder take turns.
        let out = fs_err::File::open(&self.out)?;
        out.file().lock()?;
        interrupt::check()?;
        self.check_replaceable()?;
        if !self.folder.exists() {
            return Ok(fs_err::rename(&new, &self.folder)?);
        } else if renameat_with(CWD, &new, CWD, &self.folder, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
        // NFS cannot exchange. A kill removes `aside`, so the earlier archive waits outside it.
        let old = aside.path().with_extension("old");
        fs_err::rename(&self.folder, &old)?;
        let moved = fs_err::rename(&new, &self.folder);
        fs_err::rename(&old, if moved.is_ok() { &new } else { &self.folder })
            .with_context(|| format!("the earlier archive is in {}", old.display()))?;
        Ok(moved?)
    }

    fn check_replaceable(&self) -> Result<()> {
        let (folder, shown) = (&self.folder, self.folder.display());
        if !folder.exists() || folder.read_dir().is_ok_and(|mut all| all.next().is_none()) {
            return Ok(());
        }
        let record = fs_err::read(folder.join(RECORD)).unwrap_or_default();
        let record = serde_json::from_slice::<Record>(&record);
        let (Ok(record), Ok(sums)) = (record, fs_err::read_to_string(folder.join(SUMS))) else {
            bail!(
                "{shown} is not an archive of gen-lean, so it stays; move it, or choose another --out"
            );
        };
        ensure!(
            self.verdict == Aim::Proved || record.verdict != Aim::Proved,
            "{shown} is a proved archive, which --no-check does not replace; choose another --out"
        );
        let listed = sums.lines().filter_map(|line| Some(line.split_once("  ")?.1));
        let ours: HashSet<&Path> = (listed.chain([SUMS, RECORD, PAGE, "lean/lake-manifest.json"]))
            .map(Path::new)
            .collect();
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let entry = entry?;
            let path = entry.path().strip_prefix(folder)?;
            ensure!(
                entry.path().is_dir() || ours.contains(path) || is_disposable(path),
                "{} is no part of the archive, and rebuilding would lose it; move it, or choose another --out",
                entry.path().display()
            );
        }
        Ok(())
    }
}

/// What tools leave behind. Other hidden files, such as `.git`, are somebody's work.
fn is_disposable(path: &Path) -> bool {
    let hidden = path.iter().any(|name| name.as_encoded_bytes().starts_with(b"."));
    path.starts_with("lean/.lake")
        || path.ends_with(".DS_Store")
        || !hidden && model::is_litter(path)
}
