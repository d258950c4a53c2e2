//! What the Lean side found in a file whose every declaration the kernel accepted.

use serde::Deserialize;

use super::verdict::{Kind, Refusal, Theorem, written_name};

const STANDARD_AXIOMS: [&str; 3] = ["propext", "Classical.choice", "Quot.sound"];

#[derive(Debug, Deserialize)]
pub struct Findings {
    pub theorems: Vec<Found>,
    pub reading_type: Option<String>,
    /// Each declaration that is an added axiom or names one, with that axiom.
    assumptions: Vec<(String, String)>,
    pub model_file: Option<usize>,
}

#[derive(Debug, Deserialize)]
pub struct Found {
    pub name: String,
    statement: String,
    axioms: Vec<String>,
    /// Whether it is named like `L0_winnable`.
    pub per_level: bool,
    /// The head of the statement, then its arguments.
    pub claim: Vec<Term>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Term {
    /// A constant of the reference.
    Trusted(String),
    /// A constant that the file declares.
    Own(String),
    /// Anything else, as the kernel evaluated it.
    Value(serde_json::Value),
}

impl Findings {
    pub fn find(&self, name: &str) -> Option<&Found> {
        self.theorems.iter().find(|found| found.name == name)
    }

    pub fn require(&self, name: &str) -> Result<&Found, Refusal> {
        self.find(name)
            .ok_or_else(|| Refusal::of(Kind::Claim, name, format!("there is no theorem `{name}`")))
    }

    /// Refuses an added axiom anywhere in the file, whether or not a theorem uses it.
    pub fn assume_nothing(&self) -> Result<(), Refusal> {
        let used = self.assumptions.iter().find(|(user, axiom)| user != axiom);
        match used.or(self.assumptions.first()) {
            Some((user, axiom)) => Err(rests_on(user, axiom)),
            None => Ok(()),
        }
    }
}

impl Found {
    /// The theorem as reports show it, unless it rests on an added axiom.
    pub fn accepted(&self) -> Result<Theorem, Refusal> {
        let added = |axiom: &&String| !STANDARD_AXIOMS.contains(&axiom.as_str());
        if let Some(axiom) = self.axioms.iter().find(added) {
            return Err(rests_on(&self.name, axiom));
        }
        let axioms = STANDARD_AXIOMS
            .map(String::from)
            .into_iter()
            .filter(|axiom| self.axioms.contains(axiom));
        Ok(Theorem {
            name: self.name.clone(),
            statement: self.statement.clone(),
            axioms: axioms.collect(),
        })
    }

    pub fn is_not(&self, expected: &str) -> Refusal {
        let Self {
            name, statement, ..
        } = self;
        let reason = format!("`{name}` must state `{expected}`, but it states `{statement}`");
        Refusal::of(Kind::Claim, name, reason)
    }
}

fn rests_on(user: &str, axiom: &str) -> Refusal {
    let name = written_name(user);
    let reason = match axiom {
        "sorryAx" => format!("`{name}` uses `sorry` (the axiom `sorryAx`)"),
        _ if user == axiom => format!("`{name}` is an added axiom"),
        _ => format!("`{name}` rests on the axiom `{axiom}`"),
    };
    let allowed = "only `propext`, `Classical.choice` and `Quot.sound` are allowed";
    Refusal::of(Kind::Axiom, user, format!("{reason}; {allowed}"))
}
