//! Reads a stranger's zip. Its whole directory is judged before anything is unpacked.

use std::collections::HashSet;
use std::io::Read;

use anyhow::Context;
use zip::ZipArchive;
use zip::unstable::read::ZipIterable;

use crate::base::{Result, Stop, ensure};
use crate::format::{self, Files, is_litter};
use crate::lean::{Budget, Limited};

const MAX_DEPTH: usize = 32;
/// The bits of a Unix mode that give the kind of file, and their values for no kind, a file and a
/// folder.
const KIND_BITS: u32 = 0o170_000;
const PLAIN_KINDS: [u32; 3] = [0, 0o100_000, 0o040_000];

/// Every file but litter. Errors start with `shown`.
pub fn read(bytes: &[u8], shown: &str, budget: &Budget) -> Result<Files> {
    unpack(bytes, budget).map_err(|stop| match (budget.afford(1 << 20), stop) {
        (Err(limit), _) => limit,
        (_, Stop::Invalid(cause)) => Stop::Invalid(format!("{shown}: {cause}")),
        (_, other) => other,
    })
}

fn unpack(bytes: &[u8], budget: &Budget) -> Result<Files> {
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
    format::count_folders(&files)?;
    Ok(files)
}

/// The names of a zip so far. The reader may unzip it too, so none may be harmful there.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// The name without empty or `.` parts, unless it is that of a folder or of litter.
    pub fn admit(&mut self, written: &str) -> Result<Option<String>> {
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
        // Names that differ only in case are one file on some systems.
        ensure!(self.0.insert(name.to_lowercase()), "the zip repeats the name {name:?}");
        Ok((!parts.into_iter().any(is_litter)).then_some(name))
    }
}
