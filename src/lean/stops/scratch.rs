//! Temporary folders that go with gen-lean, however it ends.

use std::io;
use std::path::Path;

use tempfile::TempDir;

use super::watcher::Watcher;
use crate::base::ASIDE;

/// A Lean that is being killed can still add a file.
const REMOVE_FOLDER: &str =
    r#"read _; for try in 1 2 3; do command -p rm -rf "$FOLDER" && exit; command -p sleep 1; done"#;

/// A folder that is removed when dropped.
#[derive(Debug)]
pub struct Scratch {
    folder: TempDir,
    _watcher: Watcher,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Self::of(TempDir::with_prefix("gen-lean-")?)
    }

    /// A hidden one, from which files can be renamed into `parent`.
    pub fn inside(parent: &Path) -> io::Result<Self> {
        Self::of(TempDir::with_prefix_in(ASIDE, parent)?)
    }

    fn of(folder: TempDir) -> io::Result<Self> {
        Ok(Self { _watcher: Watcher::start(REMOVE_FOLDER, folder.path())?, folder })
    }

    /// It is absolute.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
