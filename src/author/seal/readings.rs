//! A parser's readings as terms of the model's own type, and the function that looks them up.

use std::ops::Range;

use askama::Template;
use serde::{Deserialize, Serialize};

use crate::base::Result;

/// The ways in which one definition of the search tree branches.
const FAN: usize = 16;

/// Lean text, as `lean/Spell` writes it.
#[derive(Serialize, Deserialize)]
pub struct Spelled {
    type_name: String,
    /// The type with its fields, for reports.
    pub description: String,
    /// The type and the term of each long value that readings use by name.
    values: Vec<(String, String)>,
    readings: Vec<String>,
    /// Definitions, of which `write0` turns a reading into JSON.
    pub writers: String,
}

#[derive(Clone, Copy)]
pub enum Purpose {
    Replay,
    /// Needs no code, which takes Lean most of the time.
    Kernel,
}

#[derive(Template)]
#[template(path = "game/readings.lean", escape = "none")]
struct Readings<'a> {
    def: &'static str,
    spelled: &'a Spelled,
    /// The bodies of `find0`, `find1` and so on.
    finders: Vec<String>,
    root: String,
}

pub fn readings(spelled: &Spelled, purpose: Purpose) -> Result<String> {
    let mut finders = Vec::new();
    let root = finder(0..spelled.readings.len(), &mut finders);
    let def = match purpose {
        Purpose::Replay => "def",
        Purpose::Kernel => "noncomputable def",
    };
    Ok(Readings { def, spelled, finders, root }.render()?)
}

/// A term for reading `i`, which is one of `numbers`. The kernel would walk a list from its start.
fn finder(numbers: Range<usize>, finders: &mut Vec<String>) -> String {
    if numbers.len() <= 1 {
        return format!("reading{}", numbers.start);
    }
    let size = FAN.pow((numbers.len() - 1).ilog(FAN));
    let branches: Vec<(usize, String)> = (numbers.clone().step_by(size))
        .map(|first| (first, finder(first..numbers.end.min(first + size), finders)))
        .collect();
    finders.push(choice(&branches));
    format!("(find{} i)", finders.len() - 1)
}

/// Each branch comes with the first number that it holds.
fn choice(branches: &[(usize, String)]) -> String {
    if let [(_, only)] = branches {
        return only.clone();
    }
    let (low, high) = branches.split_at(branches.len() / 2);
    let gap = if branches.len() > 2 { "\n  " } else { " " };
    format!("(cond (Nat.ble (nat_lit {}) i) {}{gap}{})", high[0].0, choice(high), choice(low))
}
