//! The most that one file may hold. `docs/recordings.md` sets them beside what real files reach.

pub const LINE_BYTES: u64 = 64 << 20;
pub const UNPACKED_BYTES: u64 = 4 << 30;
pub const LINES: usize = 1_000_000;
pub const STEPS: usize = 100_000;
/// For a list of actions that is no recording.
pub const LIST_BYTES: usize = 16 << 20;
pub const NESTING: usize = 128;
pub const GAMES: usize = 1_000;
/// Further warnings are only counted.
pub const WARNINGS: usize = 20;
