//! What a sealed archive is. This file holds what all formats share, and `v1` the rest of format 1.

pub mod sums;
pub mod v1;

use std::collections::BTreeMap;

use crate::base::{Result, ensure, reject};

/// An archive's contents by `/` path.
pub type Files = BTreeMap<String, Vec<u8>>;

pub const SEALED: &str = "formal/Game.lean";
pub const SUMS: &str = "SHA256SUMS";
/// Files and folders.
pub const MAX_ENTRIES: usize = 20_000;
pub const MAX_MB: u64 = 1024;

/// Whether a model draws its screens, or its author's parser reads them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Drawn,
    Parsed,
}

impl Kind {
    /// Where the claims are defined.
    pub fn namespace(self) -> &'static str {
        match self {
            Self::Drawn => "GenLean",
            Self::Parsed => "GenLean.Parsed",
        }
    }
}

pub enum Format {
    /// Another tool's file.
    Foreign,
    V1,
}

impl Format {
    /// Reads the first line of a sealed file. A format that this release lacks is an error.
    pub fn of(sealed: &[u8]) -> Result<Self> {
        let sealed = sealed.strip_prefix("\u{feff}".as_bytes()).unwrap_or(sealed);
        let Some(rest) = sealed.strip_prefix(b"-- gen-lean format ") else {
            return Ok(Self::Foreign);
        };
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        let Ok(format @ 1..) = String::from_utf8_lossy(&rest[..digits]).parse::<u64>() else {
            reject!("{SEALED}:1: the header has no format number");
        };
        let advice = "this release reads formats up to 1; upgrade gen-lean";
        ensure!(format == 1, "this archive has format {format}, and {advice}");
        Ok(Self::V1)
    }
}

/// What file managers, zip tools, git and `lake build` leave behind, which is no part of an archive.
pub fn is_litter(name: &str) -> bool {
    let known = ["__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", ".lake"];
    known.contains(&name) || name.starts_with("._")
}

pub fn file<'a>(files: &'a Files, path: &str) -> Result<&'a [u8]> {
    files.get(path).map_or_else(|| reject!("the archive has no {path}"), |bytes| Ok(&bytes[..]))
}

/// The files whose paths start with `folder`, which ends in `/`.
pub fn files_in<'a>(
    files: &'a Files,
    folder: &'a str,
) -> impl Iterator<Item = (&'a String, &'a Vec<u8>)> {
    (files.range(folder.to_owned()..)).take_while(move |(path, _)| path.starts_with(folder))
}

/// The limits on a whole archive, which hold for writing it as for reading it.
pub fn check_size(entries: usize, bytes: u64) -> Result<()> {
    let fits = entries <= MAX_ENTRIES;
    ensure!(fits, "the archive has {entries} entries, and the limit is {MAX_ENTRIES}");
    ensure!(bytes <= MAX_MB << 20, "the archive takes more than the limit of {MAX_MB} MB");
    Ok(())
}
