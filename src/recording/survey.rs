//! The one pass over a file, and the judgement of what it can be used for.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::Read;

use anyhow::{Result, anyhow, bail, ensure};
use serde::Serialize;
use serde::de::IgnoredAny;

use super::attempts::Cutter;
use super::dialect::{self, Mark};
use super::entry::{Entry, Input, without_position};
use super::grids::Lifter;
use super::lines::Lines;
use super::tally::{History, Tally};
use super::{Frame, Recording, limits};

const SMALLEST_LINE: &str = r#"Write one JSON object a line, the first for a RESET. The smallest line that is accepted is
  {"data": {"action_input": {"id": "ACTION1"}, "frame": [GRID], "state": "NOT_FINISHED", "levels_completed": 0}}
where GRID is the screen after the action: 64 lists of 64 colours from 0 to 15"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reading {
    Ok,
    OkCutTail,
    NoFrames,
    NoTransitions,
    ActionsLost,
}

/// The first line that could not be read.
struct Damage {
    line: usize,
    cause: anyhow::Error,
    /// The line stops short and nothing follows it.
    cut_tail: bool,
}

#[derive(Default)]
struct Play {
    history: History,
    cutter: Cutter,
}

#[derive(Default)]
pub struct Survey {
    pub name: String,
    pub tally: Tally,
    /// Each game id, with the line on which it first stands.
    pub games: Vec<(String, usize)>,
    /// A line that could not be read has the key of a step line.
    pub resembles_recording: bool,
    recording: Recording,
    marks: BTreeSet<Mark>,
    plays: Vec<Play>,
    play_of: HashMap<(Option<String>, Option<String>), usize>,
    /// Equal screens share their memory.
    screens: HashSet<Frame>,
    warnings: usize,
    damage: Option<Damage>,
}

impl Survey {
    pub fn of(name: &str, input: impl Read) -> Self {
        let mut survey = Self {
            name: name.to_owned(),
            ..Self::default()
        };
        match Lines::new(input) {
            Ok(mut lines) => {
                if let Err(cause) = survey.scan(&mut lines) {
                    survey.note_damage(lines.number(), cause, false);
                }
            }
            Err(error) => survey.note_damage(1, error.into(), false),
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
            let text = lines.text();
            match lifter.lift(text).and_then(Entry::parse) {
                Ok(entry) => self.take(lines.number(), entry)?,
                Err(cause) => {
                    self.resembles_recording |= resembles_step_line(text);
                    let syntax = lifter.lift(text).ok().and_then(|line| syntax(&line.json));
                    let cut = syntax.as_ref().is_some_and(serde_json::Error::is_eof);
                    let cause = syntax.map_or(cause, |error| explain_syntax(text, error));
                    self.note_damage(lines.number(), cause, cut);
                }
            }
        }
        Ok(())
    }

    fn note_damage(&mut self, line: usize, cause: anyhow::Error, cut_tail: bool) {
        match &mut self.damage {
            Some(first) => first.cut_tail = false,
            none => {
                *none = Some(Damage {
                    line,
                    cause,
                    cut_tail,
                });
            }
        }
    }

    fn take(&mut self, line: usize, entry: Entry) -> Result<()> {
        self.marks.extend(&entry.marks);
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

        let key = (
            step.guid.clone(),
            entry.game_id.filter(|_| step.guid.is_none()),
        );
        if step.starts_play || !self.play_of.contains_key(&key) {
            self.play_of.insert(key.clone(), self.plays.len());
            self.plays.push(Play::default());
        }
        let play = &mut self.plays[self.play_of[&key]];
        let no_opening = !play.history.started() && step.input != Input::Reset;
        self.tally.count(&step, &entry.marks, &mut play.history);
        if let Some(warning) = play.cutter.push(line, step, entry.levels) {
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
            self.games
                .extend(dialect::duck_game(name).map(|id| (id, 1)));
        }
        self.recording.game_id = self.games.first().map(|game| game.0.clone());
        for play in self.plays.drain(..) {
            self.recording.attempts.extend(play.cutter.attempts);
            self.recording.stray_steps += play.cutter.stray_steps;
        }
    }

    pub fn is_recording(&self) -> bool {
        self.tally.step_lines + self.recording.stray_steps > 0
    }

    pub fn dialect(&self) -> &'static str {
        dialect::name(|mark| self.marks.contains(mark))
    }

    pub fn reading(&self) -> Reading {
        if self.marks.contains(&Mark::ActionsLost) {
            Reading::ActionsLost
        } else if self.tally.grids == 0 && self.tally.step_lines > 0 {
            Reading::NoFrames
        } else if self.tally.transitions == 0 {
            Reading::NoTransitions
        } else if self.damage.is_some() {
            Reading::OkCutTail
        } else {
            Reading::Ok
        }
    }

    /// Why a sound file cannot back a proof, and what to do about it.
    pub fn refusal(&self) -> Option<&'static str> {
        match self.reading() {
            Reading::ActionsLost => Some(
                "the actions were lost: every line says action 0 while the screen changes. \
                 ARC-AGI-3-Agents has written such files since 2026-01-29, and the actions cannot \
                 be recovered. Record again with the toolkit's `save_recording=True`, or download \
                 the play from the replay site",
            ),
            Reading::NoFrames if self.marks.contains(&Mark::State) => Some(
                "no frames were recorded, so there is no screen to compare with. \
                 Record again with the toolkit's `include_frame_data=True`",
            ),
            Reading::NoFrames => Some(
                "the file holds actions only, with no frames. Play them through the toolkit \
                 with `save_recording=True`, and use the file that it writes",
            ),
            _ => None,
        }
    }

    /// The recording, unless the file is damaged or is something else.
    pub fn sound(&self) -> Result<&Recording> {
        let name = &self.name;
        match (&self.damage, self.is_recording()) {
            (None | Some(Damage { cut_tail: true, .. }), true) => Ok(&self.recording),
            (Some(Damage { line, cause, .. }), true) => bail!("{name}:{line}: {cause:#}"),
            (Some(Damage { line, cause, .. }), false) => {
                bail!("{name}:{line}: {cause:#}\nNo line of the file is a step. {SMALLEST_LINE}")
            }
            (None, false) if self.tally.lines == 0 => bail!("{name}: the file is empty"),
            (None, false) => bail!(
                "{name}: no line is a step: this is a home-made shape, or no recording\n{SMALLEST_LINE}"
            ),
        }
    }

    pub fn into_recording(self) -> Result<Recording> {
        self.sound()?;
        match self.refusal() {
            Some(refusal) => bail!("{}: {refusal}", self.name),
            None => Ok(self.recording),
        }
    }
}

fn syntax(json: &[u8]) -> Option<serde_json::Error> {
    serde_json::from_slice::<IgnoredAny>(json).err()
}

fn resembles_step_line(text: &[u8]) -> bool {
    memchr::memmem::find(text, br#""action_input""#).is_some()
}

fn explain_syntax(text: &[u8], error: serde_json::Error) -> anyhow::Error {
    match text {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => anyhow!("the text is UTF-16; save it as UTF-8"),
        [b'P', b'K', 3, 4, ..] => anyhow!("this is a zip file; unpack it"),
        b"{" | b"[" => anyhow!("the JSON is spread over many lines; `jq -c` puts an object on one"),
        _ if error.is_eof() => anyhow!("the line is cut off"),
        _ => {
            // The column must be one of the line as it was, with its grids.
            let error = syntax(text).unwrap_or(error);
            let column = error.column();
            without_position(error).context(format!("not valid JSON at column {column}"))
        }
    }
}
