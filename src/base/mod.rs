//! What every layer uses.

pub mod digest;
pub mod parallel;
mod stop;

pub use stop::{Result, Stop};
pub(crate) use stop::{bail, ensure, reject, unchecked};

/// Opens the name of each temporary folder that stands among a user's files.
pub const ASIDE: &str = ".gen-lean-";
