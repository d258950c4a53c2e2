//! The names that a packed archive may have. The reader may unpack it too, so none may be harmful there.

use std::collections::HashSet;

use super::journey::composed;
use crate::base::{Result, ensure};
use crate::format::is_litter;

const MAX_DEPTH: usize = 32;

/// Those that have been admitted so far.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// The name without empty or `.` parts, unless it is that of a folder or of litter.
    pub fn admit(&mut self, written: &str) -> Result<Option<String>> {
        // Tools make up a name for such an entry, which may be that of another.
        ensure!(!written.is_empty(), "an entry has an empty name");
        let written = written.replace('\\', "/");
        let has_drive = matches!(written.as_bytes(), [_, b':', b'/', ..]);
        ensure!(!written.starts_with('/') && !has_drive, "{written:?} is an absolute name");
        // Tools drop these, or cut the name there. macOS keeps a folder's icon in `Icon\r`.
        let is_plain = !written.trim_end_matches("Icon\r").contains(char::is_control);
        ensure!(is_plain, "{written:?} has a control character");
        let parts = Vec::from_iter(written.split('/').filter(|part| !matches!(*part, "" | ".")));
        ensure!(!parts.contains(&".."), "{written:?} has `..`, which leads out of the archive");
        ensure!(parts.len() <= MAX_DEPTH, "{written:?} is more than {MAX_DEPTH} folders deep");
        let name = parts.join("/");
        if written.ends_with('/') || name.is_empty() {
            return Ok(None);
        }
        ensure!(self.0.insert(folded(&name)), "it repeats the name {name:?}");
        Ok((!parts.into_iter().any(is_litter)).then_some(name))
    }
}

/// Names that differ only in case, or in how an accent is encoded, are one file on some systems.
pub fn folded(name: &str) -> String {
    composed(&name.to_lowercase())
}
