//! Finds the archive in what the reader has: a folder, a zip, or a bare `Game.lean`.

use std::collections::BTreeSet;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use flate2::read::MultiGzDecoder;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::{rejected, unzip};
use crate::archive::SEALED;

pub const MAX_ENTRIES: usize = 20_000;
pub const MAX_MB: u64 = 1024;
/// For a file that is read whole. The largest sealed file of a real game has about 5 MB.
const MAX_TEXT_MB: u64 = 256;
/// How many folders may have been put round the archive's own.
const MAX_WRAPPING: usize = 4;

pub enum Download {
    Archive(Archive),
    Bare(PathBuf),
}

pub struct Archive {
    pub root: PathBuf,
    /// Every file but litter, by its `/` path.
    pub files: BTreeSet<String>,
    _unpacked: Option<TempDir>,
}

impl Download {
    pub fn open(path: &Path) -> Result<Self> {
        let facts = fs_err::metadata(path)?;
        let shown = path.display();
        if facts.is_dir() {
            return Archive::find(path, path, None).map(Self::Archive);
        }
        ensure!(facts.is_file(), "{shown} is not an ordinary file");
        let mut opening = Vec::new();
        let mut file = fs_err::File::open(path)?.take(unzip::MAGIC.len() as u64);
        file.read_to_end(&mut opening)?;
        ensure!(
            !opening.is_empty(),
            "{shown} is empty, as if cut off; download it again"
        );
        if unzip::MAGIC.starts_with(&opening) {
            let unpacked = TempDir::with_prefix("gen-lean-")?;
            unzip::unpack(path, unpacked.path()).with_context(|| shown.to_string())?;
            let folder = unpacked.path().to_owned();
            return Archive::find(&folder, path, Some(unpacked)).map(Self::Archive);
        }
        ensure!(
            path.extension().is_some_and(|ending| ending == "lean"),
            "{shown} is not a zip, a folder or a .lean file"
        );
        Ok(Self::Bare(path.to_owned()))
    }
}

impl Archive {
    fn find(folder: &Path, given: &Path, unpacked: Option<TempDir>) -> Result<Self> {
        let mut roots = Vec::new();
        let mut walk = walk(folder, MAX_WRAPPING);
        while let Some(entry) = walk.next() {
            let entry = entry?;
            if entry.path().join(SEALED).exists()
                && (entry.depth() == 0 || entry.file_type().is_dir())
            {
                roots.push(entry.into_path());
                walk.skip_current_dir();
            }
        }
        let root = match &roots[..] {
            [root] => root.clone(),
            [] => bail!("{} holds no archive: there is no {SEALED}", given.display()),
            _ => {
                let names: Vec<String> = roots.iter().map(|root| slashed(root, folder)).collect();
                let (given, names) = (given.display(), names.join(", "));
                bail!("{given} holds several archives; give one of them: {names}")
            }
        };
        Ok(Self {
            files: list(&root)?,
            root,
            _unpacked: unpacked,
        })
    }

    pub fn read(&self, path: &str) -> Result<Vec<u8>> {
        if !self.files.contains(path) {
            return Err(rejected(format!("the archive has no {path}")));
        }
        read_whole(&self.root.join(path))
    }

    /// A recording with nothing to claim is normalised to no lines.
    pub fn is_empty_run(&self, path: &str) -> Result<bool> {
        let bytes = self.read(path)?;
        let unpacked = MultiGzDecoder::new(&bytes[..]).read(&mut [0]);
        Ok(bytes.is_empty() || unpacked.is_ok_and(|count| count == 0))
    }

    pub fn files_in<'a>(&'a self, folder: &'a str) -> impl Iterator<Item = &'a String> {
        let inside = move |path: &&String| path.split_once('/').is_some_and(|(f, _)| f == folder);
        self.files.iter().filter(inside)
    }
}

pub fn read_whole(path: &Path) -> Result<Vec<u8>> {
    ensure!(
        fs_err::metadata(path)?.len() <= MAX_TEXT_MB << 20,
        "{} is larger than the limit of {MAX_TEXT_MB} MB",
        path.display()
    );
    Ok(fs_err::read(path)?)
}

/// What file managers, zip tools, git and `lake build` leave behind.
pub fn is_litter(name: &str) -> bool {
    let known = [
        "__MACOSX",
        ".DS_Store",
        "Thumbs.db",
        "desktop.ini",
        ".git",
        ".lake",
    ];
    known.contains(&name) || name.starts_with("._")
}

type Walk = walkdir::FilterEntry<fn(&walkdir::DirEntry) -> bool>;

fn walk(folder: &Path, depth: usize) -> Walk {
    let walk = WalkDir::new(folder).max_depth(depth).sort_by_file_name();
    walk.into_iter().filter_entry(|entry| {
        let name = entry.file_name().to_string_lossy();
        // The loaders follow links, except to hidden folders.
        entry.depth() == 0 || !is_litter(&name) || entry.path_is_symlink() && !name.starts_with('.')
    })
}

fn list(root: &Path) -> Result<BTreeSet<String>> {
    let mut files = BTreeSet::new();
    let mut bytes = 0;
    for (count, entry) in walk(root, usize::MAX).skip(1).enumerate() {
        let entry = entry?;
        let path = slashed(entry.path(), root);
        bytes += entry.metadata()?.len();
        ensure!(
            count < MAX_ENTRIES && bytes <= MAX_MB << 20,
            "the archive is past the limit of {MAX_ENTRIES} entries or {MAX_MB} MB"
        );
        if !entry.file_type().is_dir() {
            // A link could make us read the reader's own files, and a pipe could make us wait.
            ensure!(
                entry.file_type().is_file(),
                "{path:?} is a link or a special file"
            );
            files.insert(path);
        }
    }
    Ok(files)
}

fn slashed(path: &Path, root: &Path) -> String {
    let inside = path.strip_prefix(root).unwrap_or(path);
    inside.to_string_lossy().into_owned()
}
