//! `build --shortest`: adds the help and the certificates to the sealed file.

use std::num::NonZero;

use super::table::Form;
use super::{Allowances, Effort, Level, Outcome, Plans, Solver, help};
use crate::author::prove::{Appendix, Prover, Replayed};
use crate::author::seal::{Inputs, Words};
use crate::base::{Result, unchecked};
use crate::format::Files;
use crate::model::{self, Model};
use crate::play::words;
use crate::verify::Proved;

const HEADING: &str = include_str!("../../../templates/solve/heading.lean");

/// As `Prover::prove`, with `Shortest` for each level of `faithful` that can be settled. Each of
/// the others gets a warning, and any lower bound.
pub fn prove(
    prover: &Prover,
    inputs: &Inputs,
    replayed: &Replayed,
    plans: &mut Plans,
    effort: Option<NonZero<u32>>,
) -> Result<(Files, Proved, Vec<String>)> {
    let levels = super::levels(&prover.runs.plan);
    let mut solver = Solver::new(prover, replayed, Effort::for_a_seal(effort, prover.model))?;
    let is_spared = |level: &Level| {
        let mut open = prover.model.manifest.open_levels.iter();
        effort.is_none() && open.any(|open| open.get() == level.number + 1)
    };
    let won = levels.iter().filter(|level| solver.won.contains(&level.number));
    let (spared, wanted): (Vec<_>, Vec<_>) = won.partition(|level| is_spared(level));
    let mut outcomes =
        solver.search_all(&wanted, plans, Allowances::for_a_seal(solver.is_aided()), Ok)?;
    // The search that a bound needs may settle a level after all.
    solver.effort.proof = Effort::USUAL.bound;
    outcomes.extend(solver.search_all(&spared, plans, Allowances::NONE, Ok)?);
    outcomes.sort_by_key(|outcome| outcome.level.number);
    // On another machine the search might finish, and the same inputs would get another seal.
    if let Some(stopped) = outcomes.iter().find(|outcome| outcome.stopped) {
        unchecked!("{}", stopped.obstacle().unwrap_or_default());
    }

    let prove = |outcomes: &[Outcome], form| {
        prover.prove(inputs, replayed, &solver.appendix(prover.model, outcomes, form)?)
    };
    let mut built = prove(&outcomes, Form::Coded);
    // Certificates seldom fail, so they are checked one by one only to find out which did.
    if built.is_err() && prove(&[], Form::Coded).is_ok() {
        let settled = outcomes.into_iter().map(|one| solver.settle(one));
        outcomes = settled.collect::<Result<_>>()?;
        solver.bound_all(&mut outcomes)?;
        built = prove(&outcomes, Form::Listed);
    }
    let (files, proved) = built?;
    let mut warnings = std::mem::take(&mut plans.warnings);
    warnings.extend(of_open_levels(&outcomes, is_spared));
    Ok((files, proved, warnings))
}

/// One warning for each level that the search failed on, and one for all that it spared.
fn of_open_levels(outcomes: &[Outcome], is_spared: impl Fn(&Level) -> bool) -> Vec<String> {
    const LISTED: &str = "see `open_levels` in model.toml, and give --effort to search anyway";
    let (mut warnings, mut spared) = (Vec::new(), Vec::new());
    let warning = |levels: &[usize], why: &str| {
        format!("no shortest win is sealed for {}: {why}", words::levels(levels))
    };
    for outcome in outcomes {
        let level = outcome.level.number + 1;
        match outcome.obstacle() {
            Some(_) if is_spared(outcome.level) => spared.push(level),
            Some(why) => warnings.push(warning(&[level], why)),
            None => {}
        }
    }
    warnings.extend((!spared.is_empty()).then(|| warning(&spared, LISTED)));
    warnings
}

impl Solver<'_> {
    fn appendix(&self, whole: &Model, outcomes: &[Outcome], form: Form) -> Result<Appendix> {
        let mut levels = String::new();
        for outcome in outcomes {
            if let (Some(certificate), Some(win)) = (&outcome.found.certificate, outcome.win()) {
                let words = Words::of(self.sealed.plan.kind);
                levels += &certificate.text(words, outcome.level.number, Some(win), form, true)?;
            }
        }
        if levels.is_empty() {
            return Ok(Appendix::default());
        }
        let (text, alias) = (model::join(&self.model.help).text, &self.alias);
        Ok(Appendix {
            lemmas: help::Library::new(&self.model, whole)?.certifier,
            text: format!("{HEADING}{text}{alias}{levels}"),
        })
    }
}
