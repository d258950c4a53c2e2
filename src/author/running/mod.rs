//! A model that can be asked: it starts levels, steps from any earlier state, and tells what it shows.
//!
//! `program` is the Lean that runs, `engine` keeps a process of it, and `asking` talks to that. A
//! `state` outlives the process, by its `trail`. `starting`, `following` and `playing` are the ways to reach one.
//! `trying` takes steps that are to be compared with the real game's, and `planning` hands a state to the planner.

mod asking;
mod engine;
mod following;
mod hints;
mod planning;
pub mod playing;
mod program;
mod question;
mod slots;
mod starting;
mod state;
mod trail;
mod trying;

use std::collections::HashMap;
use std::time::Duration;

use anyhow::Context;
use serde_json::value::RawValue;

use super::runs::{Firsts, Reading};
use crate::base::{Result, bail, ensure, unchecked};
use crate::format::Kind;
use crate::lean::Lean;
use crate::model::Model;
use crate::play::{Action, Frame};
use engine::Engine;
use program::Program;
use question::Question;
use slots::Slots;
pub use state::{Outcome, State};
pub use trying::{Opening, Surprise, Tried};

/// For one call of a model's function, where a command has no `--deadline`.
pub const USUAL_DEADLINE: Duration = Duration::from_secs(10);

pub struct Running {
    pub model: Model,
    /// For each call of one of the model's functions.
    pub deadline: Duration,
    lean: Lean,
    engine: Engine,
    wants_native: bool,
    slots: Slots,
    firsts: Firsts,
    /// The starts from recorded screens, which are asked for again and again.
    starts: HashMap<usize, State>,
    /// For a model with its own parser, the readings that the program can start from.
    readings: Vec<Reading>,
    /// A game that carries state is warned of only at the first RESET.
    has_restarted: bool,
    warnings: Vec<String>,
}

impl Running {
    /// Compiles the model, and starts it. Nothing is compared with the recordings.
    pub fn start_up(lean: &Lean, model: Model, firsts: Firsts, deadline: Duration) -> Result<Self> {
        let mut readings: Vec<Reading> = Vec::new();
        for (_, reading) in &firsts.readings {
            if readings.iter().all(|known| known.json != reading.json) {
                readings.push(reading.clone());
            }
        }
        ensure!(
            model.manifest.kind() == Kind::Drawn || !readings.is_empty(),
            "a model with its own parser needs a recording that shows a level's first screen"
        );
        let mut engine = Engine::new(lean, Program::compile(lean, &model, &readings)?, 0);
        engine.prepare(&model)?;
        Ok(Self {
            has_restarted: false,
            warnings: firsts.warnings.clone(),
            lean: lean.clone(),
            wants_native: false,
            slots: Slots::default(),
            starts: HashMap::new(),
            model,
            deadline,
            engine,
            firsts,
            readings,
        })
    }

    /// Builds native code in the background. It takes over at the first request after that.
    pub fn build_native(&mut self) {
        self.wants_native = true;
        self.engine.build();
    }

    pub fn wait_for_native(&mut self) -> Result<()> {
        self.build_native();
        self.engine.finish_build();
        self.engine.prepare(&self.model)
    }

    pub fn is_native(&self) -> bool {
        self.engine.is_native()
    }

    pub fn rules(&self) -> &[String] {
        &self.engine.rules
    }

    /// The levels, from 0, whose first screens are known.
    pub fn levels(&self) -> impl Iterator<Item = usize> {
        self.firsts.screens.keys().copied()
    }

    /// Those that have not been taken yet.
    pub fn take_warnings(&mut self) -> Vec<String> {
        self.warnings.drain(..).chain(self.engine.warnings.drain(..)).collect()
    }

    /// Has Lean drop the worlds of states that are gone now, and not at the next question.
    pub fn forget_freed(&mut self) -> Result<()> {
        self.ask([], [], |_| Ok(()))
    }

    pub fn step(&mut self, state: &State, action: Action) -> Result<State> {
        Ok(self.step_each(&[(state.clone(), action)])?.remove(0))
    }

