//! Waits for a change to a model or its recordings that could change a verdict.

use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Context;
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer};
use walkdir::{DirEntry, WalkDir};

use crate::author::archive::PAGE;
use crate::base::{Result, bail, ensure};
use crate::cli::check::Inputs;
use crate::format::v1::runs::readings_beside;
use crate::lean::interrupt;
use crate::model::{self, archive_downloads, manifest};

/// An editor saves in several steps, and a checkout changes several files.
const SETTLE: Duration = Duration::from_millis(100);

/// Whether `game` means a folder, and not a built-in model.
pub fn is_folder(game: &str) -> bool {
    Path::new(game).join(manifest::FILE).exists()
        || Path::new(game).is_dir() && model::builtin::files(game).is_none()
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Change {
    Edit(PathBuf),
    /// To a recording.
    Play(PathBuf),
}

pub struct Watch {
    /// Absolute, as the paths of events are.
    folder: PathBuf,
    /// Those of the model when the watch began, since a path that has gone does not say what it was.
    known_folders: Vec<PathBuf>,
    runs: Vec<PathBuf>,
    /// The folders that were named. No event says when one above them moves, or a link to them changes.
    roots: Vec<(Option<(u64, u64)>, PathBuf)>,
    /// With `--parse`, any file of the model may be part of the parser.
    parse: bool,
    events: Receiver<DebounceEventResult>,
    _watcher: Debouncer<RecommendedWatcher>,
}

impl Watch {
    pub fn start(inputs: &Inputs) -> Result<Self> {
        let game = &inputs.game;
        // A working folder that was removed is still a folder, but has no path.
        let is_there = is_folder(game) && Path::new(game).canonicalize().is_ok();
        ensure!(is_there, "the model in `{game}` has gone");
        let named = inputs.runs.iter().map(PathBuf::as_path).chain([Path::new(game)]);
        let named = named.filter(|path| path.is_dir()).map(std::path::absolute);
        let roots = named.map(|path| path.map(|path| (identity(&path), path)));
        let roots = roots.collect::<Result<_, _>>()?;
        let folder = fs_err::canonicalize(game)?;
        let added = inputs.runs.iter().map(fs_err::canonicalize);
        let mut runs: Vec<PathBuf> = added.collect::<Result<_, _>>()?;
        let (sender, events) = channel();
        let mut watcher = new_debouncer(SETTLE, sender).context("cannot watch for changes")?;
        // A file is watched through its folder, since saving may replace it. These come first, so
        // that they never narrow the watch on a folder.
        let (files, folders): (Vec<&PathBuf>, Vec<&PathBuf>) =
            (runs.iter().chain([&folder])).partition(|path| path.is_file());
        let parents = files.iter().filter_map(|file| file.parent());
        let flat = parents.map(|parent| (parent, RecursiveMode::NonRecursive));
        let deep = (folders.iter()).map(|folder| (folder.as_path(), RecursiveMode::Recursive));
        for (path, mode) in flat.chain(deep) {
            (watcher.watcher().watch(path, mode))
                .with_context(|| format!("cannot watch {}", path.display()))?;
        }
        runs.push(folder.join("runs"));
        let is_folder = |entry: &DirEntry| {
            let inside = entry.path().strip_prefix(&folder);
            entry.file_type().is_dir()
                && inside.is_ok_and(model::belongs)
                && archive_downloads(entry.path()).is_none()
        };
        let walk = WalkDir::new(&folder).into_iter().filter_entry(is_folder);
        Ok(Self {
            known_folders: walk.flatten().map(DirEntry::into_path).collect(),
            folder,
            runs,
            roots,
            parse: inputs.parse,
            events,
            _watcher: watcher,
        })
    }

    /// The next change, if one comes within a moment. Of several, an edit comes first.
    pub fn poll(&self) -> Result<Option<Change>> {
        interrupt::check()?;
        if let Some((_, root)) = self.roots.iter().find(|(was, root)| identity(root) != *was) {
            // What else is changing should be in the same check.
            std::thread::sleep(SETTLE);
            return Ok(Some(Change::Edit(root.clone())));
        }
        let events = match self.events.recv_timeout(SETTLE) {
            Err(RecvTimeoutError::Timeout) => return Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the watch on the files has ended"),
            Ok(Ok(DebouncedEventBatch::Events(events))) => events,
            // Events were lost, so anything may have changed.
            Ok(_) => return Ok(Some(Change::Edit(self.folder.clone()))),
        };
        let paths = events.into_iter().map(|event| event.path).filter(|path| self.matters(path));
        let change = |path: PathBuf| {
            let shown = path.strip_prefix(&self.folder).unwrap_or(&path).to_owned();
            if self.is_play(&path) { Change::Play(shown) } else { Change::Edit(shown) }
        };
        Ok(paths.map(change).min())
    }

    /// A new folder matters for the files in it, which can be there before it is watched.
    fn matters(&self, path: &Path) -> bool {
        let walk = WalkDir::new(path).into_iter().filter_entry(|it| self.is_read(it.path()));
        let mut files = walk.flatten().filter(|entry| !entry.file_type().is_dir());
        self.known_folders.iter().any(|folder| folder == path)
            || match path.is_dir() {
                true => files.any(|file| self.is_input(file.path())),
                false => self.is_read(path) && self.is_input(path),
            }
    }

    /// Litter is not, nor is what `build` writes, whichever watched folder is its `--out`.
    fn is_read(&self, path: &Path) -> bool {
        let below = |root: &Path, belongs: fn(&Path) -> bool| {
            let mut folders = path.ancestors().take_while(|folder| *folder != root);
            path.strip_prefix(root).is_ok_and(belongs)
                && !folders.any(|folder| archive_downloads(folder).is_some())
        };
        let is_run =
            |runs: &PathBuf| below(runs, |it| !model::is_litter(it)) || is_readings_of(runs, path);
        (self.runs.iter().any(is_run) || below(&self.folder, model::belongs))
            && !is_beside_its_archive(path)
    }

    /// Notes and logs cannot change a verdict.
    fn is_input(&self, path: &Path) -> bool {
        self.parse
            || path.extension().is_some_and(|extension| extension == "lean")
            || path == self.folder.join(manifest::FILE)
            || self.is_play(path)
    }

    fn is_play(&self, path: &Path) -> bool {
        let is_among = |runs: &PathBuf| path.starts_with(runs) || is_readings_of(runs, path);
        self.runs.iter().any(is_among) && path.extension().is_none_or(|end| end != "lean")
    }
}

/// Whether it is the zip, the page or the list that `build` writes beside an archive.
fn is_beside_its_archive(path: &Path) -> bool {
    let is_page_or_zip = path.extension().is_some_and(|end| end == "html" || end == "zip");
    let beside = path.parent().filter(|_| is_page_or_zip).and_then(|out| out.read_dir().ok());
    let mut archives =
        beside.into_iter().flatten().flatten().filter_map(|it| archive_downloads(&it.path()));
    archives.any(|downloads| path.ends_with(PAGE) || downloads.iter().any(|it| it == path))
}

fn is_readings_of(run: &Path, path: &Path) -> bool {
    path.as_os_str() == readings_beside(&run.to_string_lossy()).as_str()
}

fn identity(path: &Path) -> Option<(u64, u64)> {
    path.metadata().ok().map(|facts| (facts.dev(), facts.ino()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_build_writes_into_a_watched_folder_starts_no_check() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path().canonicalize().unwrap();
        let game = root.display().to_string();
        let watch = Watch::start(&Inputs { game, runs: Vec::new(), parse: false }).unwrap();
        let write = |paths: &[String]| {
            let empty = paths.iter().map(|path| (path.clone(), &b""[..]));
            model::builtin::unpack(empty, &root).unwrap();
        };
        for out in ["archive", "runs"] {
            let built = ["a-20260304/SHA256SUMS", "a-20260304/formal/Game.lean", "a.zip", "a.html"];
            let built = built.iter().chain(&[PAGE, ".gen-lean-x/new/formal/Game.lean"]);
            write(&Vec::from_iter(built.map(|path| format!("{out}/{path}"))));
            for entry in WalkDir::new(root.join(out)) {
                let path = entry.unwrap().into_path();
                assert!(!watch.matters(&path), "{path:?}");
            }
        }
        for path in ["archive/A.lean", "runs/b.zip", "runs/day/win.jsonl"] {
            write(&[path.to_owned()]);
            let path = root.join(path);
            assert!(watch.matters(&path) && watch.matters(path.parent().unwrap()), "{path:?}");
        }
    }
}
