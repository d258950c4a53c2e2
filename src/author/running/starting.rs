//! Starts a level: from a recorded first screen, from a given one, or from a parser's reading.

use std::mem;
use std::rc::Rc;

use super::engine::Engine;
use super::program::Program;
use super::question::Question;
use super::state::{Origin, Position};
use super::{Outcome, Running, State, asking};
use crate::author::runs::Reading;
use crate::base::{Result, bail, ensure};
use crate::format::Kind;
use crate::play::Frame;

const CARRIED: &str = "the game keeps state across RESET, so its first screen may differ from the one \
                       that the model starts again from; follow a recording of it to be sure";

impl Running {
    /// `level` counts from 0. Without a screen, it takes the one that the model's recordings show.
    pub fn start(&mut self, level: usize, screen: Option<&Frame>) -> Result<State> {
        let recorded = self.firsts.screens.get(&level).cloned();
        if let Some(screen) = screen.filter(|&screen| Some(screen) != recorded.as_ref()) {
            return self.start_from_screen(level, screen);
        } else if let Some(known) = self.starts.get(&level) {
            return Ok(known.clone());
        }
        let Some(screen) = recorded else {
            let known = Vec::from_iter(self.levels().map(|level| (level + 1).to_string()));
            bail!(
                "no recording of {} shows the first screen of level {}; they show [{}]",
                self.model.name,
                level + 1,
                known.join(", ")
            );
        };
        let start = self.start_from_screen(level, &screen)?;
        self.starts.insert(level, start.clone());
        Ok(start)
    }

    /// The start of a state's attempt, or else of its level.
    pub fn restart(&mut self, state: &State) -> Result<State> {
        self.warn_of_carried_state();
        match (state.start(), state.level()) {
            (start, _) if start.outcome() == Outcome::Ok => Ok(start.clone()),
            (_, level) if self.firsts.screens.contains_key(&level) => self.start(level, None),
            (_, level) => Ok(self.unknown(level)),
        }
    }

    /// For a RESET that only the model plays.
    pub fn warn_of_carried_state(&mut self) {
        if self.model.manifest.carries_state && !mem::replace(&mut self.has_restarted, true) {
            self.warnings.push(CARRIED.to_owned());
        }
    }

    /// A reading that is new is compiled into the program, which takes some seconds.
    pub fn start_from_reading(&mut self, level: usize, reading: Reading) -> Result<State> {
        ensure!(
            self.model.manifest.kind() == Kind::Parsed,
            "{} has no parser, so it starts from a screen, and not from a reading",
            self.model.name
        );
        let value = |json: &str| serde_json::from_str::<serde_json::Value>(json).ok();
        // Numbers past 64 bits are read as floats, which could make two readings look alike.
        let digits = |json: &str| {
            let mut all =
                Vec::from_iter(json.split(|c: char| !c.is_ascii_digit()).map(str::to_owned));
            all.retain(|number| number.len() > 18);
            all
        };
        let wanted = (value(&reading.json), digits(&reading.json));
        let is_wanted = |known: &Reading| {
            known.json == reading.json
                || wanted.0.is_some() && (value(&known.json), digits(&known.json)) == wanted
        };
        let number = self.readings.iter().position(is_wanted).unwrap_or(self.readings.len());
        if number == self.readings.len() {
            let readings = [&self.readings[..], &[reading]].concat();
            let program = Program::compile(&self.lean.afresh(), &self.model, &readings)?;
            self.engine = Engine::new(&self.lean, program, self.engine.generation);
            self.readings = readings;
            if self.wants_native {
                self.engine.build();
            }
        }
        self.start_from(level, Frame::numbered(number))
    }

    /// The state of a level about which the model says nothing.
    pub(super) fn unknown(&self, level: usize) -> State {
        let (origin, slot) = (Origin::First(Frame::numbered(0)), self.slots.take());
        State(Rc::new(Position { level, outcome: Outcome::Unknown, origin, slot }))
    }

    pub(super) fn needs_reading(&self, screen: &Frame) -> bool {
        self.model.manifest.kind() == Kind::Parsed && self.firsts.reading_of(screen).is_none()
    }

    fn start_from_screen(&mut self, level: usize, screen: &Frame) -> Result<State> {
        if self.needs_reading(screen) {
            self.firsts.learn_screen(&self.model, level, screen.clone())?;
        }
        match self.firsts.reading_of(screen) {
            Some(reading) => self.start_from_reading(level, reading.clone()),
            None => self.start_from(level, screen.clone()),
        }
    }

    fn start_from(&mut self, level: usize, first: Frame) -> Result<State> {
        let (slot, mut outcome) = (self.slots.take(), Outcome::Unknown);
        self.ask([], [Question::Start { slot: slot.number, level, first: &first }], |answer| {
            outcome = asking::outcome(answer)?;
            Ok(())
        })?;
        slot.filled_in.set(self.engine.generation);
        Ok(State(Rc::new(Position { level, outcome, origin: Origin::First(first), slot })))
    }
}
