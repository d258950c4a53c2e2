//! `build --shortest`: adds the help and the certificates to the sealed file.

use std::num::NonZero;

use super::table::Form;
use super::{Allowances, Effort, Level, Outcome, Plans, Solver, help};
use crate::author::prove::{Appendix, Prover, Replayed};
use crate::author::seal::{Inputs, Words};
use crate::base::{Result, unchecked};
use crate::format::Files;
use crate::model::{self, Model};
use crate::verify::Proved;

const HEADING: &str = include_str!("../../../templates/solve/heading.lean");

/// As `Prover::prove`, with `Shortest` for each level of `faithful` that can be settled. Each of
/// the others gets a warning, and any lower bound.
pub fn prove(
    prover: &Prover,
    inputs: &Inputs,
    replayed: &Replayed,
    mut plans: Plans,
    effort: Option<NonZero<u32>>,
) -> Result<(Files, Proved, Vec<String>)> {
    let levels = super::levels(&prover.runs.plan);
    let solver = Solver::new(prover, replayed, Effort::for_a_seal(effort, prover.model))?;
    let is_won = |level: &&Level| solver.won.contains(&level.number);
    let wanted: Vec<&Level> = levels.iter().filter(is_won).collect();
    let mut outcomes =
        solver.search_all(&wanted, &mut plans, Allowances::for_a_seal(solver.is_aided()), Ok)?;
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
    let warning = |outcome: &Outcome| {
        let (level, why) = (outcome.level.number + 1, outcome.obstacle()?);
        Some(format!("no shortest win is sealed for level {level}: {why}"))
    };
    Ok((
        files,
        proved,
        plans.warnings.into_iter().chain(outcomes.iter().filter_map(warning)).collect(),
    ))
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
