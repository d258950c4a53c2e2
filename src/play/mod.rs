//! Recorded play: what it is, and how it is read from the files that people have.

pub mod footage;
pub mod observe;
pub mod pixels;
mod read;
mod record;
mod screens;
pub mod words;

pub use read::{
    Run, Skip, Unopened, as_lines, film, gather, gather_one, inspect, is_archive, is_shelved,
    is_zip, list, listed, other_version, read,
};
pub use record::{Action, Attempt, Frame, Outcome, Recording, Step};
pub use screens::write_screens;

impl Attempt {
    pub fn actions(&self) -> Vec<Action> {
        self.steps.iter().map(|step| step.action).collect()
    }

    pub fn last_line(&self) -> usize {
        self.steps.last().map_or(self.line, |step| step.line)
    }

    /// How it ends. One that was left has `GoesOn`.
    pub fn outcome(&self) -> Outcome {
        self.steps.last().map_or(Outcome::GoesOn, |step| step.outcome)
    }
}

impl Outcome {
    /// As a model's result names it.
    pub fn word(self) -> &'static str {
        match self {
            Self::GoesOn => "ok",
            Self::Won => "won",
            Self::Lost => "lost",
        }
    }
}

/// As the engine names it: `ACTION1` or `ACTION6 12,30`.
impl std::fmt::Display for Action {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "ACTION{}", self.number())?;
        match self {
            Self::Click { x, y } => write!(f, " {x},{y}"),
            _ => Ok(()),
        }
    }
}
