//! Steps with all that the model says of them, and how that differs from a real step.

use std::iter;

use super::question::Question;
use super::slots::Slot;
use super::{Outcome, Running, State, asking, changed};
use crate::base::Result;
use crate::play::{Action, Frame, Step};

/// How many steps are sent before it is known whether the attempt has ended.
const AHEAD: usize = 64;

/// The start of a level that the model knows.
#[derive(Clone)]
pub struct Opening {
    pub state: State,
    /// What the model draws. For one with its own parser, this and every later screen is the real first.
    pub screen: Frame,
    /// Not 0 on each pixel that is left out.
    ignored: Frame,
    /// Their number. A model with its own parser has readings, and ignores none.
    pub ignored_pixels: u64,
}

#[derive(Clone)]
pub struct Tried {
    pub action: Action,
    pub state: State,
    /// The rules whose guard holds, and those of them whose effect does not.
    pub fired: Vec<usize>,
    pub broken: Vec<usize>,
    /// Whether the world is the one before.
    pub stayed: bool,
    pub screen: Frame,
}

/// The causes by which counterexamples are grouped.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Surprise {
    FirstScreen(usize),
    /// The model's, and the real one.
    Outcome(Outcome, Outcome),
    /// On a step where these rules fired.
    Pixels(Vec<usize>),
    Rule(usize),
}

type Answer = Option<(Outcome, Vec<usize>, Vec<usize>, bool, Vec<u32>)>;

impl Running {
    /// `None` if the model does not know the level.
    pub fn open(&mut self, level: usize, first: &Frame) -> Result<Option<Opening>> {
        let states = [self.start(level, Some(first))?];
        let Some(words) = self.ask_each::<Vec<u32>>(&states, Question::Ignored)?.remove(0) else {
            return Ok(None);
        };
        let (drawn, ignored) =
            (self.screens(&states)?.remove(0), changed(&Frame::numbered(0), &words)?);
        let left_out = ignored.pixels().iter().filter(|&&pixel| pixel != 0 && drawn.is_some());
        let (ignored_pixels, screen) =
            (left_out.count() as u64, drawn.unwrap_or_else(|| first.clone()));
        let [state] = states;
        Ok(Some(Opening { state, screen, ignored, ignored_pixels }))
    }

    /// Tries each action on one state, which shows `screen`.
    pub fn try_each(
        &mut self,
        (state, screen): (&State, &Frame),
        actions: &[Action],
    ) -> Result<Vec<Tried>> {
        let slots = Vec::from_iter(actions.iter().map(|_| self.slots.take()));
        let answers = self.ask_tries(state, iter::repeat(&state.0.slot), &slots, actions)?;
        let all = actions.iter().zip(slots).zip(answers);
        all.map(|((&action, slot), answer)| self.tried((state, screen), action, slot, answer))
            .collect()
    }

    /// Tries one action after the other, up to the first whose outcome is not `ok`.
    pub fn try_along(&mut self, from: (&State, &Frame), actions: &[Action]) -> Result<Vec<Tried>> {
        let mut all: Vec<Tried> = Vec::new();
        for actions in actions.chunks(AHEAD) {
            let state = all.last().map_or(from.0, |last| &last.state).clone();
            let slots = Vec::from_iter(actions.iter().map(|_| self.slots.take()));
            let sources = iter::once(&state.0.slot).chain(&slots);
            let answers = self.ask_tries(&state, sources, &slots, actions)?;
            for ((&action, slot), answer) in actions.iter().zip(slots).zip(answers) {
                let next =
                    self.tried(all.last().map_or(from, Tried::place), action, slot, answer)?;
                let has_ended = next.outcome() != Outcome::Ok;
                all.push(next);
                if has_ended {
                    return Ok(all);
                }
            }
        }
        Ok(all)
    }

    /// As `try_along`, and several times as fast, since nothing is drawn.
    pub fn step_along(&mut self, from: &State, actions: &[Action]) -> Result<Vec<State>> {
        let (mut all, level) = (Vec::<State>::new(), from.level());
        for actions in actions.chunks(AHEAD) {
            let state = all.last().unwrap_or(from).clone();
            let slots = Vec::from_iter(actions.iter().map(|_| self.slots.take()));
            let sources = iter::once(&state.0.slot).chain(&slots);
            let questions = sources.zip(&slots).zip(actions).map(|((from, slot), &action)| {
                Question::Step { slot: slot.number, from: from.number, level, action }
            });
            let mut outcomes = Vec::new();
            self.ask([&state], questions, |answer| {
                outcomes.push(asking::outcome(answer)?);
                Ok(())
            })?;
            for ((&action, slot), outcome) in actions.iter().zip(slots).zip(outcomes) {
                slot.filled_in.set(self.engine.generation);
                all.push(all.last().unwrap_or(from).after(action, outcome, slot));
                if outcome != Outcome::Ok {
                    return Ok(all);
                }
            }
        }
        Ok(all)
    }

    fn ask_tries<'a>(
        &mut self,
        state: &'a State,
        sources: impl Iterator<Item = &'a Slot>,
        slots: &[Slot],
        actions: &[Action],
    ) -> Result<Vec<Answer>> {
        let (level, mut answers) = (state.level(), Vec::with_capacity(actions.len()));
        let questions = sources.zip(slots).zip(actions).map(|((from, slot), &action)| {
            Question::Try { slot: slot.number, from: from.number, level, action }
        });
        self.ask([state], questions, |answer| {
            answers.push(serde_json::from_str(answer)?);
            Ok(())
        })?;
        Ok(answers)
    }

    fn tried(
        &self,
        (state, screen): (&State, &Frame),
        action: Action,
        slot: Slot,
        answer: Answer,
    ) -> Result<Tried> {
        let (outcome, fired, broken, stayed, words) =
            answer.unwrap_or((Outcome::Unknown, Vec::new(), Vec::new(), false, Vec::new()));
        slot.filled_in.set(self.engine.generation);
        let screen = if words.is_empty() { screen.clone() } else { changed(screen, &words)? };
        Ok(Tried {
            action,
            state: state.after(action, outcome, slot),
            fired,
            broken,
            stayed,
            screen,
        })
    }
}

impl Tried {
    pub fn outcome(&self) -> Outcome {
        self.state.outcome()
    }

    pub fn place(&self) -> (&State, &Frame) {
        (&self.state, &self.screen)
    }
}

impl Opening {
    pub fn place(&self) -> (&State, &Frame) {
        (&self.state, &self.screen)
    }

    pub fn surprise_at_first(&self, real: &Frame) -> Option<Surprise> {
        (!self.fits(&self.screen, real)).then(|| Surprise::FirstScreen(self.state.level()))
    }

    /// `None` too where the model says `unknown`.
    pub fn surprise(&self, ours: &Tried, real: &Step) -> Option<Surprise> {
        match (ours.outcome(), Outcome::from(real.outcome)) {
            (Outcome::Unknown, _) => None,
            (said, seen) if said != seen => Some(Surprise::Outcome(said, seen)),
            _ if real.screen.as_ref().is_some_and(|real| !self.fits(&ours.screen, real)) => {
                Some(Surprise::Pixels(ours.fired.clone()))
            }
            _ => ours.broken.first().map(|&rule| Surprise::Rule(rule)),
        }
    }

    fn fits(&self, drawn: &Frame, real: &Frame) -> bool {
        let mut pixels = drawn.pixels().iter().zip(real.pixels()).zip(self.ignored.pixels());
        drawn == real || pixels.all(|((ours, theirs), &ignored)| ours == theirs || ignored != 0)
    }
}
