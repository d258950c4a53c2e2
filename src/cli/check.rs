//! `gen-lean check`: a verdict, and no archive.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use super::{Shared, with_lean};
use crate::model::Model;
use crate::plan::{Plan, Runs};
use crate::prove::Prover;
use crate::readings::{self, Parsing};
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
    /// Run the parser that model.toml names, and save its readings beside each run
    #[arg(long)]
    pub parse: bool,
}

impl Inputs {
    pub fn load(&self, shared: &Shared, report: &mut Report) -> Result<(Model, Plan)> {
        let model = Model::open(&self.game)?;
        report.game = Some(model.name.clone());
        report.parser_trusted = Some(model.manifest.parser.is_some());
        report.warnings.extend(readings::sources_outside(&model));
        let (own, manifest) = (model.folder.join("runs"), &model.manifest);
        let plan = Plan::new(if self.parse {
            let parsing = Parsing::new(&model, shared.limits().timeout)?;
            Runs::parse(&own, &self.runs, manifest, &parsing)?
        } else {
            Runs::load(&own, &self.runs, manifest)?
        });
        report.note_runs(&plan);
        Ok((model, plan))
    }
}

pub fn run(args: &Check, shared: &Shared, report: &mut Report) -> Result<()> {
    let (model, plan) = args.inputs.load(shared, report)?;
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
