//! A folder or a zip, as the names of its files and a way to read each. Nothing is unpacked to disk.

use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use fs_err::File;
use walkdir::WalkDir;
use zip::ZipArchive;

use super::Skip;
use crate::play::read::limits;

pub struct Shelf {
    pub root: PathBuf,
    /// Below `root`, in name order.
    pub names: Vec<PathBuf>,
    /// With the place of each name in it.
    zip: Option<(ZipArchive<File>, Vec<usize>)>,
}

/// Only a plain file is looked into, since reading would take the bytes out of a pipe.
pub fn is_zip(path: &Path) -> bool {
    let mut magic = [0; 4];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && matches!(&magic, b"PK\x03\x04" | b"PK\x05\x06")
}

impl Shelf {
    pub fn of_folder(root: &Path, skipped: &mut Vec<Skip>) -> Self {
        let entries = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        let mut names = Vec::new();
        for entry in entries.filter_entry(|entry| {
            entry.depth() == 0 || !entry.file_type().is_dir() || !is_hidden(entry.path())
        }) {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {}
                Ok(entry) if entry.file_type().is_file() => {
                    names.extend(entry.path().strip_prefix(root).map(Path::to_owned));
                }
                Ok(entry) => skipped.push(Skip::quiet(entry.path(), "this is no plain file")),
                Err(error) => skipped.push(Skip::loud(error.path().unwrap_or(root), &error)),
            }
        }
        Self { root: root.to_owned(), names, zip: None }
    }

    /// The files at or under `inner`, which is empty for the whole zip.
    pub fn of_zip(path: &Path, inner: &Path) -> Result<Self> {
        let zip = ZipArchive::new(File::open(path)?);
        let zip = zip.context("the zip is cut off or damaged; copy it again")?;
        ensure!(!zip.has_duplicate_names(), "the zip repeats a name, so one file hides another");
        let (mut files, mut bytes) = (Vec::new(), 0_u64);
        for index in 0..zip.len() {
            let entry = zip.by_index_data(index)?;
            let written = entry.name()?.replace('\\', "/");
            let parts = Path::new(&written).components();
            // The name goes into an archive, so it must not lead out of one.
            let name = PathBuf::from_iter(parts.filter(|it| matches!(it, Component::Normal(_))));
            // Finder adds the attributes of each file that it zips.
            let is_attributes = name.starts_with("__MACOSX") && is_hidden(&name);
            let is_left_out =
                written.ends_with('/') || is_attributes || name.ancestors().skip(1).any(is_hidden);
            if !is_left_out && name.file_name().is_some() && name.starts_with(inner) {
                bytes = bytes.saturating_add(entry.size());
                files.push((name, index));
            }
        }
        ensure!(
            bytes <= limits::ZIP_BYTES,
            "the zip unpacks to more than the limit of {} GiB; split it",
            limits::ZIP_BYTES >> 30
        );
        files.sort();
        ensure!(files.is_sorted_by(|a, b| a.0 < b.0), "the zip repeats a name");
        let (names, places) = files.into_iter().unzip();
        Ok(Self { root: path.to_owned(), names, zip: Some((zip, places)) })
    }

    pub fn is_zip(&self) -> bool {
        self.zip.is_some()
    }

    pub fn has(&self, name: &Path) -> bool {
        self.place(name).is_ok()
    }

    pub fn path(&self, name: &Path) -> PathBuf {
        if name.as_os_str().is_empty() { self.root.clone() } else { self.root.join(name) }
    }

    pub fn open(&mut self, name: &Path) -> Result<Box<dyn Read + '_>> {
        let (path, place) = (self.path(name), self.place(name));
        let Some((zip, places)) = &mut self.zip else { return Ok(Box::new(File::open(path)?)) };
        let entry = zip.by_index(places[place?]);
        let entry = entry.with_context(|| format!("{}: cannot unpack it here", path.display()))?;
        // One byte more, so that the reader gets to the checksum.
        let size = entry.size().saturating_add(1);
        Ok(Box::new(entry.take(size)))
    }

    fn place(&self, name: &Path) -> Result<usize> {
        let place = self.names.binary_search_by(|known| known.as_path().cmp(name));
        place.ok().with_context(|| format!("{} is missing", self.path(name).display()))
    }
}

/// `.git` holds no runs, and `.ipynb_checkpoints` holds stale copies.
fn is_hidden(path: &Path) -> bool {
    path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b".")
}
