//! Turns a model of an ARC-AGI-3 game and recordings of real play into a sealed Lean 4 proof.
//!
//! The stages, in order: `recording` and `model` read the inputs, `plan` cuts the play into parts,
//! `replay` runs the model on them, `seal` writes `Game.lean`, `audit` puts it through the kernel
//! and `archive` saves it. `prove` leads a model through them, and `toolchain` runs Lean.

pub mod archive;
pub mod audit;
mod cli;
pub mod counterexample;
pub mod digest;
pub mod model;
pub mod page;
pub mod parallel;
pub mod picture;
pub mod plan;
pub mod progress;
pub mod prove;
pub mod readings;
pub mod recording;
pub mod replay;
pub mod report;
pub mod scaffold;
pub mod seal;
pub mod solve;
pub mod stop;
pub mod toolchain;
pub mod verify;

pub use cli::run;
