//! Writes a user's file whole or not at all.

use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::lean::Scratch;

pub fn whole(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let aside = Scratch::inside(folder_of(path))?;
    let new = aside.path().join("new");
    fs_err::write(&new, bytes)?;
    fs_err::rename(new, path)
}

pub fn gzipped(pieces: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<Vec<u8>> {
    let mut packed = GzEncoder::new(Vec::new(), Compression::default());
    pieces.into_iter().try_for_each(|piece| packed.write_all(piece.as_ref()))?;
    packed.finish()
}

pub fn folder_of(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}
