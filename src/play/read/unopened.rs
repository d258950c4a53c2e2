//! The steps that a play with no opening screen makes on level 1, ready for a screen from elsewhere.

use super::attempts::Cutter;
use super::dialect::State;
use super::entry::{Input, Screens, StepLine};
use super::{Attempt, Frame, Recording};

#[derive(Clone, Debug)]
pub struct Unopened {
    /// Its first line.
    pub line: usize,
    /// Its place among the attempts of its recording.
    place: usize,
    /// Two, if the last line contradicts itself. Their first screen is a stand-in.
    attempts: Vec<Attempt>,
}

/// Cuts the play as if it had opened, for as long as that first attempt lasts.
pub struct Opener(Cutter);

impl Opener {
    /// `None` unless the play's first line shows level 1.
    pub fn at(line: usize, first: &StepLine) -> Option<Self> {
        let screens = Screens::one(first.screens.last.clone()?);
        let state = Some(State::NotFinished);
        let mut cutter = Cutter::default();
        cutter.push(line, StepLine { input: Input::Reset, state, screens, ..first.clone() }, None);
        (first.levels_completed == Some(0)).then_some(Self(cutter))
    }

    pub fn push(&mut self, line: usize, step: &StepLine, levels: Option<usize>) {
        if self.0.is_open() && self.0.attempts.len() == 1 {
            self.0.push(line, step.clone(), levels);
        }
    }

    pub fn finish(self, place: usize) -> Option<Unopened> {
        let mut attempts = self.0.attempts;
        let line = attempts.first()?.line;
        attempts.retain(|attempt| attempt.line == line && !attempt.steps.is_empty());
        (!attempts.is_empty()).then_some(Unopened { line, place, attempts })
    }
}

impl Unopened {
    pub const WARNING: &str =
        "the play has no opening screen, so its steps are uncovered until a level starts";

    pub fn steps(&self) -> usize {
        self.attempts[0].steps.len()
    }

    /// Makes an attempt of each play's steps, which are then stray no more.
    pub fn open_all(plays: &[Self], first: &Frame, recording: &mut Recording) {
        let mut attempts = Vec::new();
        let (mut later, mut passed) = (std::mem::take(&mut recording.attempts).into_iter(), 0);
        for play in plays {
            attempts.extend(later.by_ref().take(play.place - passed));
            passed = play.place;
            let opened = play.attempts.iter().cloned();
            attempts.extend(opened.map(|attempt| Attempt { first: first.clone(), ..attempt }));
            recording.stray_steps -= play.steps();
        }
        recording.attempts = attempts.into_iter().chain(later).collect();
    }
}
