//! Reads the files of a model folder, and leaves out what tools drop there.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, anyhow};
use include_dir::Dir;
use walkdir::{DirEntry, WalkDir};

use super::{manifest, signed};
use crate::base::{Result, ensure};
use crate::format::Files;
use crate::play::is_archive;
use crate::verify::unpack::journey::is_download_mark;

const MAX_FILES: usize = 2000;
const MAX_MB: u64 = 64;
/// A model of a real game has about 50 kB of Lean.
const MAX_LEAN_MB: u64 = 8;

/// At the top of the folder, these are not part of the model. All but the first serve an editor.
const NOT_MODEL: [&str; 7] = [
    "runs",
    "lakefile.toml",
    "lakefile.lean",
    "lake-manifest.json",
    "lean-toolchain",
    "GenLean",
    "GenLean.lean",
];

/// The model's files by their `/` paths. Lean files and `model.toml` are made plain text, so that
/// the seal does not depend on the editor that saved them.
pub fn read(root: &Path) -> Result<BTreeMap<String, Vec<u8>>> {
    let mut files = BTreeMap::new();
    let (mut bytes, mut lean_bytes) = (0, 0);
    let mut outputs = Vec::new();
    let walk = WalkDir::new(root).sort_by_file_name().min_depth(1).follow_links(true);
    let wanted = |entry: &DirEntry| {
        let downloads = archive_downloads(entry.path());
        outputs.extend(
            downloads.iter().flatten().filter_map(|path| slashed(path.strip_prefix(root).ok()?)),
        );
        downloads.is_none() && entry.path().strip_prefix(root).is_ok_and(belongs)
    };
    for entry in walk.into_iter().filter_entry(wanted) {
        let entry = match entry {
            // An editor's lock file is a link to nowhere.
            Err(error)
                if error
                    .path()
                    .and_then(|path| path.strip_prefix(root).ok())
                    .is_some_and(|path| !belongs(path)) =>
            {
                continue;
            }
            entry => entry?,
        };
        if entry.file_type().is_dir() {
            continue;
        }
        let shown = entry.path().display();
        ensure!(entry.file_type().is_file(), "{shown} is not an ordinary file");
        let path = slashed(entry.path().strip_prefix(root)?).with_context(|| {
            format!(
                "{:?}: a name must be UTF-8, with no backslash or control character",
                entry.path()
            )
        })?;
        let size = entry.metadata()?.len();
        let is_text = path.ends_with(".lean") || path == manifest::FILE;
        bytes += size;
        lean_bytes += if is_text { size } else { 0 };
        ensure!(
            files.len() < MAX_FILES,
            "{} has more than {MAX_FILES} files outside runs/",
            root.display()
        );
        ensure!(
            bytes <= MAX_MB << 20,
            "{shown} takes the model's files outside runs/ past {MAX_MB} MB"
        );
        ensure!(
            lean_bytes <= MAX_LEAN_MB << 20,
            "{shown} takes the model's Lean text past {MAX_LEAN_MB} MB"
        );
        let content = fs_err::read(entry.path())?;
        files.insert(
            path,
            if is_text { decode(entry.path(), &content)?.into_bytes() } else { content },
        );
    }
    for (path, bytes) in &files {
        let Some(game) = path.strip_suffix(".html") else { continue };
        if signed::holds(bytes, signed::Kind::Listing) {
            outputs.push(path.clone());
        } else if signed::holds(bytes, signed::Kind::Download) {
            // The page tells its zip, even when their archive has been deleted.
            outputs.extend([path.clone(), format!("{game}.zip")]);
        }
    }
    files.retain(|path, _| !outputs.contains(path));
    Ok(files)
}

/// Whether `read` would have taken so many files, and so much Lean.
pub fn is_within_limits(files: &Files) -> bool {
    let lean = files.iter().filter(|(path, _)| path.ends_with(".lean"));
    files.len() <= MAX_FILES
        && lean.map(|(_, text)| text.len() as u64).sum::<u64>() <= MAX_LEAN_MB << 20
}

/// Whether a path, relative to the folder, can be one of the model's files.
pub fn belongs(path: &Path) -> bool {
    !NOT_MODEL.iter().any(|name| path.starts_with(name)) && !is_litter(path)
}

/// The model's name in the name of an archive's folder: `ar25` in `ar25-20260304`.
pub fn name_in(folder: &str) -> Option<&str> {
    let (name, date) = folder.rsplit_once('-')?;
    (date.len() == 8 && date.bytes().all(|byte| byte.is_ascii_digit())).then_some(name)
}

pub fn is_litter(path: &Path) -> bool {
    path.iter().map(|name| name.to_string_lossy()).any(|name| {
        name.starts_with(['.', '#'])
            || is_download_mark(&name)
            || ["__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"].contains(&&*name)
            || ["~", ".swp", ".bak", ".orig", ".tmp", ".pyc", ".olean", ".ilean"]
                .iter()
                .any(|end| name.ends_with(end))
    })
}

/// If `folder` is an archive that was built inside the model, the zip and page that go beside it.
pub fn archive_downloads(folder: &Path) -> Option<[std::path::PathBuf; 2]> {
    if !is_archive(|name| folder.join(name).is_file()) {
        return None;
    }
    let name = folder.file_name()?.to_string_lossy();
    let game = name_in(&name).unwrap_or(&name);
    Some(["zip", "html"].map(|extension| folder.with_file_name(format!("{game}.{extension}"))))
}

fn slashed(path: &Path) -> Option<String> {
    let parts: Vec<&str> = path.iter().map(|part| part.to_str()).collect::<Option<_>>()?;
    Some(parts.join("/")).filter(|path| !path.contains(|c: char| c.is_control() || c == '\\'))
}

fn decode(path: &Path, bytes: &[u8]) -> Result<String> {
    let text = str::from_utf8(bytes).map_err(|error| {
        let line = 1 + memchr::memchr_iter(b'\n', &bytes[..error.valid_up_to()]).count();
        anyhow!("{}:{line}: this is not UTF-8 text; save the file as UTF-8", path.display())
    })?;
    Ok(plain_text(text))
}

/// Drops a byte order mark, and ends every line with a line feed.
pub fn plain_text(text: &str) -> String {
    let lines = text.trim_start_matches('\u{feff}').lines();
    lines
        .flat_map(|line| line.trim_end_matches('\r').split('\r'))
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// The files of a folder that is inside the binary, by their `/` paths within it.
pub fn embedded(root: &'static Dir<'static>) -> BTreeMap<String, &'static [u8]> {
    let mut files = BTreeMap::new();
    let mut todo = vec![root];
    while let Some(dir) = todo.pop() {
        todo.extend(dir.dirs());
        files.extend(dir.files().filter_map(|file| {
            let path =
                file.path().strip_prefix(root.path()).ok().filter(|path| !is_litter(path))?;
            Some((slashed(path)?, file.contents()))
        }));
    }
    files
}
