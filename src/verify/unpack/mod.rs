//! Reads a stranger's zip or tar file into memory, and restores the names of any download's files.
//!
//! Whatever files come out are judged in full, and the report gives their seal. So nothing here can
//! pass a proof, and it is no part of the trusted core.

pub mod journey;
mod names;
mod tar;
#[cfg(test)]
mod tests;
mod zip;

use std::collections::HashSet;

use crate::base::{Result, Stop, ensure};
use crate::format::Files;
use crate::lean::Budget;
pub use names::{Names, folded};

/// Every file but litter, or `None` if `bytes` are neither kind. Errors start with `shown`.
pub fn read(bytes: &[u8], shown: &str, budget: &Budget) -> Result<Option<Files>> {
    // A download that was cut off may hold only a part of its mark.
    let opens_with = |mark: &[u8]| mark.starts_with(&bytes[..bytes.len().min(mark.len())]);
    let unpacked = if tar::has_mark(bytes) && !opens_with(b"PK\x03\x04") {
        tar::read(bytes, budget)
    } else if opens_with(b"PK") {
        zip::read(bytes, budget)
    } else if opens_with(&[0x1f, 0x8b]) {
        tar::read_gzipped(bytes, budget)
    } else {
        return Ok(None);
    };
    let checked = unpacked.and_then(|files| count_folders(&files).map(|_| Some(files)));
    checked.map_err(|stop| match (budget.afford(1 << 20), stop) {
        (Err(limit), _) => limit,
        (_, Stop::Invalid(cause)) => Stop::Invalid(format!("{shown}: {cause}")),
        (_, other) => other,
    })
}

/// The number of folders that hold `files`. Fails if one of those is also a file.
pub fn count_folders(files: &Files) -> Result<usize> {
    let mut folders = HashSet::new();
    for path in files.keys() {
        for folder in path.match_indices('/').map(|(end, _)| &path[..end]) {
            let is_file = files.contains_key(folder);
            ensure!(!is_file, "{path:?} cannot be unpacked, since {folder:?} is a file");
            folders.insert(folder);
        }
    }
    Ok(folders.len())
}
