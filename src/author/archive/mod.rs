//! Saves an archive as a folder and as a zip, in place of nothing but an earlier one.

mod place;
mod zip;

use serde::Deserialize;

pub use self::zip::Zip;
pub use place::Place;

/// The record of our check and the page. Neither is evidence, so `SHA256SUMS` lists neither.
pub const RECORD: &str = "check.json";
pub const PAGE: &str = "index.html";

/// How far a build goes: the verdict that its archive has, if it is written at all.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Proved,
    Replayed,
}
