//! Puts an archive on disk whole, in place of nothing but an earlier archive of ours.

use std::path::{Path, PathBuf};

use anyhow::Context;
use rustix::fs::{Access, CWD, RenameFlags, access, renameat_with};
use walkdir::WalkDir;

use super::earlier::{Earlier, Rebuild, Record};
use super::{Aim, RECORD, Turn, Zip, out};
use crate::author::runs::Runs;
use crate::base::{Result, bail};
use crate::format::{Files, SUMS};
use crate::lean::{Budget, Scratch, interrupt};
use crate::model::{Model, builtin};

/// Where an archive goes.
pub struct Place {
    out: PathBuf,
    pub folder: PathBuf,
    pub zip: Option<Zip>,
    verdict: Aim,
    /// The folder of the model, unless it is built in.
    source: Option<PathBuf>,
}

/// An archive and its zip that are written, and not yet in their place.
pub struct Aside {
    scratch: Scratch,
    pub zip_bytes: usize,
}

impl Place {
    pub fn new(out: &Path, model: &Model, runs: &Runs, verdict: Aim) -> Result<Self> {
        let date = runs.date().unwrap_or(jiff::civil::date(1970, 1, 1));
        let name = format!("{}-{}", model.name, date.strftime("%Y%m%d"));
        out::check(out, &name)?;
        let source = (!model.is_builtin()).then(|| model.folder.clone());
        Ok(Self { out: out.to_owned(), folder: out.join(name), zip: None, verdict, source })
    }

    /// Fails at once if an archive of these inputs could not go there, rather than after the proof.
    pub fn check(&self, inputs: &Files, budget: &Budget) -> Result<()> {
        match self.out.exists() {
            true => self.check_replaceable(inputs, &Turn::to_look(&self.out, budget)?),
            false => Ok(()),
        }
    }

    /// Does the slow part of the writing, which needs no turn.
    pub fn write_aside(&self, files: &Files) -> Result<Aside> {
        fs_err::create_dir_all(&self.out)?;
        // No path may lead through the working folder, which can lie in the archive that is replaced.
        let scratch = Scratch::inside(&fs_err::canonicalize(&self.out)?)?;
        let mut aside = Aside { scratch, zip_bytes: 0 };
        let all = files.iter().map(|(path, bytes)| (path.clone(), &bytes[..]));
        builtin::unpack(all, &aside.folder())?;
        if let Some(zip) = &self.zip {
            let bytes = zip.pack(files)?;
            aside.zip_bytes = bytes.len();
            fs_err::write(aside.zip(), bytes)?;
        }
        Ok(aside)
    }

    /// Moves neither the folder nor the zip, unless both may be replaced.
    pub fn replace(&self, aside: &Aside, files: &Files, turn: &Turn) -> Result<()> {
        self.check_replaceable(files, turn)?;
        interrupt::check()?;
        let here = std::env::current_dir();
        self.swap(aside)?;
        // A build that runs inside the earlier archive has just been moved away with it.
        let _ = here.and_then(std::env::set_current_dir);
        if let Some(zip) = &self.zip {
            fs_err::rename(aside.zip(), &zip.path)?;
        }
        Ok(())
    }

    fn swap(&self, aside: &Aside) -> Result<()> {
        let folder = fs_err::canonicalize(&self.out)?.join(self.folder.strip_prefix(&self.out)?);
        let new = aside.folder();
        if !folder.exists() {
            return Ok(fs_err::rename(&new, &folder)?);
        } else if renameat_with(CWD, &new, CWD, &folder, RenameFlags::EXCHANGE).is_ok() {
            return Ok(());
        }
        // NFS cannot exchange. A kill removes `aside`, so the earlier archive waits outside it.
        let old = aside.scratch.path().with_extension("old");
        fs_err::rename(&folder, &old)?;
        let moved = fs_err::rename(&new, &folder);
        fs_err::rename(&old, if moved.is_ok() { &new } else { &folder })
            .with_context(|| format!("the earlier archive is in {}", old.display()))?;
        Ok(moved?)
    }

    fn check_replaceable(&self, files: &Files, _: &Turn) -> Result<()> {
        let rebuild = Rebuild { verdict: self.verdict, files, source: self.source.as_deref() };
        self.check_folder(&rebuild)?;
        self.zip.iter().try_for_each(|zip| zip.check_replaceable(&rebuild))
    }

    fn check_folder(&self, rebuild: &Rebuild) -> Result<()> {
        let (folder, shown) = (&self.folder, self.folder.display());
        if folder.symlink_metadata().is_err()
            || folder.read_dir().is_ok_and(|mut all| all.next().is_none())
        {
            return Ok(());
        }
        let text = |name| {
            let path = Some(folder.join(name)).filter(|path| path.is_file());
            fs_err::read_to_string(path?).ok()
        };
        let record = text(RECORD).and_then(|text| serde_json::from_str::<Record>(&text).ok());
        let (Some(record), Some(sums)) = (record, text(SUMS)) else {
            bail!(
                "{shown} is not an archive of gen-lean, so it stays; move it, or choose another --out"
            );
        };
        let earlier = Earlier::new(folder, &record, &sums, rebuild)?;
        access(folder, Access::WRITE_OK).with_context(|| format!("cannot replace {shown}"))?;
        for entry in WalkDir::new(folder).sort_by_file_name().min_depth(1) {
            let entry = entry?;
            let (whole, path) = (entry.path(), entry.path().strip_prefix(folder)?);
            if !whole.is_dir() {
                let content = whole.is_file().then(|| fs_err::File::open(whole)).transpose()?;
                earlier.require_no_loss(
                    &path.to_string_lossy(),
                    &whole.to_string_lossy(),
                    content,
                )?;
            }
        }
        Ok(())
    }
}

impl Aside {
    fn folder(&self) -> PathBuf {
        self.scratch.path().join("new")
    }

    fn zip(&self) -> PathBuf {
        self.scratch.path().join("zip")
    }
}
