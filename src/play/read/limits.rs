//! The most that one file may hold. `docs/recordings.md` sets them beside what real files reach.

use anyhow::{Result, ensure};

pub const LINE_BYTES: u64 = 64 << 20;
pub const UNPACKED_BYTES: u64 = 4 << 30;
/// For all the files of a zip together.
pub const ZIP_BYTES: u64 = 64 << 30;
/// For a screen or a step's metadata in an attempt's folder.
pub const STEP_FILE_BYTES: u64 = 1 << 20;
pub const LINES: usize = 1_000_000;
pub const STEPS: usize = 100_000;
/// For a list of actions that is no recording.
pub const LIST_BYTES: usize = 16 << 20;
pub const NESTING: usize = 128;
pub const GAMES: usize = 1_000;
/// Further warnings are only counted.
pub const WARNINGS: usize = 20;

pub fn check_steps(steps: usize) -> Result<()> {
    ensure!(
        steps <= STEPS,
        "the file has more than the limit of {STEPS} steps; split it into its plays"
    );
    Ok(())
}
