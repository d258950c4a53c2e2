//! Turns what Lean and the auditor say about generated text into advice about the author's own.

use std::collections::HashSet;

use anyhow::{Error, Result, anyhow, bail};

use crate::audit::{Counts, Kind, Refusal};
use crate::model::{self, Model};
use crate::plan::Plan;
use crate::replay::Crash;
use crate::seal::Sealed;
use crate::stop::Stop;
use crate::toolchain::Message;

/// Hits are reported by name, so two rules of one name could hide an untested one.
pub fn repeated_rule(model: &Model, rules: &[String]) -> Result<()> {
    let mut seen = HashSet::new();
    let Some(name) = rules.iter().find(|name| !seen.insert(*name)) else {
        return Ok(());
    };
    let title = format!("`model.rules` has two rules named {name:?}");
    let help = "give each rule a name of its own, and list it once";
    match model.rule(name) {
        Some(rule) => bail!(model::diagnose_at(
            model, &rule.path, rule.line, &title, help
        )),
        None => bail!("{title}; {help}"),
    }
}

/// The auditor refuses these too. Saying so here covers `--quick`, and saves the wait.
pub fn vacuous(plan: &Plan, counts: &Counts) -> Result<()> {
    let lack = if counts.uncovered == plan.steps() {
        "the model covers no recorded step (`level` gives `none`, or `step` gives `unknown`)"
    } else if counts.hits.is_empty() {
        "the model has no rules"
    } else if counts.pixels == 0 && plan.readings.is_none() {
        "no pixel is compared"
    } else {
        return Ok(());
    };
    Err(Stop::Rejected(format!("{lack}, so a proof would say nothing")).into())
}

pub fn sealed_errors(model: &Model, sealed: &Sealed, messages: &[Message]) -> Error {
    let joined = model::join(&model.sources);
    let model_end = sealed.model_offset + joined.text.lines().count();
    match messages.iter().find(|message| message.is_error()) {
        Some(first) if first.line > model_end => checks_errors(&sealed.text, 0, messages),
        _ => anyhow!(model::diagnose(
            model,
            &joined,
            sealed.model_offset,
            messages
        )),
    }
}

/// The only part of the checks that an author writes is the checkpoints, by way of `Repr`.
pub fn checks_errors(text: &str, lines_before: usize, messages: &[Message]) -> Error {
    let Some(first) = messages.iter().find(|message| message.is_error()) else {
        return anyhow!("the checks do not compile");
    };
    let upto = text.lines().take(first.line.saturating_sub(lines_before));
    let (number, line) = upto.enumerate().last().unwrap_or_default();
    let line = String::from_iter(line.trim().chars().take(200));
    let checkpoints_end = text
        .lines()
        .position(|line| line == "namespace GenLean.Checked");
    let advice = match checkpoints_end.is_some_and(|end| number <= end) {
        true => {
            "a world, as its `Repr` instance prints it, is not a Lean term for that world; \
             use `deriving Repr` on `World` and on the types in it, and make none of them private"
        }
        false => "the generated checks do not compile after this model",
    };
    anyhow!("{advice}\n  at: {line}\n  Lean says: {}", first.text)
}

/// Adds the likely cause to a kernel that ran out of time or memory.
pub fn slow(model: &Model, error: Error) -> Error {
    match (error.downcast_ref(), model::why_slow(model)) {
        (Some(Stop::Unchecked(limit)), Some(cause)) => {
            Stop::Unchecked(format!("{limit}\n{cause}")).into()
        }
        _ => error,
    }
}

/// Adds the likely cause to a replay that did not get to its end.
pub fn replay(model: &Model, error: Error) -> Error {
    match (error.downcast_ref(), model.field("model")) {
        (Some(Crash::Starting(said)), Some(found)) => {
            let title = match model.manifest.parser {
                Some(_) => "`model` must not be `noncomputable`",
                None => "`model` must be a `GenLean.Model`, and not `noncomputable`",
            };
            let help = format!(
                "Lean could not start it: {}",
                said.split("\nMain.lean").next().unwrap_or(said)
            );
            anyhow!(model::diagnose_at(
                model,
                &found.path,
                found.line,
                title,
                &help
            ))
        }
        (Some(Crash::Running(_)), _) => match model::why_panics(model) {
            Some(places) => anyhow!("{error}\n\n{places}"),
            None => error,
        },
        _ => slow(model, error),
    }
}

pub fn refusal(model: &Model, refusal: &Refusal) -> Error {
    let name = refusal.declaration.as_deref().unwrap_or_default();
    let declarations = model.declarations();
    if let Some(found) = declarations.iter().find(|found| found.name == name) {
        let (title, help) = refusal
            .reason
            .split_once('\n')
            .unwrap_or((&refusal.reason, ""));
        return Stop::Rejected(model::diagnose_at(
            model,
            &found.path,
            found.line,
            title,
            help,
        ))
        .into();
    }
    // The replay found these checks true, so the kernel cannot compute what the interpreter can.
    if refusal.kind == Kind::Kernel
        && (name.starts_with("GenLean.Checked.") || name == "guard_hits")
    {
        let cause = model::why_stuck(model).unwrap_or_else(|| {
            "Look for a definition that the kernel cannot unfold, or a `Repr` instance that \
             prints another world than it is given."
                .to_owned()
        });
        return Stop::Unchecked(format!(
            "the replay passed, but the kernel is stuck on `{name}`\n{cause}"
        ))
        .into();
    }
    Stop::Rejected(refusal.reason.clone()).into()
}
