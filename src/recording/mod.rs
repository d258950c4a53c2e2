//! Reads recordings of real play and cuts them into attempts.

mod frame;
mod play;

pub use frame::Frame;
pub use play::{Action, Attempt, Outcome, Recording, Step};
