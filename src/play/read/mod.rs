//! Reads recordings of real play and cuts them into attempts.
//!
//! `files` finds what a user names, and `scan` makes the one pass over each file: `lines` unpacks it,
//! `grids` lifts the screens out of a line, and `entry` or `flat` reads the rest. `survey` takes the
//! result, feeding `tally`, `attempts` and `scenes`, and `judge` says whether the file can serve.
//! `gather` and `inspect` do that for many files. `list` reads actions to play.

mod attempts;
mod damage;
mod dialect;
mod entry;
mod files;
mod flat;
mod gather;
mod grids;
mod hex;
mod inspect;
mod items;
mod judge;
mod limits;
mod lines;
pub mod list;
mod scan;
mod scenes;
mod survey;
mod tally;
#[cfg(test)]
mod tests;
mod unopened;

use std::path::Path;

use super::footage::{Footage, Lines};
use super::{Action, Attempt, Frame, Outcome, Recording, Step};
pub use files::{Skip, as_lines, is_archive, is_shelved, is_zip, listed};
pub use gather::{Run, gather, gather_one, other_version};
pub use inspect::inspect;
pub use unopened::Unopened;

/// Reads one recording in any dialect: a file, or a folder or zip that holds no other.
pub fn read(path: &Path) -> anyhow::Result<Recording> {
    files::only(path, None)?.survey.into_recording()
}

/// As `read`, and in the same pass the footage to look at, with every grid of the `animated` lines.
pub fn film(path: &Path, animated: Lines) -> anyhow::Result<(Recording, Footage)> {
    let mut survey = files::only(path, Some(animated))?.survey;
    let name = survey.name.clone();
    let footage = survey.filming.take().unwrap_or_default().footage;
    let recording = survey.into_recording()?;
    let mut warnings = recording.warnings.clone();
    // Nothing is compared here, so nothing is uncovered.
    for warning in warnings.iter_mut().filter(|warning| warning.contains("uncovered")) {
        warning.truncate(warning.rfind(", so ").max(warning.rfind("; ")).unwrap_or(warning.len()));
    }
    Ok((recording, Footage { name, warnings, ..footage }))
}
