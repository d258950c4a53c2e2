//! Collects the runs of one game.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::files::{self, Archives, Found, Skip};
use super::{Recording, Unopened};

#[derive(Clone, Debug, Default)]
pub struct Run {
    /// The path below the folder or zip that was named, or the name of a file that was.
    pub name: String,
    pub path: PathBuf,
    pub recording: Recording,
    /// The line of the last action that the engine took.
    pub last_line: usize,
    /// The warning that the run is of another version of the game, for a failure to repeat.
    pub other_version: Option<String>,
    pub in_folder: bool,
    /// Whether it is in a zip that was only found in a folder.
    pub is_packed: bool,
    /// Whether it is a file of its own, with lines as the official writers make them.
    pub is_official: bool,
    pub unopened: Vec<Unopened>,
    /// For attempt folders, the file of each line.
    pub files: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Gathered {
    pub runs: Vec<Run>,
    /// Files in folders that are not recordings, or are of another game.
    pub skipped: Vec<Skip>,
    /// The numbers of the actions that the runs say the game offers.
    pub offered: BTreeSet<u8>,
    /// All warnings, those that the runs hold included.
    pub warnings: Vec<String>,
}

/// Reads files, zips, and folders recursively. `game_id` is as `ar25` or `ar25-0c556536`.
pub fn gather(paths: &[PathBuf], game_id: &str) -> Result<Gathered> {
    let mut gathered = Gathered::default();
    let skipped = files::walk(paths, Archives::Skipped, |found| gathered.add(found, game_id))?;
    if let other_games @ 1.. = gathered.skipped.len() {
        let (game, _) = split(game_id);
        let warning = format!("recordings of another game than {game} skipped: {other_games}");
        gathered.warnings.push(warning);
    }
    gathered.skip_backups();
    gathered.warnings.extend(files::warnings(&skipped));
    gathered.skipped.extend(skipped);
    Ok(gathered)
}

/// Reads exactly one run.
pub fn gather_one(path: &Path, game_id: &str) -> Result<Gathered> {
    let mut gathered = Gathered::default();
    gathered.add(Found { in_folder: false, ..files::only(path, None)? }, game_id)?;
    Ok(gathered)
}

impl Gathered {
    /// A zip often lies beside what was unpacked from it.
    fn skip_backups(&mut self) {
        let key = |run: &Run| (run.path.file_name().map(ToOwned::to_owned), run.last_line);
        let mut plain = HashMap::<_, Vec<&Run>>::new();
        for run in self.runs.iter().filter(|run| !run.is_packed) {
            plain.entry(key(run)).or_default().push(run);
        }
        let original = |run: &Run| {
            let mut alike = plain.get(&key(run)).filter(|_| run.is_packed)?.iter();
            let same = alike.find(|other| other.recording.attempts == run.recording.attempts)?;
            Some(Skip::quiet(&run.path, format!("this is a copy of {}", same.path.display())))
        };
        let mut copies = Vec::from_iter(self.runs.iter().map(original)).into_iter();
        self.runs.retain(|_| copies.next().flatten().map(|skip| self.skipped.push(skip)).is_none());
    }

    fn add(&mut self, found: Found, game_id: &str) -> Result<()> {
        let Found { name, path, in_folder, is_packed, mut survey } = found;
        let (game, file, games) = (split(game_id).0, &survey.name, &survey.games);
        let is_ours = |(id, _): &(String, usize)| split(id).0 == game;
        if let Some((other, line)) = games.iter().find(|id| !is_ours(id)) {
            let cause = format!("this records another game, {other}; the model is of {game_id}");
            if games.iter().any(is_ours) {
                bail!(
                    "{file}:{line}: a play of another game, {other}, is in one file with \
                     a play of {game}; give each game a file of its own"
                );
            } else if !in_folder {
                bail!("{file}:{line}: {cause}");
            }
            self.skipped.push(Skip::quiet(&path, cause));
            return Ok(());
        }
        self.offered.extend(&survey.offered);
        let run = Run {
            name,
            path,
            in_folder,
            other_version: games.iter().find_map(|(id, _)| other_version(file, id, game_id)),
            last_line: survey.cues.iter().map(|cue| cue.line).max().unwrap_or(0),
            is_packed,
            is_official: survey.is_official() && !is_packed,
            unopened: std::mem::take(&mut survey.unopened),
            files: std::mem::take(&mut survey.files),
            recording: survey.into_recording()?,
        };
        self.warnings.extend(run.other_version.iter().chain(&run.recording.warnings).cloned());
        self.runs.push(run);
        Ok(())
    }
}

/// A warning, if `id` and the model's `game_id` name different versions of their game.
pub fn other_version(file: &str, id: &str, game_id: &str) -> Option<String> {
    (split(id).1? != split(game_id).1?).then(|| {
        format!(
            "{file} records {id}, another version of the game than the model's {game_id}; \
             rules and levels can differ between versions"
        )
    })
}

/// The game and its version.
pub(super) fn split(game_id: &str) -> (&str, Option<&str>) {
    match game_id.split_once('-') {
        Some((game, version)) => (game, Some(version)),
        None => (game_id, None),
    }
}
