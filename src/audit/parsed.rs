//! The auditor for a model with its own screen parser. `lean/Audit/Parsed` is its Lean side.

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};

use super::{Auditor, compile};
use crate::plan::Plan;
use crate::stop::Stop;
use crate::toolchain::{Lean, Module, Program};

/// In import order. Only such models pay for compiling them.
const SOURCES: [&str; 3] = [
    include_str!("../../lean/Audit/Parsed/Terms.lean"),
    include_str!("../../lean/Audit/Parsed/Spelling.lean"),
    include_str!("../../lean/Audit/Parsed/Main.lean"),
];

/// What came of writing the reference's readings in the model's own type.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Spelling {
    Spelled(Spelled),
    /// The first reading that does not fit, and where in it: `.pieces[1]`.
    Misfit {
        number: usize,
        field: String,
        cause: String,
    },
    /// `model` is not a `Parsed.Model`.
    OtherModel(()),
}

/// Lean text.
#[derive(Serialize, Deserialize)]
pub struct Spelled {
    pub type_name: String,
    /// The type with its fields, for reports.
    pub description: String,
    /// The type and the term of each long value that readings use by name.
    pub values: Vec<(String, String)>,
    pub readings: Vec<String>,
}

impl Auditor {
    /// Where the plan has readings, it asks for the claims of `GenLean.Parsed` and compares them.
    pub fn for_plan(lean: &Lean, plan: &Plan) -> Result<Self> {
        let mut auditor = Self::prepare(lean)?;
        if plan.readings.is_some() {
            auditor.parsed = Some(compile(lean, "AuditParsed", &SOURCES, &[&auditor.module])?);
        }
        Ok(auditor)
    }

    /// Writes the readings in `trusted` as terms for `model`, which one of `untrusted` defines.
    pub fn spell(
        &self,
        lean: &Lean,
        trusted: &[&Module],
        untrusted: &[&Module],
        model: &str,
    ) -> Result<Spelling> {
        let run = |program: &Program| {
            let mut printed = String::new();
            let finished = lean.run(program, &mut |line| line.clone_into(&mut printed))?;
            serde_json::from_str(&printed).map_err(|_| {
                let cause = printed + finished.stderr.trim();
                anyhow!(Stop::Unchecked(format!(
                    "Lean could not convert the readings: {cause}"
                )))
            })
        };
        let modules = self.parsed.iter().chain([trusted, untrusted].concat());
        let mut key: Vec<&[u8]> = modules.map(|module| module.key().as_bytes()).collect();
        key.push(model.as_bytes());
        let args = vec![format!("model={model}")];
        lean.cache().json(&key, || {
            let doing = "converting the readings";
            self.with_program("spellReadings", doing, trusted, untrusted, args, run)
        })
    }
}
