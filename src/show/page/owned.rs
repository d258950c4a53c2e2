//! Writes the pages that stand outside an archive, in place of nothing but earlier pages of ours.

use std::io::{ErrorKind, Read};
use std::path::Path;

use anyhow::Result;

use crate::author::save;
pub use crate::model::signed::Kind;
use crate::model::signed::{holds, signature};

const START: &[u8] = b"<!doctype html>";

/// Returns a warning if another file has the place.
pub fn write(path: &Path, kind: Kind, html: &str) -> Result<Option<String>> {
    let absent = (path.symlink_metadata()).is_err_and(|error| error.kind() == ErrorKind::NotFound);
    let (old, new) = (read(path, kind), format!("{html}{}", signature(html.as_bytes(), kind)));
    if !absent && old.is_none() {
        return Ok(Some(format!(
            "{} is not the page that gen-lean wrote, so it stays; move it to get a new one",
            path.display()
        )));
    } else if old.as_ref() != Some(&new) {
        save::whole(path, new)?;
    }
    Ok(None)
}

/// The page at `path`, if it is ours and of this kind.
pub fn read(path: &Path, kind: Kind) -> Option<String> {
    path.symlink_metadata().ok().filter(|it| it.is_file())?;
    let mut file = fs_err::File::open(path).ok()?;
    let mut start = [0; START.len()];
    file.read_exact(&mut start).ok().filter(|()| start == START)?;
    let page = fs_err::read_to_string(path).ok()?;
    holds(page.as_bytes(), kind).then_some(page)
}
