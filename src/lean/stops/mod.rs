//! All that ends work without a result: limits, signals, no sandbox and Lean's errors. It also clears up:
//! processes, temporary folders and the cache.
//!
//! Nothing here can pass a proof, so it is no part of the trusted core.

mod budget;
mod exhausted;
mod family;
pub mod interrupt;
mod limited;
mod messages;
pub(super) mod no_sandbox;
mod scratch;
pub(super) mod trim;
pub(super) mod usage;
mod watcher;

pub(super) use budget::require_disk_space;
pub use budget::{Budget, Limits};
pub(super) use exhausted::{Exhausted, require_own_end, require_own_errors};
pub(super) use family::Family;
pub use limited::Limited;
pub use messages::{Message, place};
pub use scratch::Scratch;
