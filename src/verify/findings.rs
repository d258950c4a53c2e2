//! What the auditor found in modules whose every declaration the kernel accepted.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

const STANDARD_AXIOMS: [&str; 3] = ["propext", "Classical.choice", "Quot.sound"];

/// The model's files, each with its lines.
pub type Lines = [(String, Range<usize>)];

#[derive(Serialize, Deserialize)]
pub struct Findings {
    /// By name: our claims, and the public theorems of the model.
    pub theorems: BTreeMap<String, Found>,
    pub reading_type: Option<String>,
    /// Each declaration that is an added axiom or names one, with that axiom.
    assumptions: Vec<(String, String)>,
    /// The name and line of each public value of the model that is called `model`, in any namespace.
    models: Vec<(String, usize)>,
    /// What `model` is another name for, or else `model`.
    subject: String,
    /// A constant that the model or its library takes from the play, the evidence or gen-lean's tools.
    borrowed: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    pub name: String,
    statement: String,
    axioms: Vec<String>,
    /// Where the model's text declares it.
    pub line: Option<usize>,
    /// Whether it is named like `L0_winnable`.
    pub per_level: bool,
    /// The head of the statement, then its arguments.
    pub claim: Vec<Term>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Term {
    /// A constant of the reference.
    Trusted(String),
    /// A constant that the file declares.
    Own(String),
    /// Anything else, as the kernel evaluated it.
    Value(serde_json::Value),
}

#[derive(Clone, Debug, Serialize)]
pub struct Theorem {
    pub name: String,
    /// As Lean elaborated it, printed with none of the file's own notation.
    pub statement: String,
    pub axioms: Vec<String>,
    /// Whether its name and statement are the author's choice, and none of our claims.
    #[serde(skip)]
    pub is_own: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Refusal {
    /// The declaration at fault, by the full name that its author wrote.
    pub declaration: Option<String>,
    pub reason: String,
    /// Whether the kernel refused it, and not one of our comparisons.
    #[serde(default)]
    pub by_kernel: bool,
}

impl Findings {
    pub fn require(&self, name: &str) -> Result<&Found, Refusal> {
        (self.theorems.get(name))
            .ok_or_else(|| Refusal::of(name, format!("there is no theorem `{name}`")))
    }

    /// Refuses an added axiom anywhere in the file, whether or not a theorem uses it.
    pub fn assume_nothing(&self) -> Result<(), Refusal> {
        let used = self.assumptions.iter().find(|(user, axiom)| user != axiom);
        (used.or(self.assumptions.first()))
            .map_or(Ok(()), |(user, axiom)| Err(rests_on(user, axiom)))
    }

    /// The full name of the model: the shortest in Model.lean that ends in `model`.
    pub fn model(&self, files: &Lines) -> Result<&str, Refusal> {
        let at_home = |&&(_, line): &&(String, usize)| file_at(files, line) == Some("Model.lean");
        let at_home = self.models.iter().filter(at_home);
        let declared = at_home.min_by_key(|(name, line)| (name.chars().count(), line));
        let reason = match (declared, &self.borrowed) {
            (None, _) => "model/Model.lean declares no `model`".to_owned(),
            (Some((name, _)), _) if *name != self.subject => {
                format!("the theorems are about a `model` that is not `{name}` of model/Model.lean")
            }
            (_, Some(other)) => {
                format!("the model rests on `{other}`, which is no part of it or of its library")
            }
            _ => return Ok(&self.subject),
        };
        Err(Refusal::of("model", reason))
    }
}

pub fn file_at(files: &Lines, line: usize) -> Option<&str> {
    let (path, lines) = files.get(files.partition_point(|(_, lines)| lines.end <= line))?;
    lines.contains(&line).then_some(path)
}

impl Found {
    /// The theorem as reports show it, unless it rests on an added axiom.
    pub fn accepted(&self) -> Result<Theorem, Refusal> {
        if let Some(axiom) = self.axioms.iter().find(|it| !STANDARD_AXIOMS.contains(&it.as_str())) {
            return Err(rests_on(&self.name, axiom));
        }
        let axioms = STANDARD_AXIOMS.map(String::from).into_iter();
        Ok(Theorem {
            name: self.name.clone(),
            statement: self.statement.clone(),
            axioms: axioms.filter(|axiom| self.axioms.contains(axiom)).collect(),
            is_own: false,
        })
    }

    pub fn is_not(&self, expected: &str) -> Refusal {
        let (name, statement) = (&self.name, &self.statement);
        Refusal::of(name, format!("`{name}` must state `{expected}`, but it states `{statement}`"))
    }
}

impl Refusal {
    pub(super) fn of(declaration: &str, reason: String) -> Self {
        let declaration = Some(written_name(declaration).to_owned());
        Self { declaration, ..Self::of_all(reason) }
    }

    pub(super) fn of_all(reason: String) -> Self {
        Self { declaration: None, reason, by_kernel: false }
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
    Refusal::of(user, format!("{reason}; {allowed}"))
}

/// Removes what Lean adds to the name of a private declaration, or of a part of a declaration.
pub fn written_name(name: &str) -> &str {
    let private = name.strip_prefix("_private.").and_then(|rest| rest.split_once(".0."));
    let public = private.map_or(name, |(_module, public)| public);
    public.split_once("._").map_or(public, |(whole, _)| whole)
}
