//! The readings of one run: a JSON line for each screen, tied to it by its line and digest.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use serde::Deserialize;
use serde_json::value::RawValue;

use crate::author::save;
use crate::base::Stop;
use crate::base::{Result, bail, ensure};
use crate::format::v1::runs::{reading_openings, readings_beside};
use crate::play::{Recording, Run, is_zip};

/// A whole screen, pixel by pixel, takes 13 kB.
const LONGEST_LINE: usize = 256 << 10;
pub const LARGEST_FILE: usize = 256 << 20;

/// The readings of one run, in the order of its screens.
#[derive(Default)]
pub struct Readings {
    /// As messages name it.
    pub file: String,
    /// The line of each, from 1.
    pub lines: Vec<usize>,
    /// As the parser wrote them, since their numbers may be of any size.
    pub json: Vec<String>,
}

pub fn path_beside(run: &Run) -> PathBuf {
    // A folder of attempts may be named as `.`.
    let whole = run.path.file_name().map_or_else(|| run.path.canonicalize().ok(), |_| None);
    let path = whole.as_ref().unwrap_or(&run.path);
    path.with_file_name(readings_beside(&path.file_name().unwrap_or_default().to_string_lossy()))
}

/// Reads the file beside a run.
pub fn load(run: &Run) -> Result<Readings> {
    let path = path_beside(run);
    let name = path.display().to_string();
    let advice = "`check --parse` runs the model's parser and writes this file";
    ensure!(
        !run.path.ancestors().any(is_zip),
        "{} is in a zip, where no readings are kept; unpack it",
        run.path.display()
    );
    ensure!(path.is_file(), "{name} is missing, so {} has no readings\n{advice}", run.name);
    ensure!(
        fs_err::metadata(&path)?.len() <= LARGEST_FILE as u64,
        "{name} is larger than {} MB; split the recording",
        LARGEST_FILE >> 20
    );
    let text = String::from_utf8(fs_err::read(&path)?)
        .with_context(|| format!("{name} must be saved as UTF-8"))?;
    read(&name, &text, &run.recording)
        .map_err(|stop| Stop::Invalid(format!("{}\n{advice}", stop.message())))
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
    let mut readings = Readings { file: name.to_owned(), ..Readings::default() };
    for (recorded_at, frame) in recording.screens() {
        let Some((text, line)) = lines.next() else {
            bail!(
                "{name}: too few lines: {} readings for {} screens; the first without one is on \
                 line {} of the recording",
                readings.json.len(),
                recording.screens().count(),
                recorded_at
            );
        };
        ensure!(text.len() <= LONGEST_LINE, "{name}:{line}: longer than {LONGEST_LINE} bytes");
        let found: Line = serde_json::from_str(text).map_err(|error| {
            let cause = error.to_string().replace(" at line 1 ", " at ");
            anyhow!("{name}:{line}: not an object with `line`, `digest` and `reading`: {cause}")
        })?;
        ensure!(
            (found.line, &found.digest) == (recorded_at, &frame.digest()),
            "{name}:{line}: stale reading: it is of line {} with digest {:?}, but the recording's \
             next screen is on line {} with digest {:?}",
            found.line,
            found.digest,
            recorded_at,
            frame.digest()
        );
        readings.json.push(found.reading.get().to_owned());
        readings.lines.push(line);
    }
    if let Some((_, line)) = lines.next() {
        let count = readings.json.len();
        bail!("{name}:{line}: too many lines: the recording has only {count} screens");
    }
    Ok(readings)
}

/// The text that `read` takes back to these readings.
pub fn text(readings: &[String], recording: &Recording) -> String {
    let lines = reading_openings(recording).zip(readings);
    lines.map(|(opening, json)| format!("{opening}{json}}}\n")).collect()
}

impl Readings {
    /// Replaces the file beside the run in one move. An equal one stays, so `--watch` comes to rest.
    pub fn save(&self, run: &Run) -> Result<()> {
        let (path, text) = (path_beside(run), text(&self.json, &run.recording));
        if fs_err::read(&path).is_ok_and(|old| old == text.as_bytes()) {
            return Ok(());
        }
        Ok(save::whole(&path, text)?)
    }
}
