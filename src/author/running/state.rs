//! A position in a running model. It remembers how it was reached, and so outlives any Lean process.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::slots::Slot;
use super::trail::Trail;
use crate::play::{Action, Frame};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Ok,
    Won,
    Lost,
    /// The model does not say, so there is no world.
    Unknown,
}

/// Cloning is cheap. Lean forgets the world when the last clone goes.
#[derive(Clone)]
pub struct State(pub(super) Rc<Position>);

pub(super) struct Position {
    /// From 0.
    pub level: usize,
    pub outcome: Outcome,
    pub origin: Origin,
    pub slot: Slot,
}

pub(super) enum Origin {
    /// A first screen, or the number of its reading.
    First(Frame),
    Played {
        start: State,
        trail: Trail,
    },
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Won => "won",
            Self::Lost => "lost",
            Self::Unknown => "unknown",
        }
    }
}

impl State {
    /// From 0.
    pub fn level(&self) -> usize {
        self.0.level
    }

    pub fn outcome(&self) -> Outcome {
        self.0.outcome
    }

    /// Where its attempt began.
    pub fn start(&self) -> &Self {
        match &self.0.origin {
            Origin::First(_) => self,
            Origin::Played { start, .. } => start,
        }
    }

    pub(super) fn first(&self) -> &Frame {
        match &self.0.origin {
            Origin::First(screen) => screen,
            Origin::Played { start, .. } => start.first(),
        }
    }

    pub(super) fn trail(&self) -> Option<&Trail> {
        match &self.0.origin {
            Origin::First(_) => None,
            Origin::Played { trail, .. } => Some(trail),
        }
    }

    pub(super) fn after(&self, action: Action, outcome: Outcome, slot: Slot) -> Self {
        let trail = self.trail().map_or_else(Trail::default, Trail::clone).then(action);
        let origin = Origin::Played { start: self.start().clone(), trail };
        Self(Rc::new(Position { level: self.level(), outcome, origin, slot }))
    }
}
