//! Writes a user's file whole or not at all.

use std::io;
use std::path::Path;

use crate::lean::Scratch;

pub fn whole(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let aside = Scratch::inside(folder_of(path))?;
    let new = aside.path().join("new");
    fs_err::write(&new, bytes)?;
    fs_err::rename(new, path)
}

pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}
