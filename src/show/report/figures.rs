//! How much of the record a model covers.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use crate::author::counterexample::Gap;
use crate::format::Kind;
use crate::format::v1::Plan;
use crate::verify::Counts;

#[derive(Serialize)]
pub struct Figures {
    pub levels: Levels,
    pub steps: Steps,
    /// A model with its own parser compares none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pixels: Option<Pixels>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Rule>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub gaps: Vec<Gap>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Levels {
    pub total: usize,
    pub won: usize,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Steps {
    pub total: usize,
    pub uncovered: usize,
    pub unexplained: usize,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Pixels {
    pub compared: u64,
    pub ignored: u64,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Rule {
    pub name: String,
    pub hits: usize,
}

impl Figures {
    pub(super) fn new(plan: &Plan, won: usize, counts: &Counts, gaps: Vec<Gap>) -> Self {
        let &Counts { uncovered, unexplained, pixels: compared, ignored, .. } = counts;
        let hits = counts.hits.iter().cloned();
        Self {
            levels: Levels { total: plan.levels, won },
            steps: Steps { total: plan.steps(), uncovered, unexplained },
            pixels: (plan.kind == Kind::Drawn).then_some(Pixels { compared, ignored }),
            rules: hits.map(|(name, hits)| Rule { name, hits }).collect(),
            gaps,
        }
    }
}

impl Steps {
    pub fn covered(self) -> usize {
        self.total.saturating_sub(self.uncovered)
    }
}

impl Display for Levels {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} of {} won", self.won, self.total)
    }
}

impl Display for Steps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (uncovered, unexplained) = (self.uncovered, self.unexplained);
        write!(out, "{}, {uncovered} uncovered, {unexplained} unexplained", self.total)
    }
}
