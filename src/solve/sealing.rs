//! `build --shortest`: adds the help and the certificates to the sealed file.

use anyhow::Result;

use super::{Level, Outcome, Solver, help};
use crate::audit::Proved;
use crate::model::{self, Model};
use crate::parallel;
use crate::plan::Plan;
use crate::prove::Prover;
use crate::replay::Replay;
use crate::report::Report;
use crate::seal::{Appendix, Kind, Sealed};
use crate::stop::Stop;
use crate::toolchain::Lean;

const HEADING: &str = include_str!("../../templates/solve/heading.lean");

/// As `Prover::build`, with `Shortest` for each level of `faithful` that has a certificate.
pub fn build(
    lean: &Lean,
    model: &Model,
    plan: &Plan,
    effort: u32,
    report: &mut Report,
) -> Result<(Replay, Sealed, Proved)> {
    let prover = || Prover::new(lean, model, plan);
    let replay = prover()?.quick(report)?;
    let levels = super::levels(plan);
    let solver = Solver::new(lean, model, plan, &replay, effort)?;
    let is_won = |level: &&Level| solver.won.contains(&level.number);
    let wanted: Vec<&Level> = levels.iter().filter(is_won).collect();
    let mut outcomes = parallel::map(&wanted, |level| solver.find(level))?;
    // On another machine the search might finish, and the same inputs would get another seal.
    if let Some(stopped) = outcomes.iter().find(|outcome| outcome.stopped) {
        return Err(Stop::Unchecked(stopped.found.obstacle.clone().unwrap_or_default()).into());
    }

    let mut built = prover()?
        .appending(solver.appendix(&outcomes)?)
        .build(report);
    // Certificates seldom fail, so they are checked one by one only to find out which did.
    if built.is_err() && prover()?.build(report).is_ok() {
        let settled = outcomes.into_iter().map(|one| solver.settle(one));
        outcomes = settled.collect::<Result<_>>()?;
        if outcomes.iter().any(|outcome| outcome.stopped) {
            built = prover()?
                .appending(solver.appendix(&outcomes)?)
                .build(report);
        }
    }
    let built = built?;
    for outcome in &outcomes {
        if let Some(why) = &outcome.found.obstacle {
            let level = outcome.level.number + 1;
            (report.warnings).push(format!(
                "no shortest win is sealed for level {level}: {why}"
            ));
        }
    }
    Ok(built)
}

impl Solver<'_> {
    fn appendix(&self, outcomes: &[Outcome]) -> Result<Appendix> {
        let mut levels = String::new();
        for outcome in outcomes {
            if let (Some(certificate), Some(win)) = (&outcome.found.certificate, outcome.win()) {
                levels +=
                    &certificate.text(Kind::of(self.plan), outcome.level.number, Some(win))?;
            }
        }
        if levels.is_empty() {
            return Ok(Appendix::default());
        }
        let (help, alias) = (model::join(&self.model.help).text, help::alias(self.model)?);
        Ok(Appendix {
            lemmas: self.library.certifier.clone(),
            text: format!("{HEADING}{help}{alias}{levels}"),
        })
    }
}
