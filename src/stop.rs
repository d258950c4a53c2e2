//! The ways in which a command ends early. Any other error is bad input, and exits with 2.

#[derive(Debug, thiserror::Error)]
pub enum Stop {
    /// The model is wrong, or the archive is not what it says.
    #[error("{0}")]
    Rejected(String),
    /// No Lean, no sandbox, out of time or memory, or the kernel is stuck.
    #[error("{0}")]
    Unchecked(String),
    #[error("interrupted")]
    Interrupted,
}
