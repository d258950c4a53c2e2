//! Recorded steps that a model does not cover, or that no rule explains.

use serde::Serialize;

use super::failure::levels;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum GapKind {
    /// `level` gives `none`.
    LeftOut,
    /// `step` gives `unknown`, here or earlier in the attempt.
    Unknown,
    /// The attempt has already left the record.
    Unreached,
    Unexplained,
}

/// All steps of one kind, and the earliest of them on the lowest level.
#[derive(Serialize)]
pub struct Gap {
    pub kind: GapKind,
    pub steps: usize,
    pub levels: Vec<usize>,
    pub run: String,
    pub line: usize,
    pub action: String,
    #[serde(skip)]
    pub action_in_words: String,
}

impl Gap {
    pub(super) fn in_words(&self) -> String {
        let (steps, levels) = (self.steps, levels(&self.levels));
        let first = format!(
            "first at {}:{}, {}",
            self.run, self.line, self.action_in_words
        );
        match self.kind {
            GapKind::LeftOut => {
                format!("{steps} uncovered on {levels}, where `level` gives `none`")
            }
            GapKind::Unknown => {
                format!("{steps} uncovered on {levels}, from where `step` gives `unknown`: {first}")
            }
            GapKind::Unreached => format!("{steps} uncovered, since a failure ends its attempt"),
            GapKind::Unexplained => format!("{steps} unexplained on {levels}: {first}"),
        }
    }
}
