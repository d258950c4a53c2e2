//! What every layer uses.

pub mod digest;
pub mod parallel;
mod stop;

pub use stop::{Result, Stop};
pub(crate) use stop::{bail, ensure, reject, unchecked};
