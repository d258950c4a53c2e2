//! Reads a zip. Its whole directory is judged before anything is unpacked.

use std::io::Read;

use anyhow::Context;
use zip::ZipArchive;
use zip::unstable::read::ZipIterable;

use super::Names;
use crate::base::{Result, ensure};
use crate::format::{self, Files};
use crate::lean::{Budget, Limited};

/// The bits of a Unix mode that give the kind of file, and their values for no kind, a file and a
/// folder.
const KIND_BITS: u32 = 0o170_000;
const PLAIN_KINDS: [u32; 3] = [0, 0o100_000, 0o040_000];

pub fn read(bytes: &[u8], budget: &Budget) -> Result<Files> {
    let reader = || Limited::new(bytes, budget);
    // This reads the count alone, where `ZipArchive` would index every entry first.
    let listing = ZipIterable::try_new(reader(), Default::default());
    let listing = listing.context("the zip is cut off or damaged at its end; download it again")?;
    format::check_size(listing.len(), 0)?;
    let mut zip = ZipArchive::new(reader()).context("the zip is damaged")?;
    ensure!(!zip.has_duplicate_names(), "the zip repeats a name");
    let (mut names, mut wanted, mut total) = (Names::default(), Vec::new(), 0_u64);
    for index in 0..zip.len() {
        let entry = zip.by_index_data(index)?;
        let (written, kind) = (entry.name()?, entry.unix_mode().unwrap_or(0) & KIND_BITS);
        ensure!(PLAIN_KINDS.contains(&kind), "{written:?} is a link or a special file");
        // The crate prefers a Unicode Path field to the name in the header, and other tools do not.
        let header = &bytes[usize::try_from(entry.central_header_start())?..];
        let stored = &header[46..][..u16::from_le_bytes([header[28], header[29]]).into()];
        ensure!(stored == entry.name_raw(), "{written:?} has two names; unzip, and verify that");
        total = total.saturating_add(entry.size());
        format::check_size(index + 1, total)?;
        wanted.extend(names.admit(&written)?.map(|name| (index, name, entry.size())));
    }
    zip.validate_header_consistency().context("the zip is damaged")?;
    budget.afford(total)?;
    let mut files = Files::new();
    for (index, name, size) in wanted {
        let mut content = Vec::with_capacity(usize::try_from(size)?);
        let read = zip
            .by_index(index)
            .and_then(|entry| Ok(entry.take(size + 1).read_to_end(&mut content)?));
        let read = read.with_context(|| format!("{name:?} cannot be unpacked"))?;
        ensure!(read as u64 == size, "{name:?} cannot be unpacked: its size is not the one stated");
        files.insert(name, content);
    }
    Ok(files)
}
