//! A counterexample, with the keys that it has in a JSON report.

use serde::Serialize;
use serde_with::skip_serializing_none;

use crate::play::{Action, Frame};

/// The earliest step that fails for one cause. A level's first screen has no action.
#[skip_serializing_none]
#[derive(Clone, Default, Serialize)]
pub struct Failure {
    pub claim: &'static str,
    pub rule: Option<String>,
    /// The rule's file and line.
    pub file: Option<String>,
    /// The text of a rule that does not hold.
    pub code: Option<String>,
    pub run: String,
    pub line: usize,
    pub level: usize,
    pub action: Option<String>,
    #[serde(skip)]
    pub action_in_words: Option<String>,
    pub message: String,
    pub advice: Option<&'static str>,
    /// What `picture` and `excerpt` are to show.
    #[serde(skip)]
    pub screens: Option<Screens>,
    pub picture: Option<String>,
    /// The part of the picture that matters, as text.
    pub excerpt: Option<String>,
    /// The attempt up to and including the failing step.
    pub actions: Vec<String>,
    /// The rules whose guard holds.
    pub fired: Vec<Cited>,
    /// The model's functions that can be at fault.
    pub suspects: Vec<Cited>,
    pub board: Option<String>,
    pub before: Option<String>,
    pub after: String,
    /// By the model and by the record, as `Res` names them: `ok`, `won` or `lost`.
    pub outcome: Option<&'static str>,
    pub recorded_outcome: Option<&'static str>,
    /// Where a reading differs: the model's view, the reading, and the reading's file and line.
    pub view: Option<String>,
    pub reading: Option<String>,
    pub reading_at: Option<String>,
    /// How many more steps fail for this cause.
    pub others: usize,
    /// The levels on which they do.
    pub levels: Vec<usize>,
    /// How many steps pass under the same rule, or the same rules.
    pub agreeing: Option<usize>,
    pub warning: Option<String>,
}

/// A definition of the author's, with its file and line and its docstring if they are known.
#[skip_serializing_none]
#[derive(Clone, Serialize)]
pub struct Cited {
    pub name: String,
    pub file: Option<String>,
    pub doc: Option<String>,
}

#[derive(Clone)]
pub enum Screens {
    Differing {
        /// A level's first screen has none.
        before: Option<(Frame, Action)>,
        drawn: Frame,
        recorded: Frame,
        /// 1 on each pixel that is compared.
        compared: Frame,
    },
    /// The screen that a parser read.
    Read(Frame),
}
