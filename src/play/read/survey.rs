//! The one pass over a file.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::Read;

use anyhow::{Result, ensure};

use super::attempts::Cutter;
use super::damage::Damage;
use super::dialect::{self, Mark};
use super::entry::{Entry, Grids, Input};
use super::grids::Lifter;
use super::lines::Lines;
use super::list::Cue;
use super::scenes::Filming;
use super::tally::{History, Tally};
use super::{Frame, Recording, limits};

#[derive(Default)]
struct Play {
    history: History,
    cutter: Cutter,
    cues: Vec<Cue>,
}

#[derive(Default)]
pub struct Survey {
    pub name: String,
    pub tally: Tally,
    /// Each game id, with the line on which it first stands.
    pub games: Vec<(String, usize)>,
    pub recording: Recording,
    /// The actions that the engine took, play by play.
    pub cues: Vec<Cue>,
    pub marks: BTreeSet<Mark>,
    pub offered: BTreeSet<u8>,
    pub damage: Option<Damage>,
    /// Only where the screens are to be shown.
    pub filming: Option<Filming>,
    plays: Vec<Play>,
    play_of: HashMap<(Option<String>, Option<String>), usize>,
    /// Equal screens share their memory.
    screens: HashSet<Frame>,
    warnings: usize,
}

impl Survey {
    pub fn of(name: &str, input: impl Read) -> Self {
        Self::with(name, input, None)
    }

    pub fn with(name: &str, input: impl Read, filming: Option<Filming>) -> Self {
        let mut survey = Self { name: name.to_owned(), filming, ..Self::default() };
        match Lines::new(input) {
            Ok(mut lines) => {
                if let Err(cause) = survey.scan(&mut lines) {
                    survey.note(Damage::of_file(lines.number(), cause));
                }
            }
            Err(error) => survey.note(Damage::of_file(1, error.into())),
        }
        survey.finish();
        survey
    }

    /// Damage does not end the scan until a step line shows that the file is a recording.
    fn scan(&mut self, lines: &mut Lines) -> Result<()> {
        let mut lifter = Lifter::new();
        while lines.advance()? {
            self.tally.lines += 1;
            if let Some(damage) = &mut self.damage {
                damage.cut_tail = false;
                if self.is_recording() {
                    break;
                }
            }
            let (line, text) = (lines.number(), lines.text());
            let grids = match &self.filming {
                Some(filming) if filming.animated.has(line) => Grids::All,
                _ => Grids::LastTwo,
            };
            match lifter.lift(text) {
                Ok(lifted) => match Entry::parse(lifted, grids) {
                    Ok(entry) => self.take(line, entry)?,
                    Err(cause) => self.note(Damage::of_line(line, cause, text, &lifted.json)),
                },
                Err(cause) => self.note(Damage::of_line(line, cause, text, b"{}")),
            }
        }
        Ok(())
    }

    /// Only the first damage is reported, but any may show what the file was meant to be.
    fn note(&mut self, damage: Damage) {
        match &mut self.damage {
            Some(first) => {
                first.cut_tail = false;
                first.likeness = first.likeness.max(damage.likeness);
            }
            none => *none = Some(damage),
        }
    }

    fn take(&mut self, line: usize, entry: Entry) -> Result<()> {
        self.marks.extend(&entry.marks);
        self.offered.extend(&entry.offered);
        self.recording.stray_steps += entry.stray_steps;
        self.recording.levels = self.recording.levels.max(entry.levels);
        self.recording.date = self.recording.date.max(entry.date);
        if let Some(id) = &entry.game_id
            && !self.games.iter().any(|(known, _)| known == id)
        {
            ensure!(
                self.games.len() < limits::GAMES,
                "the file has more than the limit of {} game ids; split it into its plays",
                limits::GAMES
            );
            self.games.push((id.clone(), line));
        }
        let steps = self.tally.step_lines + usize::from(entry.step.is_some());
        ensure!(
            steps + self.recording.stray_steps <= limits::STEPS,
            "the file has more than the limit of {} steps; split it into its plays",
            limits::STEPS
        );
        let Some(mut step) = entry.step else {
            self.tally.other_lines += 1;
            return Ok(());
        };
        step.last = step.last.map(|screen| self.share(screen));

        let key = (step.guid.clone(), entry.game_id.filter(|_| step.guid.is_none()));
        if step.starts_play || !self.play_of.contains_key(&key) {
            self.play_of.insert(key.clone(), self.plays.len());
            self.plays.push(Play::default());
        }
        if let Some(filming) = &mut self.filming {
            filming.push(self.play_of[&key], line, &step);
        }
        let play = &mut self.plays[self.play_of[&key]];
        let no_opening = !play.history.started() && step.input != Input::Reset;
        self.tally.count(&step, &entry.marks, &mut play.history);
        let (input, cleared) = (step.input, step.levels_completed);
        let is_gap = step.last.is_none() && play.history.has_screens();
        let is_ignored = play.cutter.ignores(&step);
        let warning = play.cutter.push(line, step, entry.levels);
        if !is_ignored {
            let started = play.cutter.attempts.last().filter(|attempt| attempt.line == line);
            let starts = started.map(|attempt| (attempt.level, attempt.first.clone()));
            let mut latest =
                play.cutter.attempts.iter().rev().take(2).flat_map(|it| it.steps.last());
            let outcome = latest.find(|step| step.line == line).map(|step| step.outcome);
            let opens_play = play.cues.is_empty();
            play.cues.push(Cue { line, input, opens_play, cleared, is_gap, outcome, starts });
        }
        if let Some(warning) = warning {
            self.warn(line, &warning);
        }
        if no_opening {
            self.marks.insert(Mark::NoOpening);
            self.warn(
                line,
                "the play has no opening screen, so its steps are uncovered until a level starts",
            );
        }
        Ok(())
    }

    fn share(&mut self, screen: Frame) -> Frame {
        self.screens.get(&screen).cloned().unwrap_or_else(|| {
            self.screens.insert(screen.clone());
            screen
        })
    }

    fn warn(&mut self, line: usize, warning: &str) {
        self.warnings += 1;
        if self.warnings <= limits::WARNINGS {
            let warning = format!("{}:{line}: {warning}", self.name);
            self.recording.warnings.push(warning);
        }
    }

    fn finish(&mut self) {
        let (name, warnings) = (&self.name, &mut self.recording.warnings);
        if let more @ 1.. = self.warnings.saturating_sub(limits::WARNINGS) {
            warnings.push(format!("{name}: {more} more warnings are not shown"));
        }
        if let Some(Damage { line, .. }) = self.damage.as_ref().filter(|damage| damage.cut_tail) {
            warnings.push(format!(
                "{name}:{line}: the last line is cut off, as when a writer is killed, and is left out"
            ));
        }
        let lost = self.plays.iter().filter(|p| p.history.actions_lost());
        if let plays @ 1.. = lost.count() {
            self.marks.insert(Mark::ActionsLost);
            self.tally.lose_actions(plays);
        }
        if self.marks.contains(&Mark::Board) && self.games.is_empty() {
            self.games.extend(dialect::duck_game(name).map(|id| (id, 1)));
        }
        self.recording.game_id = self.games.first().map(|game| game.0.clone());
        for play in self.plays.drain(..) {
            self.cues.extend(play.cues);
            self.recording.attempts.extend(play.cutter.attempts);
            self.recording.stray_steps += play.cutter.stray_steps;
        }
    }
}
