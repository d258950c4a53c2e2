//! `verify --runs`: gathers the evidence that an archive's model fits a reader's recordings too.

use std::collections::HashSet;

use super::progress;
use super::prove::{Replayed, Runnable, explain};
use super::runs::Runs;
use super::seal;
use crate::base::{Result, Stop};
use crate::format::Files;
use crate::format::v1::Sealed;
use crate::lean::Lean;
use crate::model::Model;
use crate::verify::{self, Fault, Play, Proved, Question};

/// The recordings have been read, so what goes wrong now is not the reader's input.
const DOING: &str = "checking the model on your recordings";

pub struct HeldOut<'a> {
    pub lean: &'a Lean,
    pub sealed: &'a Sealed,
    /// The verdict on the archive alone.
    pub passed: &'a Proved,
    pub model: &'a Model,
    /// The archive's and the reader's.
    pub runs: &'a Runs,
}

impl Proved {
    /// For a question about recorded play, and not about one level.
    pub fn play(&self) -> &Play {
        self.claims().play.as_ref().expect("it was judged on its runs")
    }
}

impl HeldOut<'_> {
    pub fn replay(&self) -> Result<Replayed> {
        let runnable = Runnable::of(self.passed.subject());
        Replayed::run(self.lean, self.model, self.runs, runnable)
            .map_err(|stop| stop.not_the_input(DOING))
    }

    pub fn prove(&self, replayed: &Replayed) -> Result<Proved> {
        let Self { lean, sealed, passed, model, runs: Runs { plan, .. } } = *self;
        let _stage = progress::stage("Checking your recordings in the kernel");
        let own = HashSet::<&String>::from_iter(sealed.plan.runs.iter().map(|run| &run.name));
        let added = plan.runs.iter().filter(|run| !own.contains(&run.name));
        let mut runs = Files::new();
        seal::add_runs(&mut runs, plan.kind, added, lean.budget())?;
        let proved = replayed.with_checkpoints(lean, model, |checkpoints| {
            let checks = &seal::checks(plan, &replayed.replay, checkpoints, &model.model_name())?;
            Ok(match verify::judge(lean, sealed, Question::Runs { passed, runs: &runs, checks }) {
                Ok(proved) => Ok(proved),
                Err(Fault::Stopped(stop)) => return Err(explain::slow(model, stop)),
                Err(Fault::Refused(refusal)) => Err(explain::refusal(model, refusal)),
                Err(Fault::Uncompiled(errors)) => Err(Stop::Invalid(errors[0].text.clone())),
            })
        });
        proved.map_err(|stop| stop.not_the_input(DOING))
    }
}
