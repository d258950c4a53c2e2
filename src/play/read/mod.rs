//! Reads recordings of real play and cuts them into attempts.
//!
//! `lines` unpacks a file, `grids` lifts the screens out of a line, and `entry` reads the rest of
//! it. `survey` makes the one pass over a file, feeding `tally`, `attempts` and `scenes`.
//! `judge` says whether the file can serve. `gather` and `inspect` do that for each file that `walk` finds.
//! `list` reads actions to play, from a recording or from a list of them.

mod attempts;
mod damage;
mod dialect;
mod entry;
mod gather;
mod grids;
mod inspect;
mod judge;
mod limits;
mod lines;
pub mod list;
mod scenes;
mod survey;
mod tally;
#[cfg(test)]
mod tests;
mod walk;

use super::footage::{Footage, Lines};
use super::{Action, Attempt, Frame, Outcome, Recording, Step};
pub use gather::{Run, gather, other_version};
pub use inspect::inspect;
pub use walk::as_lines;

/// Reads a recording in any dialect, plain or gzipped. Errors and warnings start with `name`.
pub fn read(name: &str, input: impl std::io::Read) -> anyhow::Result<Recording> {
    survey::Survey::of(name, input).into_recording()
}

/// As `read`, and in the same pass the footage to look at, with every grid of the `animated` lines.
pub fn film(
    name: &str,
    input: impl std::io::Read,
    animated: Lines,
) -> anyhow::Result<(Recording, Footage)> {
    let mut survey = survey::Survey::with(name, input, Some(scenes::Filming::new(animated)));
    let footage = survey.filming.take().unwrap_or_default().footage;
    let recording = survey.into_recording()?;
    let mut warnings = recording.warnings.clone();
    // Nothing is compared here, so nothing is uncovered.
    for warning in warnings.iter_mut().filter(|warning| warning.contains("uncovered")) {
        warning.truncate(warning.rfind(", so ").max(warning.rfind("; ")).unwrap_or(warning.len()));
    }
    Ok((recording, Footage { name: name.to_owned(), warnings, ..footage }))
}
