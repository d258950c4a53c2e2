//! What an audit concludes.

use serde::{Deserialize, Serialize};

use crate::recording::Action;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Verdict {
    Proved(Proved),
    Refused(Refusal),
}

/// Every figure here is read from a statement that the kernel accepted.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Proved {
    /// Which of the untrusted modules declares the author's model, if the claims are about that.
    pub model_file: Option<usize>,
    pub counts: Counts,
    /// The levels of `faithful`, from 0 and in order.
    pub won: Vec<usize>,
    pub shortest: Vec<(usize, Vec<Action>)>,
    pub theorems: Vec<Theorem>,
    /// For a model with its own parser, the declaration of its `Reading` type.
    pub reading_type: Option<String>,
}

/// The fields of `GenLean.Record.Counts`, in its order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Counts {
    pub hits: Vec<(String, usize)>,
    pub uncovered: usize,
    pub unexplained: usize,
    pub pixels: u64,
    pub ignored: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Theorem {
    pub name: String,
    /// As Lean elaborated it, printed with none of the file's own notation.
    pub statement: String,
    pub axioms: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Refusal {
    /// The declaration at fault, by the full name that its author wrote.
    pub declaration: Option<String>,
    pub reason: String,
    pub kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The kernel does not accept a declaration.
    Kernel,
    /// Something rests on `sorry`, on `native_decide` or on another added axiom.
    Axiom,
    /// A theorem is missing, or does not state our claim.
    Claim,
    /// The claims hold, but of no transitions, no rules or no pixels.
    Vacuous,
    /// The file imports more than `Init`.
    Import,
    /// What Lean wrote is not a module that can be audited.
    Unreadable,
}

impl Refusal {
    pub(super) fn of(kind: Kind, declaration: &str, reason: String) -> Self {
        Self {
            declaration: Some(written_name(declaration)),
            reason,
            kind,
        }
    }
}

impl std::fmt::Display for Refusal {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.reason)
    }
}

/// Removes what Lean adds to the name of a private declaration, or of a part of a declaration.
pub(super) fn written_name(name: &str) -> String {
    let public = name
        .strip_prefix("_private.")
        .and_then(|rest| rest.split_once(".0."))
        .map_or(name, |(_module, public)| public);
    let whole = public.split_once("._").map_or(public, |(whole, _)| whole);
    whole.to_owned()
}
