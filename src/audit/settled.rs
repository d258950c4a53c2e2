//! Audits what `solve` proves of one level, in a file that makes no claim about the recorded steps.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::claims::Contract;
use super::findings::{Findings, Term};
use super::verdict::{Refusal, Theorem};
use super::{Auditor, WrittenAction};
use crate::recording::Action;
use crate::toolchain::{Lean, Module};

pub struct SettleRequest<'a> {
    /// The contract, our library and the recorded data.
    pub trusted: &'a [&'a Module],
    /// In import order.
    pub untrusted: &'a [&'a Module],
    /// From 0.
    pub level: usize,
    pub processes: usize,
}

/// Read from a statement that the kernel accepted.
#[derive(Serialize, Deserialize)]
pub struct Settled {
    /// The actions of `Shortest`, or none if the theorem is `Unsolvable`.
    pub shortest: Option<Vec<Action>>,
    pub theorem: Theorem,
}

impl Auditor {
    pub fn settle(&self, lean: &Lean, request: &SettleRequest) -> Result<Result<Settled, Refusal>> {
        let &SettleRequest {
            trusted,
            untrusted,
            level,
            processes,
        } = request;
        let args = vec![format!("theorem={}", unsolvable(level))];
        let findings = self.replay(lean, trusted, untrusted, args, processes)?;
        Ok(findings.and_then(|findings| judge(&self.contract(), &findings, level)))
    }
}

fn unsolvable(level: usize) -> String {
    format!("GenLean.Solved.L{level}.unsolvable")
}

fn judge(contract: &Contract, findings: &Findings, level: usize) -> Result<Settled, Refusal> {
    findings.assume_nothing()?;
    let name = |suffix: &str| format!("L{level}_{suffix}");
    let start = || [Term::Own(name("board")), Term::Own(name("start"))];
    let first = Term::Trusted(format!("GenLean.Recorded.first{level}"));
    let opening = contract
        .about(Term::Value(level.into()))
        .into_iter()
        .chain([first])
        .chain(start());
    let opens = findings.require(&name("opens"))?;
    contract.states(opens, "Opens", &Vec::from_iter(opening))?;
    opens.accepted()?;
    if let Some(found) = findings.find(&unsolvable(level)) {
        contract.states(found, "Unsolvable", &start())?;
        return Ok(Settled {
            shortest: None,
            theorem: found.accepted()?,
        });
    }
    let found = findings.require(&name("shortest"))?;
    let actions: Vec<WrittenAction> =
        contract.states_with(found, "Shortest", &start(), "[actions]")?;
    Ok(Settled {
        shortest: Some(actions.into_iter().map(Action::from).collect()),
        theorem: found.accepted()?,
    })
}
