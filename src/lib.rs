//! Turns a model of an ARC-AGI-3 game and recordings of real play into a sealed Lean 4 proof.
//!
//! The interface is the command line, which [`run`] offers to Rust programs.

// The stages, in order: `recording` and `model` read the inputs, `plan` cuts the play into parts,
// `replay` runs the model on them, `seal` writes `Game.lean`, `audit` puts it through the kernel
// and `archive` saves it. `prove` leads a model through them, and `toolchain` runs Lean.

mod archive;
mod audit;
mod cli;
mod counterexample;
mod digest;
mod model;
mod page;
mod parallel;
mod picture;
mod plan;
mod progress;
mod prove;
mod readings;
mod recording;
mod replay;
mod report;
mod scaffold;
mod seal;
mod solve;
mod stop;
mod toolchain;
mod verify;

pub use cli::run;
