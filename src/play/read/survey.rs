//! All that is known of one file, built up from its lines.

use std::collections::{BTreeSet, HashMap, HashSet};

use anyhow::{Result, ensure};

use super::attempts::Cutter;
use super::damage::Damage;
use super::dialect::{self, Mark};
use super::entry::{Entry, Grids, Input, shared};
use super::list::Cue;
use super::scenes::Filming;
use super::tally::{History, Tally};
use super::unopened::{Opener, Unopened};
use super::{Frame, Recording, limits};

#[derive(Default)]
struct Play {
    history: History,
    cutter: Cutter,
    cues: Vec<Cue>,
    opener: Option<Opener>,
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
    pub unopened: Vec<Unopened>,
    /// For attempt folders, the file of each line.
    pub files: Vec<String>,
    /// Whether it was a JSON list, or spread over many lines.
    pub was_taken_apart: bool,
    /// Whether some of its text looks like actions or grids.
    pub looks_like_play: bool,
    /// Whether some line has a grid, usable or not.
    pub has_grids: bool,
    /// The actions of a home-made log whose screens cannot be used.
    pub bare_actions: Option<Vec<Cue>>,
    /// Whether it has no grids, and reads as a list of actions.
    pub is_list: bool,
    /// Only where the screens are to be shown.
    pub filming: Option<Filming>,
    plays: Vec<Play>,
    play_of: HashMap<(Option<String>, Option<String>), usize>,
    screens: HashSet<Frame>,
    warnings: usize,
}

impl Survey {
    pub fn new(name: &str, filming: Option<Filming>) -> Self {
        Self { name: name.to_owned(), filming, ..Self::default() }
    }

    /// Which grids to keep of a line.
    pub fn grids_of(&self, line: usize) -> Grids {
        match &self.filming {
            Some(filming) if filming.animated.has(line) => Grids::All,
            _ => Grids::LastTwo,
        }
    }

    pub fn take(&mut self, line: usize, entry: Entry) -> Result<()> {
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
        limits::check_steps(steps + self.recording.stray_steps)?;
        let Some(mut step) = entry.step else {
            self.tally.other_lines += 1;
            return Ok(());
        };
        step.screens.last = step.screens.last.map(|screen| shared(&screen, &mut self.screens));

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
        let is_gap = step.screens.last.is_none() && play.history.has_screens();
        let is_ignored = play.cutter.ignores(&step);
        if no_opening {
            play.opener = Opener::at(line, &step);
        }
        if let Some(opener) = &mut play.opener {
            opener.push(line, &step, entry.levels);
        }
        let earlier = play.cutter.attempts.len();
        let warning = play.cutter.push(line, step, entry.levels);
        if !is_ignored {
            let started =
                play.cutter.attempts[earlier..].last().filter(|attempt| attempt.line == line);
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
            self.warn(line, Unopened::WARNING);
        }
        Ok(())
    }

    pub fn warn(&mut self, line: usize, warning: &str) {
        self.warnings += 1;
        if self.warnings <= limits::WARNINGS {
            let warning = format!("{}:{line}: {warning}", self.name);
            self.recording.warnings.push(warning);
        }
    }

    pub fn finished(mut self) -> Self {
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
            let place = self.recording.attempts.len();
            self.unopened.extend(play.opener.and_then(|opener| opener.finish(place)));
            self.recording.attempts.extend(play.cutter.attempts);
            self.recording.stray_steps += play.cutter.stray_steps;
        }
        self
    }
}
