//! `gen-lean check --watch`: checks again whenever the model or its recordings change.

use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::Duration;

use anyhow::Context;
use notify_debouncer_mini::notify::{RecommendedWatcher, RecursiveMode};
use notify_debouncer_mini::{DebounceEventResult, DebouncedEventBatch, Debouncer, new_debouncer};
use walkdir::{DirEntry, WalkDir};

use super::check::{self, Check, Inputs};
use super::{Shared, reporting};
use crate::base::{Result, bail};
use crate::format::v1::runs::readings_beside;
use crate::lean::interrupt;
use crate::model::{self, Model, manifest};
use crate::show::report::Report;

/// An editor saves in several steps, and a checkout changes several files.
const SETTLE: Duration = Duration::from_millis(100);

/// Prints one report for each check, until Ctrl-C or until nobody reads them. Returns the exit code.
pub fn run(args: &Check, shared: &Shared) -> u8 {
    match keep_checking(args, shared) {
        Ok(code) => code,
        Err(_) if interrupt::check().is_err() => 130,
        Err(error) => reporting(shared.json, |_| Err(error)),
    }
}

fn keep_checking(args: &Check, shared: &Shared) -> Result<u8> {
    loop {
        // Started first, so that a change during the check is not lost, and started afresh, since a
        // folder may have been replaced.
        let watch = Watch::start(&args.inputs)?;
        let mut report = Report::default();
        if let Err(error) = check::run(args, shared, &mut report) {
            interrupt::check()?;
            report.stop(&error);
        }
        if report.print(shared.json).is_err() {
            return Ok(report.exit_code());
        }
        note("Watching for changes. Ctrl-C stops.");
        let changed = watch.next_change()?;
        if stdout().is_terminal() && stderr().is_terminal() {
            note(&"─".repeat(80));
        }
        note(&format!("Changed: {}", changed.display()));
    }
}

fn note(text: &str) {
    // A closed stderr is no reason to stop.
    let _ = writeln!(anstream::stderr(), "\n{}", text.replace(char::is_control, "?"));
}

struct Watch {
    /// Absolute, as the paths of events are.
    folder: PathBuf,
    /// Those of the model when the watch began, since a path that has gone does not say what it was.
    known_folders: Vec<PathBuf>,
    runs: Vec<PathBuf>,
    /// With `--parse`, any file of the model may be part of the parser.
    parse: bool,
    events: Receiver<DebounceEventResult>,
    _watcher: Debouncer<RecommendedWatcher>,
}

impl Watch {
    fn start(inputs: &Inputs) -> Result<Self> {
        let game = &inputs.game;
        if !Path::new(game).join(manifest::FILE).exists()
            && (!Path::new(game).is_dir() || model::builtin::files(game).is_some())
        {
            Model::open(game)?;
            bail!(
                "`{game}` is a built-in model, which never changes; \
                 watch a copy from `gen-lean new DIR --from {game}`"
            );
        }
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
            entry.file_type().is_dir() && inside.is_ok_and(model::belongs)
        };
        let walk = WalkDir::new(&folder).into_iter().filter_entry(is_folder);
        Ok(Self {
            known_folders: walk.flatten().map(DirEntry::into_path).collect(),
            folder,
            runs,
            parse: inputs.parse,
            events,
            _watcher: watcher,
        })
    }

    fn next_change(&self) -> Result<PathBuf> {
        loop {
            interrupt::check()?;
            let events = match self.events.recv_timeout(SETTLE) {
                Err(RecvTimeoutError::Timeout) => continue,
                Err(RecvTimeoutError::Disconnected) => bail!("the watch on the files has ended"),
                Ok(Ok(DebouncedEventBatch::Events(events))) => events,
                // Events were lost, so anything may have changed.
                Ok(_) => return Ok(self.folder.clone()),
            };
            let mut paths = events.into_iter().map(|event| event.path);
            if let Some(path) = paths.find(|path| self.matters(path)) {
                return Ok(path.strip_prefix(&self.folder).unwrap_or(&path).to_owned());
            }
        }
    }

    /// Notes, logs and an editor's files cannot change a verdict.
    fn matters(&self, path: &Path) -> bool {
        let is_run = |runs: &PathBuf| {
            path.strip_prefix(runs).is_ok_and(|p| !model::is_litter(p))
                || path.as_os_str() == readings_beside(&runs.to_string_lossy()).as_str()
        };
        let is_source = |inside: &Path| {
            inside.extension().is_some_and(|extension| extension == "lean")
                || inside == manifest::FILE
                || path.is_dir()
                || self.known_folders.iter().any(|folder| folder == path)
        };
        let inside = path.strip_prefix(&self.folder);
        self.runs.iter().any(is_run)
            || inside.is_ok_and(|p| model::belongs(p) && (self.parse || is_source(p)))
    }
}
