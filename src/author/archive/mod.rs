//! Saves an archive as a folder and as a zip, in place of nothing but an earlier one.

mod earlier;
mod kept;
pub mod out;
mod place;
mod turn;
mod zip;

use serde::Deserialize;

pub use self::zip::Zip;
pub use earlier::unlisted_digests;
pub use kept::Kept;
pub use place::Place;
pub use turn::Turn;

/// The record of our check and the page. Neither is evidence, so `SHA256SUMS` lists neither.
pub const RECORD: &str = "check.json";
pub const PAGE: &str = "index.html";
/// Nor does it list this, since many ways of copying a folder leave hidden files behind.
pub const ATTRIBUTES: &str = ".gitattributes";
pub const ATTRIBUTES_TEXT: &str =
    "# The seal covers bytes, so git must not convert line endings.\n* -text\n";

/// How far a build goes: the verdict that its archive has, if it is written at all.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Aim {
    Proved,
    Replayed,
}
