//! `gen-lean check`: a verdict, and no archive.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{Shared, with_lean};
use crate::model::Model;
use crate::plan::{Plan, Runs};
use crate::prove::Prover;
use crate::report::Report;

#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    pub inputs: Inputs,
    /// Stop after the replay: it finds counterexamples, and proves nothing
    #[arg(long)]
    quick: bool,
    /// Check again whenever the model or its recordings change
    #[arg(long)]
    pub watch: bool,
}

/// A model and its recordings.
#[derive(Args)]
pub struct Inputs {
    /// A model folder, or the name of a built-in model
    #[arg(value_hint = clap::ValueHint::DirPath)]
    pub game: String,
    /// Add a recording, or a folder of them
    #[arg(long, value_name = "PATH")]
    pub runs: Vec<PathBuf>,
}

impl Inputs {
    pub fn load(&self, report: &mut Report) -> Result<(Model, Plan)> {
        let model = Model::open(&self.game)?;
        report.game = Some(model.name.clone());
        report.parser_trusted = Some(false);
        let plan = Plan::new(Runs::load(
            &model.folder.join("runs"),
            &self.runs,
            &model.manifest,
        )?);
        report.note_runs(&plan);
        Ok((model, plan))
    }
}

pub fn run(args: &Check, shared: &Shared, report: &mut Report) -> Result<()> {
    let (model, plan) = args.inputs.load(report)?;
    with_lean(shared, report, |lean, report| {
        let prover = Prover::new(lean, &model, &plan)?;
        if args.quick {
            prover.quick(report)?;
            report.replayed();
        } else {
            let proved = prover.check(report)?;
            report.proved(&plan, plan.runs.levels(&model.manifest), &proved);
        }
        Ok(())
    })
}
