//! Reads the archive in what the reader has: a folder, a zip, a tar file or a bare `Game.lean`.
//!
//! It is read once, into memory, so no file can change between one check and the next.

use std::io::Read;
use std::path::Path;

use walkdir::{DirEntry, WalkDir};

use super::unpack;
use crate::base::{ASIDE, Result, bail, ensure};
use crate::format::{self, Files, SEALED, is_litter};
use crate::lean::Budget;

/// How many folders may have been put round the archive's own.
const MAX_WRAPPING: usize = 4;

pub enum Download {
    /// With the name of its folder, which nothing seals.
    Archive(Files, String),
    Bare(Vec<u8>),
}

pub fn open(path: &Path, budget: &Budget) -> Result<Download> {
    let mut download = read(path, budget)?;
    if let Download::Archive(files, _) = &mut download {
        unpack::journey::restore(files, budget)?;
    }
    Ok(download)
}

fn read(path: &Path, budget: &Budget) -> Result<Download> {
    let (facts, shown) = (fs_err::metadata(path)?, path.display());
    if facts.is_dir() {
        let folders = walk(path, MAX_WRAPPING).map(|entry| budget.afford(0).and(Ok(entry?)));
        let roots = folders.filter(|entry| entry.as_ref().map_or(true, holds_sealed_file));
        let roots = roots.map(|entry| Ok(slashed(entry?.path(), path)));
        let root = path.join(only(roots.collect::<Result<_>>()?, path)?);
        let name =
            fs_err::canonicalize(&root)?.file_name().unwrap_or_default().display().to_string();
        return Ok(Download::Archive(read_folder(&root, budget)?, name));
    }
    ensure!(facts.is_file(), "{shown} is not an ordinary file");
    ensure!(facts.len() > 0, "{shown} is empty, as if cut off; download it again");
    format::check_size(0, facts.len())?;
    budget.afford(facts.len())?;
    let bytes = fs_err::read(path)?;
    let Some(all) = unpack::read(&bytes, &shown.to_string(), budget)? else {
        let is_lean = path.extension() == Some("lean".as_ref());
        ensure!(is_lean, "{shown} is not a zip, a tar file, a folder or a .lean file");
        return Ok(Download::Bare(bytes));
    };
    let roots = all.keys().filter_map(|name| name.strip_suffix(SEALED));
    let roots = roots.filter(|root| {
        root.is_empty() || root.ends_with('/') && root.matches('/').count() <= MAX_WRAPPING
    });
    let root = only(roots.map(|root| root.trim_end_matches('/').to_owned()).collect(), path)?;
    let inside = |(name, bytes): (String, _)| {
        Some((Path::new(&name).strip_prefix(&root).ok()?.display().to_string(), bytes))
    };
    let name = root.rsplit('/').next().unwrap_or_default().to_owned();
    Ok(Download::Archive(all.into_iter().filter_map(inside).collect(), name))
}

fn holds_sealed_file(entry: &DirEntry) -> bool {
    let mut below = entry.path().iter().rev().take(entry.depth());
    // A build that was cut off can leave its work beside the archive.
    !below.any(|name| name.as_encoded_bytes().starts_with(ASIDE.as_bytes()))
        && (entry.depth() == 0 || entry.file_type().is_dir())
        && entry.path().join(SEALED).exists()
}

/// The one root that lies in no other.
fn only(mut roots: Vec<String>, given: &Path) -> Result<String> {
    roots.sort_by(|a, b| Path::new(a).cmp(Path::new(b)));
    roots.dedup_by(|inner, outer| Path::new(inner).starts_with(outer));
    let given = given.display();
    match &roots[..] {
        [root] => Ok(root.clone()),
        [] => bail!("{given} holds no archive: there is no {SEALED}"),
        _ => bail!("{given} holds several archives; give one of them: {}", roots.join(", ")),
    }
}

fn walk(folder: &Path, depth: usize) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
    let walk = WalkDir::new(folder).max_depth(depth).into_iter();
    walk.filter_entry(|entry| {
        entry.depth() == 0 || !is_litter(&entry.file_name().to_string_lossy())
    })
}

fn read_folder(root: &Path, budget: &Budget) -> Result<Files> {
    let (mut files, mut total) = (Files::new(), 0_u64);
    for (count, entry) in walk(root, usize::MAX).enumerate().skip(1) {
        let entry = entry?;
        let (path, kind) = (slashed(entry.path(), root), entry.file_type());
        let size = if kind.is_dir() { 0 } else { entry.metadata()?.len() };
        total = total.saturating_add(size);
        format::check_size(count, total)?;
        budget.afford(size)?;
        // A link could make us read the reader's own files, and a pipe could make us wait.
        ensure!(kind.is_dir() || kind.is_file(), "{path:?} is a link or a special file");
        if kind.is_file() {
            let mut bytes = Vec::with_capacity(usize::try_from(size)?);
            fs_err::File::open(entry.path())?.take(size).read_to_end(&mut bytes)?;
            ensure!(files.insert(path.clone(), bytes).is_none(), "two files are named {path:?}");
        }
    }
    Ok(files)
}

fn slashed(path: &Path, root: &Path) -> String {
    path.strip_prefix(root).unwrap_or(path).display().to_string()
}