    pub fn step_each(&mut self, steps: &[(State, Action)]) -> Result<Vec<State>> {
        if let Some((state, action)) =
            steps.iter().find(|(state, _)| state.outcome() != Outcome::Ok)
        {
            let (level, outcome) = (state.level() + 1, state.outcome().word());
            bail!(
                "{action} cannot follow a state of level {level} whose outcome is `{outcome}`; \
                 start a level, or step from an earlier state"
            );
        }
        let slots = Vec::from_iter(steps.iter().map(|_| self.slots.take()));
        let questions = steps.iter().zip(&slots).map(|((state, action), slot)| Question::Step {
            slot: slot.number,
            from: state.0.slot.number,
            level: state.level(),
            action: *action,
        });
        let mut outcomes = Vec::with_capacity(steps.len());
        self.ask(steps.iter().map(|(state, _)| state), questions, |answer| {
            outcomes.push(asking::outcome(answer)?);
            Ok(())
        })?;
        let states =
            steps.iter().zip(outcomes).zip(slots).map(|(((state, action), outcome), slot)| {
                slot.filled_in.set(self.engine.generation);
                state.after(*action, outcome, slot)
            });
        Ok(states.collect())
    }

    /// A state has none if its outcome is unknown, or if the model has its own parser.
    pub fn screens(&mut self, states: &[State]) -> Result<Vec<Option<Frame>>> {
        if self.model.manifest.kind() == Kind::Parsed {
            return Ok(vec![None; states.len()]);
        }
        let changes: Vec<Option<Vec<u32>>> = self.ask_each(states, Question::Draw)?;
        let screen = |(state, words): (&State, Option<Vec<u32>>)| {
            words.map(|words| changed(state.first(), &words)).transpose()
        };
        states.iter().zip(changes).map(screen).collect()
    }

    /// What a model with its own parser expects that to read.
    pub fn views(&mut self, states: &[State]) -> Result<Vec<Option<Box<RawValue>>>> {
        match self.model.manifest.kind() {
            Kind::Drawn => Ok(vec![None; states.len()]),
            Kind::Parsed => self.ask_each(states, Question::Draw),
        }
    }

    /// The rules whose guards held on the step that led to each state.
    pub fn fired(&mut self, states: &[State]) -> Result<Vec<Vec<String>>> {
        let numbers: Vec<Option<Vec<usize>>> = self.ask_each(states, Question::Fired)?;
        let names = |numbers: Option<Vec<usize>>| {
            numbers.iter().flatten().flat_map(|&rule| self.rules().get(rule).cloned()).collect()
        };
        Ok(numbers.into_iter().map(names).collect())
    }

    pub fn worlds(&mut self, states: &[State]) -> Result<Vec<Option<String>>> {
        self.ask_each(states, Question::World)
    }

    /// Equal worlds have equal hashes, in every process.
    pub fn hashes(&mut self, states: &[State]) -> Result<Vec<Option<u64>>> {
        self.ask_each(states, Question::Hash)
    }

    /// Whether two states have the same level, outcome, board and world, however they were reached.
    pub fn are_same(&mut self, one: &State, other: &State) -> Result<bool> {
        let mut same = (one.level(), one.outcome()) == (other.level(), other.outcome());
        if same && one.outcome() != Outcome::Unknown {
            self.ask([one, other], [Question::Same(one, other)], |answer| {
                same = answer == "true";
                Ok(())
            })?;
        }
        Ok(same)
    }
}

/// `words` has the place of each 8 pixels that differ from `first`, and then their XOR.
fn changed(first: &Frame, words: &[u32]) -> Result<Frame> {
    let mut pixels = *first.pixels();
    for &[place, word] in words.as_chunks().0 {
        let Some(eight) = pixels.chunks_mut(8).nth(usize::try_from(place)?) else {
            unchecked!("Lean drew outside the screen");
        };
        let digits = word.to_le_bytes().into_iter().flat_map(|byte| [byte % 16, byte / 16]);
        eight.iter_mut().zip(digits).for_each(|(pixel, digit)| *pixel ^= digit);
    }
    Ok(Frame::from_pixels(&pixels).context("Lean drew no screen")?)
}
