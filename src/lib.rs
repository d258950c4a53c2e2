//! Turns a model of an ARC-AGI-3 game and recordings of real play into a sealed Lean 4 proof.

pub mod audit;
pub mod digest;
pub mod model;
pub mod picture;
pub mod progress;
pub mod recording;
pub mod scaffold;
pub mod stop;
pub mod toolchain;
