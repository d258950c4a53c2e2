//! The replay of a compiled model, with all that reports say of it.

use super::{explain, parsed};
use crate::author::counterexample::{self, Failure, Gap};
use crate::author::progress;
use crate::author::replay::Replay;
use crate::author::runs::Runs;
use crate::author::seal::{Chooser, Library};
use crate::base::{Result, reject};
use crate::format::Kind;
use crate::format::v1::Plan;
use crate::format::v1::reference::OPTIONS;
use crate::lean::{Lean, Module, Trusted};
use crate::model::Model;
use crate::play::Outcome;
use crate::play::words::counted;
use crate::verify::modules::Subject;
use crate::verify::{Counts, Fault};

/// A model that the interpreter can run.
pub struct Runnable {
    /// The contract first.
    pub(super) trusted: Vec<Trusted>,
    /// The library first, and last the one that has `model`.
    pub(super) modules: Vec<Module>,
    /// The lowest of those that has all the model's types.
    pub(super) types: Module,
}

pub struct Replayed {
    pub replay: Replay,
    pub counts: Counts,
    /// The number of certified wins that the model follows.
    pub won: usize,
    /// The number of covered steps that lose the game.
    pub losses: usize,
    /// The number of covered steps in the runs that came with `--runs`.
    pub added_covered: usize,
    pub gaps: Vec<Gap>,
    pub failures: Vec<Failure>,
}

impl Runnable {
    pub fn of(lean: &Lean, subject: &Subject) -> Result<Self, Fault> {
        let [library, model] = subject.runnable(lean)?;
        Ok(Self {
            trusted: vec![subject.contract.clone(), subject.guard.clone()],
            modules: vec![library, model.clone()],
            types: model,
        })
    }

    pub(super) fn replayer(lean: &Lean, kind: Kind, contract: &Trusted) -> Result<Trusted> {
        let text = [OPTIONS, &Library::replayer(kind)?].concat();
        lean.ours("Replayer", "gen-lean's library", &[contract], &text)
    }

    pub fn contract(&self) -> &Trusted {
        &self.trusted[0]
    }

    pub fn top(&self) -> &Module {
        &self.modules[self.modules.len() - 1]
    }
}

impl Replayed {
    pub fn run(lean: &Lean, model: &Model, runs: &Runs, runnable: &Runnable) -> Result<Self> {
        let plan = &runs.plan;
        let _stage = progress::stage(&format!("Replaying {}", counted(plan.steps(), "step")));
        let replayer = Runnable::replayer(lean, plan.kind, runnable.contract())?;
        let (readings, compiled) =
            parsed::readings(lean, model, plan, runnable, &|at| runs.first_reading_at(at))?.unzip();
        let modules = Vec::from_iter([runnable.top(), &replayer].into_iter().chain(&compiled));
        let crashed = |crash| explain::crash(model, crash);
        let replay = Replay::run(lean, plan, model, &modules, &crashed);
        let replay = Replay { readings, ..replay.map_err(|stop| explain::slow(model, stop))? };
        Self::of(lean, model, runs, replay)
    }

    pub(super) fn of(lean: &Lean, model: &Model, runs: &Runs, replay: Replay) -> Result<Self> {
        let plan = &runs.plan;
        explain::repeated_rule(model, &replay.rules)?;
        let wins = replay.wins(plan).into_iter();
        let covered = plan.played.iter().flat_map(|&played| {
            replay.steps(&plan.routes[played.route]).zip(&plan.attempt(played).steps)
        });
        let added = plan.played.iter().filter(|&&played| runs.origin(played).is_added);
        Ok(Self {
            added_covered: added.map(|it| replay.steps(&plan.routes[it.route]).count()).sum(),
            losses: covered.filter(|(_, step)| step.outcome == Outcome::Lost).count(),
            won: wins
                .filter(|&win| !counterexample::disagrees(plan, &replay, plan.wins[win]))
                .count(),
            counts: replay.counts(plan),
            gaps: counterexample::gaps(runs, &replay),
            failures: counterexample::find(model, runs, &replay, lean.budget())?,
            replay,
        })
    }

    /// Rejects a model that disagrees with the record, or says nothing about it.
    pub fn require_agreement(&self, model: &Model, plan: &Plan) -> Result<()> {
        if !self.failures.is_empty() {
            reject!("{} disagrees with the recorded play", model.name);
        }
        explain::vacuous(plan, &self.counts)
    }

    pub fn chooser<'a>(
        &'a self,
        lean: &'a Lean,
        model: &'a Model,
        plan: &'a Plan,
        runnable: &Runnable,
    ) -> Result<Chooser<'a>> {
        let readings = parsed::readings(lean, model, plan, runnable, &|_| None)?;
        let compiled = [runnable.top().clone()].into_iter().chain(readings.map(|(_, it)| it));
        let (library, compiled) = (runnable.modules[0].clone(), compiled.collect());
        Ok(Chooser { lean, model, plan, replay: &self.replay, compiled, library })
    }
}
