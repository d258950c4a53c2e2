//! All that ends work without a result: limits, signals, no sandbox and Lean's errors. It also trims the cache.
//!
//! Nothing here can pass a proof, so it is no part of the trusted core.

mod budget;
mod exhausted;
pub mod interrupt;
mod messages;
pub(super) mod no_sandbox;
mod tether;
pub(super) mod trim;
pub(super) mod usage;

pub(super) use budget::require_disk_space;
pub use budget::{Budget, Limits};
pub(super) use exhausted::{Exhausted, was_killed};
pub use messages::{Message, place};
pub(super) use tether::Family;
pub use tether::{ASIDE, Scratch};
