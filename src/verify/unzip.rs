//! Unpacks a stranger's zip. The whole directory is judged before anything is written.

use std::collections::HashSet;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use fs_err::File;
use zip::ZipArchive;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;

use super::download::{MAX_ENTRIES, MAX_MB, is_litter};
use crate::toolchain::interrupt;

/// How a zip opens, whether it has entries or none.
pub const MAGIC: &[u8] = b"PK";

const MAX_DEPTH: usize = 32;

/// The bits of a Unix mode that give the kind of file, and their values for no kind, a file and a
/// folder.
const KIND_BITS: u32 = 0o170_000;
const PLAIN_KINDS: [u32; 3] = [0, 0o100_000, 0o040_000];

struct Entry {
    index: usize,
    name: String,
    size: u64,
}

pub fn unpack(path: &Path, into: &Path) -> Result<()> {
    let mut zip = open(path)?;
    for entry in entries(&zip)? {
        interrupt::check()?;
        let target = into.join(&entry.name);
        let mut copy = || -> Result<()> {
            std::fs::create_dir_all(target.parent().unwrap_or(into))?;
            let mut content = zip.by_index(entry.index)?.take(entry.size + 1);
            let size = io::copy(&mut content, &mut std::fs::File::create_new(&target)?)?;
            ensure!(size == entry.size, "its size is not the one stated");
            Ok(())
        };
        copy().with_context(|| format!("{:?} cannot be unpacked", entry.name))?;
    }
    Ok(())
}

fn open(path: &Path) -> Result<ZipArchive<BufReader<File>>> {
    let mut file = BufReader::new(File::open(path)?);
    ensure!(
        file.get_ref().metadata()?.len() <= MAX_MB << 20,
        "the zip is larger than the limit of {MAX_MB} MB"
    );
    // This reads the count alone, where `ZipArchive` would index every entry first.
    let count = match ZipIterable::try_new(&mut file, Default::default()) {
        Err(ZipError::InvalidArchive(cause)) => {
            bail!("the zip is cut off or damaged at its end ({cause}); download it again")
        }
        listing => listing?.len(),
    };
    ensure!(
        count <= MAX_ENTRIES,
        "the zip has {count} entries, and the limit is {MAX_ENTRIES}"
    );
    ZipArchive::new(file).context("the zip is damaged")
}

fn entries(zip: &ZipArchive<BufReader<File>>) -> Result<Vec<Entry>> {
    ensure!(!zip.has_duplicate_names(), "the zip repeats a name");
    let mut entries = Vec::new();
    let mut seen = HashSet::new();
    let mut total: u64 = 0;
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        let written = entry.name()?.replace('\\', "/");
        let name = relative(&written)?;
        let kind = entry.unix_mode().unwrap_or(0) & KIND_BITS;
        ensure!(
            PLAIN_KINDS.contains(&kind),
            "{written:?} is a link or a special file"
        );
        if written.ends_with('/') || name.is_empty() {
            continue;
        }
        // Names that differ only in case are one file on some systems.
        ensure!(
            seen.insert(name.to_lowercase()),
            "the zip repeats the name {name:?}"
        );
        total = total.saturating_add(entry.size());
        ensure!(
            total <= MAX_MB << 20,
            "the zip unpacks to more than the limit of {MAX_MB} MB"
        );
        if !name.split('/').any(is_litter) {
            let size = entry.size();
            entries.push(Entry { index, name, size });
        }
    }
    Ok(entries)
}

/// The name without empty or `.` parts, if it stays inside the folder.
fn relative(name: &str) -> Result<String> {
    let has_drive = matches!(name.as_bytes(), [_, b':', b'/', ..]);
    ensure!(
        !name.starts_with('/') && !has_drive,
        "{name:?} is an absolute name"
    );
    let parts: Vec<&str> = (name.split('/'))
        .filter(|part| !matches!(*part, "" | "."))
        .collect();
    ensure!(
        !parts.contains(&".."),
        "{name:?} has `..`, which leads out of the archive"
    );
    ensure!(
        parts.len() <= MAX_DEPTH,
        "{name:?} is more than {MAX_DEPTH} folders deep"
    );
    Ok(parts.join("/"))
}
