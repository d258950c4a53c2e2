//! Finds the recordings among the files, folders and zips that a user names.

mod session;
mod shelf;
mod skip;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::scenes::Filming;
use super::survey::Survey;
use crate::play::footage::Lines;
use session::Session;
use shelf::Shelf;
pub use shelf::is_zip;
pub use skip::{Skip, as_lines, listed, warnings};

pub struct Found {
    /// The path below the folder or zip that was named, or the name of a file that was.
    pub name: String,
    /// It goes on into a zip as into a folder.
    pub path: PathBuf,
    pub in_folder: bool,
    /// Whether it is in a zip that was only found in a folder.
    pub is_packed: bool,
    pub survey: Survey,
}

/// What becomes of sealed archives that lie inside a named folder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Archives {
    Read,
    /// Their runs are copies. A build that read its own output would grow each time.
    Skipped,
}

struct Walk<'a> {
    archives: Archives,
    /// Only where the screens are to be shown.
    animated: Option<Lines>,
    visit: &'a mut dyn FnMut(Found) -> Result<()>,
    skipped: Vec<Skip>,
}

/// Visits each named file, and each recording in the named folders and zips, in name order.
pub fn walk(
    paths: &[PathBuf],
    archives: Archives,
    mut visit: impl FnMut(Found) -> Result<()>,
) -> Result<Vec<Skip>> {
    let mut walk = Walk { archives, animated: None, visit: &mut visit, skipped: Vec::new() };
    paths.iter().try_for_each(|path| walk.named(path))?;
    Ok(walk.skipped)
}

/// The file at `path`, or the only recording in a folder or zip.
pub fn only(path: &Path, animated: Option<Lines>) -> Result<Found> {
    let (shown, mut only) = (path.display(), None::<Found>);
    let mut visit = |found: Found| match only.replace(found) {
        Some(first) => bail!(
            "{shown} holds more than one recording, as `gen-lean inspect` shows; name one, such as {}",
            first.path.display()
        ),
        None => Ok(()),
    };
    let mut walk = Walk { archives: Archives::Read, animated, visit: &mut visit, skipped: vec![] };
    walk.named(path)?;
    let skipped = walk.skipped;
    let mut only = only.with_context(|| format!("no recording in {shown}{}", listed(&skipped)))?;
    only.survey.recording.warnings.extend(warnings(&skipped));
    Ok(only)
}

/// Whether `path` is a folder, a zip or a part of one, and so no stream of bytes.
pub fn is_shelved(path: &Path) -> bool {
    path.is_dir() || path.ancestors().any(is_zip)
}

/// Whether a folder that `has` these files is an archive, whole or as a rebuild would replace it.
pub fn is_archive(has: impl Fn(&str) -> bool) -> bool {
    has("SHA256SUMS") && (has("formal/Game.lean") || has("check.json"))
}

impl Walk<'_> {
    fn named(&mut self, path: &Path) -> Result<()> {
        let shown = path.display();
        if let Some(zip) = path.ancestors().find(|path| is_zip(path)) {
            let inner = path.strip_prefix(zip)?;
            let shelf = Shelf::of_zip(zip, inner).with_context(|| zip.display().to_string())?;
            ensure!(zip == path || !shelf.names.is_empty(), "cannot read {shown}: it is not there");
            return self.search(shelf, Path::new(""));
        } else if path.metadata().with_context(|| format!("cannot read {shown}"))?.is_dir() {
            let shelf = Shelf::of_folder(path, &mut self.skipped);
            return self.search(shelf, Path::new(""));
        }
        let survey = self.survey(path).filled_from(fs_err::File::open(path)?);
        let name = path.file_name().unwrap_or_default().display().to_string();
        (self.visit)(Found {
            name,
            path: path.to_owned(),
            in_folder: false,
            is_packed: false,
            survey,
        })
    }

    /// `within` is the name of a zip that was found in a folder, and empty for what the user named.
    fn search(&mut self, mut shelf: Shelf, within: &Path) -> Result<()> {
        let was_named = within.as_os_str().is_empty();
        let mut names = shelf.names.clone();
        let archives = self.archives_on(&shelf, was_named);
        names.retain(|name| !name.ancestors().any(|folder| archives.contains(folder)));
        let cause = "this is an archive, whose runs are read only if it is named itself";
        self.skipped.extend(archives.iter().map(|name| Skip::quiet(&shelf.path(name), cause)));
        for (folder, session) in session::among(&mut names) {
            self.session(&mut shelf, &folder, session, within)?;
        }
        for name in names {
            let (path, below) = (shelf.path(&name), within.join(&name));
            if path.as_os_str().as_encoded_bytes().ends_with(b".readings.jsonl") {
                self.skipped.push(Skip::quiet(&path, "these are a parser's readings"));
            } else if !shelf.is_zip() && is_zip(&path) {
                match Shelf::of_zip(&path, Path::new("")) {
                    Ok(zip) if zip.names.is_empty() => {
                        self.skipped.push(Skip::quiet(&path, "the zip is empty"));
                    }
                    Ok(zip) => self.search(zip, &below)?,
                    Err(cause) => self.skipped.push(Skip::loud(&path, format!("{cause:#}"))),
                }
            } else {
                let survey = match shelf.open(&name) {
                    Ok(input) => self.survey(&path).filled_from(input),
                    Err(cause) if was_named => return Err(cause),
                    Err(cause) => {
                        self.skipped.push(Skip::of_error(&path, &cause));
                        continue;
                    }
                };
                // Damage to an official recording is an error. Any other file may be a stray one.
                if survey.serves() || was_named && survey.is_official() {
                    let name = below.display().to_string();
                    (self.visit)(Found {
                        name,
                        path,
                        in_folder: true,
                        is_packed: !was_named,
                        survey,
                    })?;
                } else {
                    self.skipped.push(Skip::of_survey(&path, &survey));
                }
            }
        }
        Ok(())
    }

    fn archives_on(&self, shelf: &Shelf, was_named: bool) -> BTreeSet<PathBuf> {
        let sums = shelf.names.iter().filter(|name| name.ends_with("SHA256SUMS"));
        let folders = sums.filter_map(|name| name.parent());
        let is_named = |folder: &Path| was_named && (shelf.is_zip() || folder == Path::new(""));
        let is_skipped = |folder: &&Path| {
            self.archives == Archives::Skipped
                && is_archive(|name| shelf.has(&folder.join(name)))
                && !is_named(folder)
        };
        folders.filter(is_skipped).map(Path::to_owned).collect()
    }

    fn session(
        &mut self,
        shelf: &mut Shelf,
        folder: &Path,
        session: Session,
        within: &Path,
    ) -> Result<()> {
        let path = shelf.path(folder);
        let survey = session.read(shelf, self.survey(&path));
        let mut name = PathBuf::from_iter(within.iter().chain(folder));
        let is_named = name.as_os_str().is_empty();
        if is_named {
            name = fs_err::canonicalize(&path)?.file_name().unwrap_or("play".as_ref()).into();
        }
        match survey {
            Ok(survey) if survey.serves() => {
                let name = name.display().to_string();
                let is_packed = !within.as_os_str().is_empty();
                return (self.visit)(Found { name, path, in_folder: true, is_packed, survey });
            }
            Ok(survey) => self.skipped.push(Skip::of_survey(&path, &survey)),
            Err(cause) if is_named => return Err(cause),
            Err(cause) => self.skipped.push(Skip::of_error(&path, &cause)),
        }
        Ok(())
    }

    fn survey(&self, path: &Path) -> Survey {
        Survey::new(&path.display().to_string(), self.animated.clone().map(Filming::new))
    }
}
