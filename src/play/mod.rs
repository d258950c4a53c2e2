//! Recorded play: what it is, and how it is read from the files that people have.

pub mod pixels;
mod read;
mod record;
mod screens;

pub use read::{Run, as_lines, gather, inspect, other_version, read};
pub use record::{Action, Attempt, Frame, Outcome, Recording, Step};
pub use screens::write_screens;
