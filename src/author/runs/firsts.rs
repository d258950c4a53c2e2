//! The first screen of each level, from recordings that need not be fit for a proof.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::time::Duration;

use super::{Gathering, Parsing, Readings, readings};
use crate::base::{Result, ensure};
use crate::format::Kind;
use crate::model::Model;
use crate::play::{Action, Attempt, Frame, Outcome, Recording, Run};

const WINS_A_LEVEL: usize = 4;

#[derive(Clone, Default)]
pub struct Firsts {
    /// By level, from 0. The certified run's comes before another's.
    pub screens: BTreeMap<usize, Frame>,
    /// For a model with its own parser, each different first screen's reading.
    pub readings: Vec<(Frame, Reading)>,
    /// The number of levels, if the model or a recording says it.
    pub levels: Option<usize>,
    /// By level, the actions of the shortest recorded wins.
    pub wins: BTreeMap<usize, Vec<Vec<Action>>>,
    /// The numbers of the actions that the game offers, as far as the recordings say.
    pub offered: BTreeSet<u8>,
    pub warnings: Vec<String>,
    /// The parser's time, if the user lets it run.
    parser_limit: Option<Duration>,
}

#[derive(Clone)]
pub struct Reading {
    pub json: String,
    /// Its file and line, for messages.
    pub place: String,
}

impl Firsts {
    /// Also returns the recordings, the certified one first.
    pub fn load(
        model: &Model,
        added: &[PathBuf],
        parser_limit: Option<Duration>,
    ) -> Result<(Self, Vec<Recording>)> {
        let parsing = parser_limit.map(|limit| Parsing::new(model, limit)).transpose()?;
        let (manifest, mut gathering) = (&model.manifest, Gathering::default());
        let own = Some(model.folder.join("runs")).filter(|folder| folder.exists());
        gathering.add_own(own.as_slice(), &manifest.sealed())?;
        gathering.add(added, &manifest.game)?;
        let certified = manifest.certified.as_deref().map(|name| name.trim_start_matches("runs/"));
        (gathering.found)
            .sort_by_key(|(name, run)| (Some(&**name) != certified, run.other_version.is_some()));
        let mut firsts = Self { levels: manifest.levels, parser_limit, ..Self::default() };
        if manifest.kind() == Kind::Parsed {
            for (readings, (_, run)) in
                gathering.readings(&[], parsing.as_ref())?.iter().zip(&gathering.found)
            {
                firsts.add_readings(run, readings);
            }
        }
        let recordings = Vec::from_iter(gathering.found.into_iter().map(|(_, run)| run.recording));
        for recording in &recordings {
            firsts.levels = firsts.levels.max(recording.levels);
            for attempt in &recording.attempts {
                firsts.screens.entry(attempt.level).or_insert_with(|| attempt.first.clone());
                if attempt.outcome() == Outcome::Won {
                    firsts.add_win(attempt);
                }
            }
        }
        Ok((
            Self { warnings: gathering.warnings, offered: gathering.offered, ..firsts },
            recordings,
        ))
    }

    /// Takes in the readings of a run's first screens: from the parser, or else from beside the run.
    pub fn learn(&mut self, model: &Model, run: &Run) -> Result<()> {
        let readings = match self.parser_limit {
            Some(limit) => Parsing::new(model, limit)?.read(run)?,
            None => readings::load(run)?,
        };
        self.add_readings(run, &readings);
        Ok(())
    }

    /// Has the parser read one first screen.
    pub fn learn_screen(&mut self, model: &Model, level: usize, first: Frame) -> Result<()> {
        ensure!(
            self.parser_limit.is_some(),
            "{} has its own parser, and none of its recordings starts a level with this screen; \
             give the screen's reading, or let the parser run with --parse",
            model.name
        );
        let attempts = vec![Attempt { level, line: 1, first, steps: Vec::new() }];
        let (name, recording) =
            ("the screen".to_owned(), Recording { attempts, ..Recording::default() });
        self.learn(
            model,
            &Run { path: name.clone().into(), name, recording, last_line: 1, ..Run::default() },
        )
    }

    pub fn reading_of(&self, screen: &Frame) -> Option<&Reading> {
        self.readings.iter().find(|(known, _)| known == screen).map(|(_, reading)| reading)
    }

    fn add_win(&mut self, attempt: &Attempt) {
        let (wins, actions) = (self.wins.entry(attempt.level).or_default(), attempt.actions());
        if !wins.contains(&actions) {
            wins.insert(wins.partition_point(|win| win.len() <= actions.len()), actions);
            wins.truncate(WINS_A_LEVEL);
        }
    }

    fn add_readings(&mut self, run: &Run, readings: &Readings) {
        let mut screen = 0;
        for attempt in &run.recording.attempts {
            if self.reading_of(&attempt.first).is_none() {
                let place = format!("{}:{}", readings.file, readings.lines[screen]);
                let json = readings.json[screen].clone();
                self.readings.push((attempt.first.clone(), Reading { json, place }));
            }
            screen += 1 + attempt.steps.iter().flat_map(|step| &step.screen).count();
        }
    }
}
