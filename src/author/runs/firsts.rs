//! The first screen of each level, from recordings that need not be fit for a proof.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::{Gathering, Parsing, Readings, readings};
use crate::base::Result;
use crate::format::Kind;
use crate::model::Model;
use crate::play::{Frame, Run};

#[derive(Default)]
pub struct Firsts {
    /// By level, from 0. The certified run's comes before another's.
    pub screens: BTreeMap<usize, Frame>,
    /// For a model with its own parser, each different first screen's reading.
    pub readings: Vec<(Frame, Reading)>,
    /// The number of levels, if the model or a recording says it.
    pub levels: Option<usize>,
    pub warnings: Vec<String>,
}

#[derive(Clone)]
pub struct Reading {
    pub json: String,
    /// Its file and line, for messages.
    pub place: String,
}

impl Firsts {
    pub fn load(model: &Model, added: &[PathBuf], parsing: Option<&Parsing>) -> Result<Self> {
        let (manifest, mut gathering) = (&model.manifest, Gathering::default());
        let own = Some(model.folder.join("runs")).filter(|folder| folder.exists());
        gathering.add(own.as_slice(), &manifest.game, 0)?;
        gathering.add(added, &manifest.game, 1)?;
        let certified = manifest.certified.as_deref().map(|name| name.trim_start_matches("runs/"));
        (gathering.found)
            .sort_by_key(|(name, run)| (Some(&**name) != certified, run.other_version.is_some()));
        let mut firsts = Self { levels: manifest.levels, ..Self::default() };
        if manifest.kind() == Kind::Parsed {
            for (readings, (_, run)) in
                gathering.readings(&[], parsing)?.iter().zip(&gathering.found)
            {
                for (screen, reading) in first_readings(run, readings) {
                    if firsts.reading_of(&screen).is_none() {
                        firsts.readings.push((screen, reading));
                    }
                }
            }
        }
        for (_, Run { recording, .. }) in gathering.found {
            firsts.levels = firsts.levels.max(recording.levels);
            for attempt in recording.attempts {
                firsts.screens.entry(attempt.level).or_insert(attempt.first);
            }
        }
        Ok(Self { warnings: gathering.warnings, ..firsts })
    }

    pub fn reading_of(&self, screen: &Frame) -> Option<&Reading> {
        self.readings.iter().find(|(known, _)| known == screen).map(|(_, reading)| reading)
    }
}

/// The reading of each attempt's first screen, from the file beside a run.
pub fn beside(run: &Run) -> Result<Vec<(Frame, Reading)>> {
    Ok(first_readings(run, &readings::load(run)?))
}

fn first_readings(run: &Run, readings: &Readings) -> Vec<(Frame, Reading)> {
    let mut screen = 0;
    Vec::from_iter(run.recording.attempts.iter().map(|attempt| {
        let place = format!("{}:{}", readings.file, readings.lines[screen]);
        let json = readings.json[screen].clone();
        screen += 1 + attempt.steps.iter().flat_map(|step| &step.screen).count();
        (attempt.first.clone(), Reading { json, place })
    }))
}
