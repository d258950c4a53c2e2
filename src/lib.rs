//! Turns a model of an ARC-AGI-3 game and recordings of real play into a sealed Lean 4 proof.
//!
//! The interface is the command line, which [`run`] offers to Rust programs. `docs/development.md`
//! lists the layers, each of which imports only from earlier ones.

mod author;
mod base;
mod cli;
mod format;
mod game;
mod lean;
mod model;
mod play;
mod show;
mod verify;

pub use cli::run;
