//! Finds the recordings among the files and folders that a user names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use walkdir::{DirEntry, WalkDir};

use super::damage::Likeness;
use super::survey::Survey;

pub struct Found {
    /// The path below the folder that was named, or the name of a file that was.
    pub name: String,
    pub path: PathBuf,
    pub in_folder: bool,
    pub survey: Survey,
}

#[derive(Default)]
pub struct Skipped {
    pub files: Vec<PathBuf>,
    pub warnings: Vec<String>,
}

/// Visits each named file, and each file with a step line in the named folders, in name order.
pub fn walk(paths: &[PathBuf], mut visit: impl FnMut(Found) -> Result<()>) -> Result<Skipped> {
    let mut skipped = Skipped::default();
    for root in paths {
        let kind = root.metadata().with_context(|| format!("cannot read {}", root.display()))?;
        if !kind.is_dir() {
            visit(open(root, root.parent().unwrap_or(root), false)?)?;
            continue;
        }
        let entries = WalkDir::new(root).follow_links(true).sort_by_file_name();
        for entry in entries.into_iter().filter_entry(|e| !is_hidden_folder(e)) {
            let path = match entry {
                Ok(entry) if entry.file_type().is_dir() => continue,
                Ok(entry) if entry.file_type().is_file() && !is_readings_file(entry.path()) => {
                    let found = open(entry.path(), root, true)?;
                    if found.survey.is_recording() {
                        visit(found)?;
                        continue;
                    }
                    skipped.warnings.extend(suspicion(&found.survey));
                    found.path
                }
                Ok(entry) => entry.into_path(),
                Err(error) => {
                    skipped.warnings.push(format!("skipped: {error}"));
                    error.path().unwrap_or(root).to_owned()
                }
            };
            skipped.files.push(path);
        }
    }
    Ok(skipped)
}

/// Such a file holds what a parser read from the recording beside it.
fn is_readings_file(path: &Path) -> bool {
    (path.as_os_str().as_encoded_bytes()).ends_with(b".readings.jsonl")
}

/// A warning for a skipped file that was probably meant as a recording.
fn suspicion(survey: &Survey) -> Option<String> {
    let damage = survey.damage.as_ref()?;
    let (name, line, cause) = (&survey.name, damage.line, &damage.cause);
    (damage.likeness == Likeness::Some).then(|| format!("{name}:{line}: {cause:#} (file skipped)"))
}

/// `.git` holds no runs, and `.ipynb_checkpoints` holds stale copies of them.
fn is_hidden_folder(entry: &DirEntry) -> bool {
    let hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
    hidden && entry.depth() > 0 && entry.file_type().is_dir()
}

fn open(path: &Path, folder: &Path, in_folder: bool) -> Result<Found> {
    let name = path.strip_prefix(folder).unwrap_or(path);
    Ok(Found {
        name: name.display().to_string(),
        path: path.to_owned(),
        in_folder,
        survey: Survey::of(&path.display().to_string(), fs_err::File::open(path)?),
    })
}

/// Where a run is missing, the warning about a skipped file often holds the cause.
pub fn as_lines(warnings: &[String]) -> String {
    String::from_iter(warnings.iter().map(|warning| format!("\n{warning}")))
}
