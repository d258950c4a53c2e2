//! What became of the recordings that a user gave: skipped, started from a borrowed screen, covered.

use std::collections::HashSet;

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::Report;
use super::text::{listed, rows};
use crate::author::runs::{Borrowed, Runs};
use crate::play::Skip;

#[skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Yours {
    /// The number of `skipped_files`.
    skipped: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped_files: Vec<Skip>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    borrowed: Vec<Borrowed>,
    your_steps: Option<Steps>,
}

/// Those of `--runs`.
#[derive(Clone, Copy, Serialize)]
struct Steps {
    total: usize,
    uncovered: usize,
}

impl Report {
    pub fn show_runs(&mut self, runs: &Runs) {
        self.name_runs(runs.names());
        let known = HashSet::<String>::from_iter(self.warnings.clone());
        self.warnings.extend(runs.warnings.iter().filter(|it| !known.contains(*it)).cloned());
        self.yours.skipped = Some(runs.skipped.len()).filter(|&skipped| skipped > 0);
        self.yours.skipped_files.clone_from(&runs.skipped);
        self.yours.borrowed = runs.borrowed();
    }

    /// To be called before the verdict, which may have to speak of them.
    pub fn count_your_steps(&mut self, total: usize, uncovered: usize) {
        self.yours.your_steps = Some(Steps { total, uncovered });
    }
}

impl Yours {
    /// What a pass must say first, so that nobody takes it for a test that was not made.
    pub(super) fn lead(&self) -> &'static str {
        match self.your_steps {
            Some(Steps { total, uncovered }) if uncovered == total => {
                "no step of --runs is covered, so none of them was checked. For the rest, "
            }
            _ => "",
        }
    }

    pub(super) fn text(&self) -> String {
        let steps =
            |Steps { total, uncovered }| format!("{total} of the steps, {uncovered} uncovered");
        let borrowed = self.borrowed.first().map(|first| {
            let (plays, from) = (self.borrowed.len(), first.from.replace('\n', "\\n"));
            let whom = if plays == 1 { "1 play" } else { &format!("{plays} plays") };
            format!("level 1's first screen, from {from}, for {whom} that recorded none")
        });
        let names = listed(Skip::names(&self.skipped_files).into_iter()).unwrap_or_default();
        rows([
            ("yours", self.your_steps.map(steps)),
            ("borrowed", borrowed),
            ("skipped", self.skipped.map(|files| format!("{files}: {names}"))),
        ])
    }
}
