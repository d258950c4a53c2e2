//! Describes recordings without a model.

use std::collections::BTreeMap;
use std::fmt;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::files::{self, Archives, Found, Skip};
use super::judge::Reading;
use super::tally::Tally;
use super::{Attempt, Outcome};

#[derive(Debug, Serialize)]
pub struct Inspection {
    recordings: Vec<Description>,
    /// Files in folders that are not recordings.
    #[serde(skip_serializing_if = "is_zero")]
    skipped: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped_files: Vec<Skip>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Debug, Serialize)]
struct Description {
    file: String,
    dialect: &'static str,
    reading: Reading,
    game_id: Option<String>,
    #[serde(flatten)]
    tally: Tally,
    last_grid_sha256: Option<String>,
    #[serde(skip)]
    details: Details,
}

/// What only the text form shows.
#[derive(Debug)]
struct Details {
    refusal: Option<String>,
    levels: BTreeMap<usize, Level>,
    stray_steps: usize,
}

#[derive(Debug, Default)]
struct Level {
    attempts: usize,
    steps: usize,
    cleared: usize,
    lost: usize,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

/// Describes files, and folders recursively. A file that can back no proof is described too.
pub fn inspect(paths: &[PathBuf]) -> Result<Inspection> {
    let (mut recordings, mut warnings) = (Vec::new(), Vec::new());
    let skipped = files::walk(paths, Archives::Read, |found| {
        recordings.push(describe(found, &mut warnings)?);
        Ok(())
    })?;
    let folders: Vec<String> = paths.iter().map(|p| p.display().to_string()).collect();
    ensure!(
        !recordings.is_empty(),
        "no recording in {}{}",
        folders.join(", "),
        files::listed(&skipped)
    );
    warnings.extend(files::warnings(&skipped));
    Ok(Inspection { recordings, skipped: skipped.len(), skipped_files: skipped, warnings })
}

fn describe(found: Found, warnings: &mut Vec<String>) -> Result<Description> {
    let Found { name, survey, .. } = found;
    let recording = survey.sound()?;
    let refusal = survey.refusal();
    if refusal.is_none() {
        warnings.extend_from_slice(&recording.warnings);
    }
    if let [(first, _), (other, line), ..] = &survey.games[..] {
        let file = &survey.name;
        warnings.push(format!("{file}:{line}: a play of {other} follows one of {first}"));
    }
    let last_grid = survey.tally.last_grid.as_ref();
    Ok(Description {
        file: name,
        dialect: survey.dialect(),
        reading: survey.reading(),
        game_id: recording.game_id.clone(),
        last_grid_sha256: last_grid.map(|grid| hex::encode(&Sha256::digest(grid.pixels())[..8])),
        details: Details {
            refusal,
            levels: by_level(&recording.attempts),
            stray_steps: recording.stray_steps,
        },
        tally: survey.tally,
    })
}

fn by_level(attempts: &[Attempt]) -> BTreeMap<usize, Level> {
    let mut levels = BTreeMap::<usize, Level>::new();
    for attempt in attempts {
        let end = attempt.steps.last().map(|step| step.outcome);
        let level = levels.entry(attempt.level + 1).or_default();
        level.attempts += 1;
        level.steps += attempt.steps.len();
        level.cleared += usize::from(end == Some(Outcome::Won));
        level.lost += usize::from(end == Some(Outcome::Lost));
    }
    levels
}

impl fmt::Display for Inspection {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts: Vec<String> = self.recordings.iter().map(ToString::to_string).collect();
        write!(f, "{}", texts.join("\n"))?;
        let names = Skip::names(&self.skipped_files).join(", ");
        match self.skipped {
            0 => Ok(()),
            1 => writeln!(f, "\nSkipped 1 file that is not a recording: {names}"),
            files => writeln!(f, "\nSkipped {files} files that are not recordings: {names}"),
        }
    }
}

impl fmt::Display for Description {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fn known(value: Option<impl ToString>) -> String {
            value.map_or("unknown".to_owned(), |value| value.to_string())
        }
        let (tally, details) = (&self.tally, &self.details);
        writeln!(f, "{}", self.file)?;
        for (label, value) in [
            ("dialect", self.dialect.to_owned()),
            ("game", known(self.game_id.as_ref())),
            ("actions", tally.actions.to_string()),
            ("resets", known(tally.resets)),
            ("game overs", known(tally.game_overs)),
            ("final state", known(tally.final_state)),
        ] {
            writeln!(f, "  {label:<12} {value}")?;
        }
        if let Some(refusal) = &details.refusal {
            return writeln!(f, "  Cannot back a proof: {refusal}.");
        }
        if details.stray_steps > 0 {
            writeln!(f, "  {:<12} {} (in no attempt)", "uncovered", details.stray_steps)?;
        }
        if !details.levels.is_empty() {
            writeln!(f, "  level  attempts  cleared  lost  steps")?;
        }
        for (number, level) in &details.levels {
            writeln!(
                f,
                "  {number:>5}  {:>8}  {:>7}  {:>4}  {:>5}",
                level.attempts, level.cleared, level.lost, level.steps
            )?;
        }
        if self.reading == Reading::NoTransitions {
            writeln!(f, "  No action has a screen before and after it.")?;
        }
        Ok(())
    }
}
