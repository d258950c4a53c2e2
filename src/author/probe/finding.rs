//! What is worth keeping of a probe: a disagreement, or play that the model's recordings lack.

use std::collections::BTreeSet;

use super::session::Compared;
use crate::author::running::{Outcome, Running, Surprise, Tried};
use crate::base::Result;
use crate::game::Wins;
use crate::play::{self, Action, Attempt};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Aim {
    Surprise(Surprise),
    /// A step on which this rule fires.
    Rule(usize),
    /// A win of this level.
    Win(usize),
    Loss,
}

pub struct Finding {
    pub aim: Aim,
    /// It ends with the step in question.
    pub attempt: Attempt,
    /// The attempts just before it, for a game that carries state across RESET.
    pub history: Vec<Vec<Action>>,
}

/// What no recorded attempt shows.
#[derive(Default)]
pub struct Lacking(pub Vec<Aim>);

impl Lacking {
    pub fn in_attempts(running: &mut Running, attempts: &[Attempt], wins: &Wins) -> Result<Self> {
        let mut rules = BTreeSet::from_iter(0..running.rules().len());
        for attempt in attempts {
            if !rules.is_empty()
                && let Some(opening) = running.open(attempt.level, &attempt.first)?
            {
                for tried in running.try_along(opening.place(), &attempt.actions())? {
                    rules.retain(|rule| !tried.fired.contains(rule));
                }
            }
        }
        let has_loss = attempts.iter().any(|attempt| attempt.outcome() == play::Outcome::Lost);
        let endings =
            [Aim::Win(wins.frontier())].into_iter().chain((!has_loss).then_some(Aim::Loss));
        Ok(Self(rules.into_iter().map(Aim::Rule).chain(endings).collect()))
    }
}

impl Aim {
    pub fn is_surprise(&self) -> bool {
        matches!(self, Self::Surprise(_))
    }

    /// Whether a step could be the one, as far as the model alone can tell.
    pub fn suits(&self, step: &Tried) -> bool {
        match self {
            Self::Surprise(Surprise::FirstScreen(_)) => true,
            Self::Surprise(Surprise::Outcome(said, _)) => step.outcome() == *said,
            Self::Surprise(Surprise::Pixels(fired)) => step.fired == *fired,
            Self::Surprise(Surprise::Rule(rule)) => step.broken.contains(rule),
            Self::Rule(rule) => step.fired.contains(rule),
            Self::Win(level) => step.outcome() == Outcome::Won && step.state.level() == *level,
            Self::Loss => step.outcome() == Outcome::Lost,
        }
    }

    /// The number of steps after which an attempt has shown it.
    pub fn reached_in(&self, compared: &Compared) -> Option<usize> {
        match (self, &compared.surprise) {
            (Self::Surprise(wanted), Some((length, found))) if wanted == found => Some(*length),
            (Self::Surprise(_), _) | (_, Some(_)) => None,
            _ => compared.ours.iter().position(|step| self.suits(step)).map(|at| at + 1),
        }
    }
}
