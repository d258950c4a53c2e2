//! Turns what Lean and the auditor say about generated text into advice about the author's own.

use std::collections::HashSet;

use crate::author::replay::Crash;
use crate::base::{Result, Stop, bail, reject};
use crate::format::Kind;
use crate::format::v1::{Plan, Sections};
use crate::lean::{Lean, Message};
use crate::model::{self, Model};
use crate::verify::{Counts, Fault, Refusal};

/// Hits are reported by name, so two rules of one name could hide an untested one.
pub fn repeated_rule(model: &Model, rules: &[String]) -> Result<()> {
    let mut seen = HashSet::new();
    let Some(name) = rules.iter().find(|name| !seen.insert(*name)) else {
        return Ok(());
    };
    let title = format!("`model.rules` has two rules named {name:?}");
    let help = "give each rule a name of its own, and list it once";
    match model.rule(name) {
        Some(rule) => {
            Err(Stop::Invalid(model::diagnose_at(model, &rule.path, rule.line, &title, help)))
        }
        None => bail!("{title}; {help}"),
    }
}

/// The auditor refuses these too. Saying so here covers `--quick`, and saves the wait.
pub fn vacuous(plan: &Plan, counts: &Counts) -> Result<()> {
    let lack = if counts.uncovered == plan.steps() {
        "the model covers no recorded step (`level` gives `none`, or `step` gives `unknown`)"
    } else if counts.hits.is_empty() {
        "the model has no rules"
    } else if counts.pixels == 0 && plan.kind == Kind::Drawn {
        "no pixel is compared"
    } else {
        return Ok(());
    };
    reject!("{lack}, so a proof would say nothing")
}

/// The judge's finding about the author's own sealed file.
pub fn fault(model: &Model, sections: &Sections, fault: Fault) -> Stop {
    let errors = match fault {
        Fault::Stopped(stop) => return slow(model, stop),
        Fault::Refused(found) => return refusal(model, found),
        Fault::Uncompiled(errors) => errors,
    };
    let (first, checks) = (&errors[0], &sections.checks);
    let Some(index) = first.line.checked_sub(checks.offset + 1) else {
        let (joined, offset) = (model::join(&model.sources), sections.model[0].1.offset);
        return Stop::Invalid(model::diagnose(model, &joined, offset, &errors));
    };
    let line = checks.text.lines().nth(index).unwrap_or_default().trim();
    Stop::Invalid(format!(
        "the generated checks do not compile after this model\n  at: {line:.200}\n  Lean says: {}",
        first.text
    ))
}

impl Fault {
    /// The verdict on a stranger's file. Text that was checked by one Lean may not suit another.
    pub fn verdict(self, file: &str, named: Option<&str>, lean: &Lean) -> Stop {
        let errors = match self {
            Self::Stopped(stop) => return stop,
            Self::Refused(refusal) => return Stop::Rejected(refusal.reason),
            Self::Uncompiled(errors) => errors,
        };
        let (Message { line, text, .. }, used) = (&errors[0], lean.version());
        match named.filter(|&named| !lean.stands_for(named)) {
            None => Stop::Rejected(format!("{file}:{line}: this does not compile\n{text:.2000}")),
            Some(named) => Stop::Unchecked(format!(
                "{file}:{line}: this does not compile with Lean {used}, and the archive was made \
                 with Lean {named}; give that one with --lean\n{text:.2000}"
            )),
        }
    }
}

/// Adds the likely cause to a Lean that ran out of time or memory.
pub fn slow(model: &Model, stop: Stop) -> Stop {
    const FEWER: &str = "If the steps are heavy, set `steps_per_theorem = 4` in model.toml.";
    match stop {
        Stop::Unchecked(limit) if limit.starts_with("Lean") => {
            let is_in_a_part = limit.contains("out of memory") && limit.contains("recorded steps");
            let causes =
                is_in_a_part.then(|| FEWER.to_owned()).into_iter().chain(model::why_slow(model));
            Stop::Unchecked(Vec::from_iter([limit].into_iter().chain(causes)).join("\n"))
        }
        other => other,
    }
}

/// Adds the likely cause to a replay that did not get to its end.
pub fn crash(model: &Model, crash: Crash) -> Stop {
    Stop::Invalid(match (crash, model.field("model")) {
        (Crash::Starting(said), Some(found)) => {
            let title = match model.manifest.kind() {
                Kind::Drawn => "`model` must be a `GenLean.Model`, and not `noncomputable`",
                Kind::Parsed => "`model` must not be `noncomputable`",
            };
            let first = said.split("\nMain.lean").next().unwrap_or(&said);
            let help = format!("Lean could not start it: {first}");
            model::diagnose_at(model, &found.path, found.line, title, &help)
        }
        (Crash::Starting(said), None) => format!("Lean could not start the model: {said}"),
        (Crash::Running(said), _) => {
            let places = model::why_panics(model).map(|places| format!("\n\n{places}"));
            format!("the model crashed in the replay: {said}{}", places.unwrap_or_default())
        }
    })
}

pub fn refusal(model: &Model, refusal: Refusal) -> Stop {
    let name = refusal.declaration.as_deref().unwrap_or_default();
    if let Some(found) = model.declaration(name) {
        let (title, help) = refusal.reason.split_once('\n').unwrap_or((&refusal.reason, ""));
        return Stop::Rejected(model::diagnose_at(model, &found.path, found.line, title, help));
    }
    // The replay found these checks true, so the kernel cannot compute what the interpreter can.
    if refusal.by_kernel && (name.starts_with("GenLean.Checked.") || name == "guard_hits") {
        let cause = model::why_stuck(model).unwrap_or_else(|| {
            "Look for a definition that the kernel cannot unfold, or a `Repr` instance that \
             prints another world than it is given."
                .to_owned()
        });
        return Stop::Unchecked(format!(
            "the replay passed, but the kernel is stuck on `{name}`\n{cause}"
        ));
    }
    Stop::Rejected(refusal.reason)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lean::place;

    #[test]
    fn fewer_steps_are_advised_only_where_they_would_help() {
        let model = Model::open("ft09").unwrap();
        let advises = |limit: &str, name| {
            let stop = Stop::Unchecked(format!("Lean ran out of {limit}.{}", place(name)));
            slow(&model, stop).message().contains("steps_per_theorem")
        };
        assert!(advises("memory", "GenLean.Checked.part3"));
        assert!(!advises("time", "GenLean.Checked.part3") && !advises("memory", "mine"));
    }
}
