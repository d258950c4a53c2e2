//! `gen-lean check`: a verdict, and no archive.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use super::{Shared, with_lean};
use crate::author::prove::{Appendix, Prover, Replayed};
use crate::author::replay::Live;
use crate::author::runs::{self, Firsts, Parsing, Purpose, Runs};
use crate::author::seal;
use crate::base::Result;
use crate::format::Kind;
use crate::lean::{Budget, Lean};
use crate::model::Model;
use crate::play::Recording;
use crate::show::report::Report;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop after the replay: it finds counterexamples, and proves nothing
    #[arg(long)]
    quick: bool,
    /// Also compile the files in Proof/, to see their errors
    #[arg(long, requires = "quick")]
    proofs: bool,
    /// Say which of the model's definitions cost the kernel most, and what to use in their place
    #[arg(long)]
    profile: bool,
    /// Check again whenever the model or its recordings change
    #[arg(long)]
    pub watch: bool,
}

impl Check {
    pub fn purpose(&self) -> Purpose {
        if self.quick && !self.profile { Purpose::Replay } else { Purpose::Check }
    }
}

/// A model and its recordings.
#[derive(Args, Default)]
pub struct Inputs {
    /// A model folder, or the name of a built-in model
    #[arg(value_hint = clap::ValueHint::DirPath)]
    pub game: String,
    /// Add a recording, or a folder or zip of them
    #[arg(long, value_name = "PATH")]
    pub runs: Vec<PathBuf>,
    /// Run the parser that model.toml names, and save its readings beside each run
    #[arg(long)]
    pub parse: bool,
}

impl Inputs {
    /// The same, with one more recording.
    pub fn with_run(&self, run: Option<&Path>) -> Self {
        let runs = self.runs.iter().cloned().chain(run.map(Path::to_owned)).collect();
        Self { game: self.game.clone(), runs, parse: self.parse }
    }

    /// For running a model, with recordings that need not be fit for a proof.
    pub fn load_firsts(
        &self,
        shared: &Shared,
        report: &mut Report,
    ) -> Result<(Model, Firsts, Vec<Recording>)> {
        let model = Model::open(&self.game)?;
        name(&model, report);
        let parser_limit = self.parse.then(|| shared.limits().timeout);
        let (firsts, runs) = Firsts::load(&model, &self.runs, parser_limit)?;
        Ok((model, firsts, runs))
    }

    pub fn load(
        &self,
        purpose: Purpose,
        budget: &Budget,
        report: &mut Report,
    ) -> Result<(Model, Runs)> {
        let model = Model::open(&self.game)?;
        let runs = self.load_runs(&model, purpose, budget, report)?;
        Ok((model, runs))
    }

    pub fn load_runs(
        &self,
        model: &Model,
        purpose: Purpose,
        budget: &Budget,
        report: &mut Report,
    ) -> Result<Runs> {
        name(model, report);
        report.warnings.extend(runs::sources_outside(model));
        let parsing = self.parse.then(|| Parsing::new(model, budget.limits.timeout));
        let runs = Runs::load(model, &self.runs, purpose, parsing.transpose()?.as_ref(), budget)?;
        report.show_runs(&runs);
        Ok(runs)
    }
}

fn name(model: &Model, report: &mut Report) {
    report.about.game = Some(model.name.clone());
    report.about.parser_trusted = Some(model.manifest.kind() == Kind::Parsed);
}

pub fn run(args: &Check, shared: &Shared, report: &mut Report) -> Result<()> {
    let budget = shared.budget();
    let loaded = args.inputs.load(args.purpose(), &budget, report)?;
    verdict(args, &loaded, (shared, budget), None, report)
}

/// Checks a model on its runs. `live` is the Lean that `--watch` keeps.
pub fn verdict(
    args: &Check,
    (model, runs): &(Model, Runs),
    (shared, budget): (&Shared, Arc<Budget>),
    live: Option<&mut Live>,
    report: &mut Report,
) -> Result<()> {
    let is_sealed = args.purpose() != Purpose::Replay;
    let inputs = is_sealed.then(|| seal::Inputs::new(model, runs, &budget)).transpose()?;
    let lean = &Lean::find(shared.lean(), budget)?;
    let prover = Prover { lean, model, runs };
    let replay = || live.map_or_else(|| prover.replay(), |live| prover.replay_live(live));
    with_lean(lean, report, |report| {
        let replayed = if is_sealed { prover.ahead_of_proof(replay) } else { replay() };
        let replayed = agreeing(&prover, replayed?, report)?;
        if args.proofs {
            prover.compile_own_proofs()?;
        }
        if let Some(inputs) = inputs.as_ref().filter(|_| args.profile) {
            report.profile = Some(prover.profile(inputs, &replayed)?);
        }
        match inputs.filter(|_| !args.quick) {
            Some(inputs) => {
                let (_, proved) = prover.prove(&inputs, &replayed, &Appendix::default())?;
                report.proved(&runs.plan, &proved);
            }
            None => report.replayed(),
        }
        Ok(())
    })
}

/// Reports a replay, and ends the command unless the model agrees with the record.
pub fn agreeing(prover: &Prover, replayed: Replayed, report: &mut Report) -> Result<Replayed> {
    report.show_replay(&prover.runs.plan, &replayed, prover.lean.cache())?;
    replayed.require_agreement(prover.model, &prover.runs.plan)?;
    if let Some(total) = prover.runs.added_steps() {
        report.count_your_steps(total, total - replayed.added_covered);
    }
    Ok(replayed)
}
