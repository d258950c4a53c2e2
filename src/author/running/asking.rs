//! Puts questions to Lean, after giving it back any world that it lost in a restart.

use std::collections::VecDeque;
use std::fmt::Write;
use std::iter;

use serde::de::DeserializeOwned;

use super::question::Question;
use super::slots::Slot;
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
        let (slot, level, generation) = (&state.0.slot, state.level(), self.engine.generation);
        let is_filled = |slot: &Slot| slot.filled_in.get() == generation;
        if is_filled(slot) {
            return Ok(());
        }
        let Some(trail) = state.trail() else {
            let start = Question::Start { slot: slot.number, level, first: state.first() };
            return self.exchange([start], |_| Ok(())).map(|()| slot.filled_in.set(generation));
        };
        self.restore(state.start())?;
        let (mut from, mut lost) = (&state.start().0.slot, vec![(trail, slot)]);
        for milestone in trail.milestones() {
            let slot = milestone.slot.get_or_init(|| self.slots.take());
            if is_filled(slot) {
                from = slot;
                break;
            }
            lost.push((&milestone.trail, slot));
        }
        for (trail, slot) in lost.into_iter().rev() {
            let sources = iter::once(std::mem::replace(&mut from, slot)).chain(iter::repeat(slot));
            let steps = trail.recent.iter().zip(sources).map(|(&action, from)| Question::Step {
                slot: slot.number,
                from: from.number,
                level,
                action,
            });
            self.exchange(steps, |_| Ok(()))?;
            slot.filled_in.set(generation);
        }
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
                process.send(std::mem::take(&mut text));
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
