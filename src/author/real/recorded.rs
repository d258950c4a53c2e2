//! Real play as files, and the counterexamples that `check` would find in them.

use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::author::counterexample::Failure;
use crate::author::prove::Prover;
use crate::author::runs::{Parsing, Runs};
use crate::author::save;
use crate::base::{Result, bail, ensure};
use crate::format::SEALED;
use crate::format::v1::normal;
use crate::lean::Lean;
use crate::model::Model;
use crate::play::Recording;

/// How each of our lines goes on after its date. The toolkit's own have the time of day.
const MIDNIGHT: &str = "T00:00:00+00:00\",\"data\":";

/// Writes the settled screens alone, as an archive keeps them, gzipped if the name says so.
pub fn write(path: &Path, recording: &Recording) -> Result<()> {
    let lines = normal::write(recording);
    let bytes = if path.extension() == Some("gz".as_ref()) {
        save::gzipped(lines)?
    } else {
        String::from_iter(lines).into()
    };
    Ok(save::whole(path, bytes).with_context(|| format!("cannot write {}", path.display()))?)
}

/// A file that is added to an archive or replaced there would break its seal.
pub fn refuse_archives(path: &Path) -> Result<()> {
    let absolute = std::path::absolute(path)?;
    let there = absolute.ancestors().find_map(|part| part.canonicalize().ok()).unwrap_or_default();
    match there.ancestors().find(|folder| folder.join(SEALED).exists()) {
        Some(archive) => bail!(
            "{} is inside the archive {}; choose another place",
            path.display(),
            archive.display()
        ),
        None => Ok(()),
    }
}

/// Fails unless `path` is free, or holds what `write` wrote.
pub fn check_place(path: &Path) -> Result<()> {
    let shown = path.display();
    ensure!(save::folder_of(path).is_dir(), "--out {shown} is in a folder that does not exist");
    refuse_archives(path)?;
    let Ok(old) = path.symlink_metadata() else { return Ok(()) };
    ensure!(old.is_file(), "--out {shown} is not a regular file");
    let (mut file, mut start) = (BufReader::new(fs_err::File::open(path)?), String::new());
    let read = match file.fill_buf()?.starts_with(&[0x1f, 0x8b]) {
        true => flate2::read::GzDecoder::new(file).take(64).read_to_string(&mut start),
        false => file.take(64).read_to_string(&mut start),
    };
    ensure!(
        old.len() == 0
            || read.is_ok() && start.starts_with(normal::OPENING) && start.contains(MIDNIGHT),
        "{shown} is not a recording that gen-lean wrote, so it stays; choose another --out"
    );
    Ok(())
}

/// A model with its own parser needs `parsing`, which leaves the readings beside each file.
pub fn counterexamples(
    lean: &Lean,
    model: &Model,
    files: &[PathBuf],
    parsing: Option<&Parsing>,
) -> Result<Vec<Failure>> {
    let runs = &Runs::alone(model, files, parsing, lean.budget())?;
    Ok(Prover { lean, model, runs }.replay()?.failures)
}
