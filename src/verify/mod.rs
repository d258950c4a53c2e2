//! The one judge. Start at `judge`; `docs/trust.md` says what a pass guarantees.

mod auditor;
mod claims;
pub mod download;
mod findings;
pub mod foreign;
mod judge;
pub mod modules;
pub mod real;
mod shares;
#[cfg(test)]
mod tests;
pub mod unpack;
mod written;

pub use auditor::{Auditor, Request};
pub use claims::{Claims, Play};
pub use findings::{Refusal, Theorem};
pub use judge::{Fault, Proved, Question, judge};
pub use written::{Counts, WrittenAction};
