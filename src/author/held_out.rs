//! `verify --runs`: gathers the evidence that an archive's model fits a reader's recordings too.

use std::collections::HashSet;

use super::progress;
use super::prove::{Replayed, Runnable, explain};
use super::runs::Runs;
use super::seal::{self, LEMMAS_APART, Library};
use crate::base::{Result, Stop};
use crate::format::v1::Sealed;
use crate::format::v1::reference::OPTIONS;
use crate::format::{Files, SEALED};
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
        Replayed::run(self.lean, self.model, self.runs, &self.runnable()?)
            .map_err(|stop| stop.not_the_input(DOING))
    }

    fn runnable(&self) -> Result<Runnable> {
        let named = self.sealed.lean_version.as_deref();
        Runnable::of(self.lean, self.passed.subject())
            .map_err(|fault| fault.verdict(SEALED, named, self.lean))
    }

    pub fn prove(&self, replayed: &Replayed) -> Result<Proved> {
        let Self { lean, sealed, passed, model, runs: Runs { plan, .. } } = *self;
        let _stage = progress::stage("Checking your recordings in the kernel");
        let own = HashSet::<&String>::from_iter(sealed.plan.runs.iter().map(|run| &run.name));
        let added = plan.runs.iter().filter(|run| !own.contains(&run.name));
        let mut runs = Files::new();
        seal::add_runs(&mut runs, plan.kind, added, lean.budget())?;
        let text = [OPTIONS, &Library::lemmas(plan.kind, LEMMAS_APART)?].concat();
        let lemmas =
            &lean.ours("Lemmas", "gen-lean's library", &[&passed.subject().contract], &text)?;
        let chooser = replayed.chooser(lean, model, plan, &self.runnable()?)?;
        let proved = chooser.judged(&chooser.hopeful()?, |checkpoints| {
            let name = &model.model_name();
            let checks = &seal::checks(plan, &replayed.replay, checkpoints, name, LEMMAS_APART)?;
            let question = Question::Runs { passed, runs: &runs, lemmas, checks };
            verify::judge(lean, sealed, question).map_err(|fault| match fault {
                Fault::Stopped(stop) => explain::slow(model, stop),
                Fault::Refused(refusal) => explain::refusal(model, refusal),
                Fault::Uncompiled(errors) => Stop::Invalid(errors[0].text.clone()),
            })
        });
        proved.map_err(|stop| stop.not_the_input(DOING))
    }
}
