//! Puts questions to Lean, after giving it back any world that it lost in a restart.

use std::collections::VecDeque;
use std::fmt::Write;

use serde::de::DeserializeOwned;

use super::question::Question;
use super::{Outcome, Running, State};
use crate::base::{Result, unchecked};

/// Questions are sent ahead of their answers, but no more than any pipe holds, or both could wait.
const WINDOW_BYTES: usize = 4000;

impl Running {
    /// Hands each answer to `take`. The questions may be about the worlds of `states`.
    pub(super) fn ask<'a>(
        &mut self,
        states: impl IntoIterator<Item = &'a State>,
        questions: impl IntoIterator<Item = Question<'a>>,
        take: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        self.engine.prepare(&self.model)?;
        states.into_iter().try_for_each(|state| self.restore(state))?;
        self.exchange(questions, take)
    }

    /// The answer to a question about each state, or `None` where there is no world.
    pub(super) fn ask_each<'a, T: DeserializeOwned>(
        &mut self,
        states: &'a [State],
        question: impl Fn(&'a State) -> Question<'a>,
    ) -> Result<Vec<Option<T>>> {
        let has_world = |state: &&State| state.outcome() != Outcome::Unknown;
        let (known, mut answers) = (states.iter().filter(has_world), VecDeque::new());
        self.ask(known.clone(), known.map(question), |answer| {
            answers.push_back(serde_json::from_str(answer)?);
            Ok(())
        })?;
        let answer = |state| has_world(&state).then(|| answers.pop_front()).flatten();
        Ok(states.iter().map(answer).collect())
    }

    fn restore(&mut self, state: &State) -> Result<()> {
        let (slot, level) = (state.0.slot.number, state.level());
        if state.0.slot.filled_in.get() == self.engine.generation {
            return Ok(());
        }
        match state.trail() {
            None => {
                self.exchange([Question::Start { slot, level, first: state.first() }], |_| Ok(()))
            }
            Some(trail) => {
                self.restore(state.start())?;
                let sources =
                    [state.start().0.slot.number].into_iter().chain(std::iter::repeat(slot));
                let step = |(action, from)| Question::Step { slot, from, level, action };
                self.exchange(trail.actions().zip(sources).map(step), |_| Ok(()))
            }
        }?;
        state.0.slot.filled_in.set(self.engine.generation);
        Ok(())
    }

    fn exchange<'a>(
        &mut self,
        questions: impl IntoIterator<Item = Question<'a>>,
        mut take: impl FnMut(&str) -> Result<()>,
    ) -> Result<()> {
        let (model, deadline, mb) =
            (&self.model, self.deadline, self.lean.budget().limits.memory_mb);
        let mut text =
            String::from_iter(self.slots.sweep().iter().map(|slot| format!("drop {slot}\n")));
        let (mut questions, mut sent) = (questions.into_iter(), Vec::new());
        self.engine.talk(|process| {
            loop {
                let full = text.len() + WINDOW_BYTES;
                while text.len() < full
                    && let Some(question) = questions.next()
                {
                    write!(text, "{question}")?;
                    sent.push(question);
                }
                process.send(&std::mem::take(&mut text));
                if sent.is_empty() {
                    return Ok(());
                }
                for question in sent.drain(..) {
                    let answer = process.line(deadline);
                    take(
                        &answer
                            .map_err(|silence| question.unanswered(model, silence, deadline, mb))?,
                    )?;
                }
            }
        })
    }
}

pub(super) fn outcome(answer: &str) -> Result<Outcome> {
    let all = [Outcome::Ok, Outcome::Won, Outcome::Lost, Outcome::Unknown];
    match all.into_iter().find(|outcome| outcome.word() == answer) {
        Some(outcome) => Ok(outcome),
        None => unchecked!("Lean's answer is no outcome: {answer:.100}"),
    }
}
