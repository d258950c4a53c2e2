//! The readings of one run: a JSON line for each screen, tied to it by its line and digest.

use std::fs::Permissions;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::screens::screens;
use super::{Reading, Readings};
use crate::recording::{Recording, Run};

const SUFFIX: &str = ".readings.jsonl";
/// A whole screen, pixel by pixel, takes 13 kB.
const LONGEST_LINE: usize = 256 << 10;
pub const LARGEST_FILE: usize = 256 << 20;

pub fn is_readings_file(path: &Path) -> bool {
    let name = path.as_os_str().as_encoded_bytes();
    name.ends_with(SUFFIX.as_bytes())
}

/// The readings of `win.jsonl.gz` are `win.readings.jsonl`.
pub fn name_beside(run: &str) -> String {
    let plain = run.strip_suffix(".gz").unwrap_or(run);
    format!("{}{SUFFIX}", plain.strip_suffix(".jsonl").unwrap_or(plain))
}

pub fn path_beside(run: &Run) -> PathBuf {
    let name = run.path.file_name().unwrap_or_default().to_string_lossy();
    run.path.with_file_name(name_beside(&name))
}

/// Reads the file beside a run.
pub fn load(run: &Run) -> Result<Readings> {
    let path = path_beside(run);
    let name = path.display().to_string();
    let advice = "`check --parse` runs the model's parser and writes this file";
    ensure!(
        path.is_file(),
        "{name} is missing, so {} has no readings\n{advice}",
        run.name
    );
    ensure!(
        fs_err::metadata(&path)?.len() <= LARGEST_FILE as u64,
        "{name} is larger than {} MB; split the recording",
        LARGEST_FILE >> 20
    );
    let text = String::from_utf8(fs_err::read(&path)?)
        .with_context(|| format!("{name} must be saved as UTF-8"))?;
    read(&name, &text, &run.recording).map_err(|error| anyhow!("{error}\n{advice}"))
}

#[derive(Deserialize)]
struct Line<'a> {
    line: usize,
    digest: String,
    #[serde(borrow)]
    reading: &'a RawValue,
}

/// Returns the reading of each screen of the recording. Errors start with `name`.
pub fn read(name: &str, text: &str, recording: &Recording) -> Result<Readings> {
    let text = text.trim_start_matches('\u{feff}');
    let mut lines = (text.lines().zip(1..)).filter(|(text, _)| !text.trim().is_empty());
    let mut readings = Vec::new();
    for screen in screens(recording) {
        let Some((text, line)) = lines.next() else {
            bail!(
                "{name}: too few lines: {} readings for {} screens; the first without one is on \
                 line {} of the recording",
                readings.len(),
                screens(recording).count(),
                screen.line
            );
        };
        ensure!(
            text.len() <= LONGEST_LINE,
            "{name}:{line}: longer than {LONGEST_LINE} bytes"
        );
        let found: Line = serde_json::from_str(text).map_err(|error| {
            let cause = error.to_string().replace(" at line 1 ", " at ");
            anyhow!("{name}:{line}: not an object with `line`, `digest` and `reading`: {cause}")
        })?;
        ensure!(
            (found.line, &found.digest) == (screen.line, &screen.digest),
            "{name}:{line}: stale reading: it is of line {} with digest {:?}, but the recording's \
             next screen is on line {} with digest {:?}",
            found.line,
            found.digest,
            screen.line,
            screen.digest
        );
        let json = found.reading.get().to_owned();
        readings.push(Reading { line, json });
    }
    if let Some((_, line)) = lines.next() {
        let count = readings.len();
        bail!("{name}:{line}: too many lines: the recording has only {count} screens");
    }
    Ok(Readings {
        name: name.to_owned(),
        all: readings,
    })
}

/// The text that `read` takes back to these readings.
pub fn write(readings: &Readings, recording: &Recording) -> String {
    let lines = screens(recording)
        .zip(&readings.all)
        .map(|(screen, Reading { json, .. })| {
            let (line, digest) = (screen.line, screen.digest);
            format!("{{\"line\":{line},\"digest\":\"{digest}\",\"reading\":{json}}}\n")
        });
    lines.collect()
}

impl Readings {
    /// Replaces the file beside the run in one move. An equal one stays, so `--watch` comes to rest.
    pub fn save(&self, run: &Run) -> Result<()> {
        let (path, text) = (path_beside(run), write(self, &run.recording));
        if fs_err::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        let mut aside = tempfile::Builder::new()
            .permissions(Permissions::from_mode(0o666))
            .tempfile_in(path.parent().unwrap_or(&path))?;
        aside.write_all(text.as_bytes())?;
        aside.persist(&path)?;
        Ok(())
    }
}
