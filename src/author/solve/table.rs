//! A certificate's states as Lean text, in one of the forms of `lean/GenLean/Solver/Table.lean`.

use super::codes::Codes;
use super::terms::{pack, tree};

const STATES_IN_A_PAGE: usize = 32;

/// How states that are no numbers are written.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// Where that saves much. It does not compile where one field's type depends on another field.
    Coded,
    Listed,
}

pub struct Table {
    pub page_type: &'static str,
    pub pages: Vec<String>,
    /// Where the pages hold codes, the state of one that is called `code`.
    pub decode: Option<String>,
    pub whole: String,
}

impl Table {
    /// Of at least one number, in hexadecimal.
    pub fn of_numbers(states: &[impl AsRef<str>]) -> Self {
        let digits = states.iter().map(|state| state.as_ref().len()).max().unwrap_or(0);
        let pages = states.chunks(STATES_IN_A_PAGE);
        let names = page_names(pages.len());
        Self {
            page_type: "Nat",
            pages: pages.map(|page| format!("nat_lit 0x{}", pack(page.iter(), digits))).collect(),
            decode: None,
            whole: format!("Solver.Table.packed {} {STATES_IN_A_PAGE} ({names})", 4 * digits),
        }
    }

    /// Of at least one Lean term.
    pub fn of_terms(states: &[&str], form: Form) -> Self {
        if form == Form::Coded
            && let Some(Codes { decode, codes }) = Codes::of(states)
        {
            let table = Self::of_numbers(&codes);
            let whole = format!(".coded help.stateEq decode ({})", table.whole);
            return Self { decode: Some(decode), whole, ..table };
        }
        let pages = states.chunks(STATES_IN_A_PAGE);
        Self {
            page_type: "GenLean.Solver.Tree GenLean.Solved.help.State",
            decode: None,
            whole: format!(".listed help.stateEq {STATES_IN_A_PAGE} ({})", page_names(pages.len())),
            pages: pages.map(tree).collect(),
        }
    }
}

fn page_names(count: usize) -> String {
    tree(&Vec::from_iter((0..count).map(|id| format!("page{id}"))))
}
