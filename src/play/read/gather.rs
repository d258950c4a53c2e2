//! Collects the runs of one game.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::Recording;
use super::walk::walk;

#[derive(Clone, Debug)]
pub struct Run {
    /// The path below the folder that was named, or the name of a file that was.
    pub name: String,
    pub path: PathBuf,
    pub recording: Recording,
    /// The line of the last action that the engine took.
    pub last_line: usize,
    /// The warning that the run is of another version of the game, for a failure to repeat.
    pub other_version: Option<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Gathered {
    pub runs: Vec<Run>,
    /// Files in folders that are not recordings, or are of another game.
    pub skipped: Vec<PathBuf>,
    /// The numbers of the actions that the runs say the game offers.
    pub offered: BTreeSet<u8>,
    /// All warnings, those that the runs hold included.
    pub warnings: Vec<String>,
}

/// Reads files, and folders recursively. `game_id` is as `ar25` or `ar25-0c556536`.
pub fn gather(paths: &[PathBuf], game_id: &str) -> Result<Gathered> {
    let (game, _) = split(game_id);
    let mut gathered = Gathered::default();
    let skipped = walk(paths, |found| {
        let (file, games) = (&found.survey.name, &found.survey.games);
        let is_ours = |(id, _): &(String, usize)| split(id).0 == game;
        if let Some((other, line)) = games.iter().find(|id| !is_ours(id)) {
            if games.iter().any(is_ours) {
                bail!(
                    "{file}:{line}: a play of another game, {other}, is in one file with \
                     a play of {game}; give each game a file of its own"
                );
            } else if !found.in_folder {
                bail!(
                    "{file}:{line}: this records another game, {other}; the model is of {game_id}"
                );
            }
            gathered.skipped.push(found.path);
            return Ok(());
        }
        let other_version = games.iter().find_map(|(id, _)| other_version(file, id, game_id));
        let last_line = found.survey.cues.iter().map(|cue| cue.line).max().unwrap_or(0);
        gathered.offered.extend(&found.survey.offered);
        let recording = found.survey.into_recording()?;
        let warnings = other_version.iter().chain(&recording.warnings);
        gathered.warnings.extend(warnings.cloned());
        gathered.runs.push(Run {
            name: found.name,
            path: found.path,
            recording,
            last_line,
            other_version,
        });
        Ok(())
    })?;
    let other_games = gathered.skipped.len();
    gathered.skipped.extend(skipped.files);
    gathered.warnings.extend(skipped.warnings);
    if other_games > 0 {
        let warning = format!("recordings of another game than {game} skipped: {other_games}");
        gathered.warnings.push(warning);
    }
    Ok(gathered)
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
