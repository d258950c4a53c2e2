//! Keeps the cache within its bounds, by removing the entries that were used longest ago.

use std::cmp::Reverse;
use std::fs::{self, DirEntry, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::lean::cache::still_at;

pub struct Bounds {
    pub bytes: u64,
    pub entries: usize,
}

pub const BOUNDS: Bounds = Bounds { bytes: 1 << 30, entries: 2000 };

struct Measured {
    path: PathBuf,
    used: SystemTime,
    bytes: u64,
}

pub fn trim(root: &Path, bounds: &Bounds) {
    let listed = fs::read_dir(root).into_iter().flatten().flatten();
    let mut entries: Vec<Measured> =
        listed.filter(is_named_for_a_key).filter_map(|entry| measure(&entry).ok()).collect();
    entries.sort_by_key(|entry| Reverse(entry.used));
    let mut bytes = 0;
    for (newer, entry) in entries.iter().enumerate() {
        bytes += entry.bytes;
        if bytes > bounds.bytes || newer >= bounds.entries {
            let _ = remove_unless_used(&entry.path);
        }
    }
}

/// Anything else in the folder is not ours to remove.
fn is_named_for_a_key(entry: &DirEntry) -> bool {
    hex::decode(entry.file_name().as_encoded_bytes()).is_ok_and(|key| key.len() == 32)
}

fn measure(entry: &DirEntry) -> io::Result<Measured> {
    let files = fs::read_dir(entry.path())?.flatten();
    Ok(Measured {
        path: entry.path(),
        used: entry.metadata()?.modified()?,
        bytes: files.flat_map(|file| file.metadata()).map(|facts| facts.len()).sum(),
    })
}

fn remove_unless_used(path: &Path) -> io::Result<()> {
    let folder = File::open(path)?;
    folder.try_lock()?;
    still_at(&folder, path)?;
    fs::remove_dir_all(path)
}
