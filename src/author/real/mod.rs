//! Evidence from the real game.
//!
//! `paired` plays a list in the game and a model together. For `verify`, `rerun` repeats an archive's
//! attempts, and `fresh` makes new ones. `recorded` writes real play, and finds its counterexamples.

pub mod chance;
pub mod fresh;
pub mod paired;
pub mod recorded;
pub mod rerun;
mod trodden;

pub use trodden::{Trodden, beginnings};
