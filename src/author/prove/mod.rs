//! Takes a model and its recordings to the judge. In order: `replay`, then `prove` or else `seal`.

pub mod explain;
mod layers;
pub mod parsed;
mod replayed;
mod solve_files;

use super::progress;
use super::runs::Runs;
use super::seal::{self, Checkpoints, Inputs, Library};
use crate::base::{Result, parallel};
use crate::format::v1::{self, Section, reference};
use crate::format::{Files, SEALED};
use crate::lean::{Kernel, Lean, Unit};
use crate::model::{self, Model};
use crate::verify::modules::{self, Subject};
use crate::verify::{self, Auditor, Fault, Proved, Question};
pub use layers::Layers;
pub use replayed::{Replayed, Runnable};
pub use solve_files::SolveFiles;

pub struct Prover<'a> {
    pub lean: &'a Lean,
    pub model: &'a Model,
    pub runs: &'a Runs,
}

/// What `--shortest` adds: more of our library, and proofs that come after all else.
#[derive(Default)]
pub struct Appendix {
    pub lemmas: String,
    pub text: String,
}

impl Prover<'_> {
    /// Compiles the model, and runs it along the recordings in Lean's interpreter.
    pub fn replay(&self) -> Result<Replayed> {
        let replayer = |contract: &_| Runnable::replayer(self.lean, self.runs.plan.kind, contract);
        let layers = Layers::compile(self.lean, self.model, replayer)?;
        Replayed::run(self.lean, self.model, self.runs, layers.runnable(self.model))
    }

    /// As `replay`, while the judge's own modules are compiled on the side.
    pub fn replay_for_proof(&self) -> Result<Replayed> {
        // The judge meets any error again, and says what it means.
        parallel::both(|| self.replay(), || self.compile_ahead().is_ok()).0
    }

    /// Seals the model, and has the judge verify those very files.
    pub fn prove(
        &self,
        inputs: &Inputs,
        replayed: &Replayed,
        appendix: &Appendix,
    ) -> Result<(Files, Proved)> {
        let _stage = progress::stage("Checking in the kernel");
        let (files, proved) = replayed.with_checkpoints(self.lean, self.model, |checkpoints| {
            let files = self.files(inputs, replayed, checkpoints, appendix)?;
            let sealed = v1::open(&files, self.lean.budget())?;
            Ok(match verify::judge(self.lean, &sealed, Question::Sealed) {
                Ok(proved) => Ok((files, proved)),
                Err(Fault::Stopped(stop)) => return Err(explain::slow(self.model, stop)),
                Err(fault) => Err(explain::fault(self.model, &sealed.sections, fault)),
            })
        })?;
        self.compile_whole(&files)?;
        Ok((files, proved))
    }

    /// The files that `prove` would give, with nothing proved.
    pub fn seal(&self, inputs: &Inputs, replayed: &Replayed) -> Result<Files> {
        let checkpoints = replayed.checkpoints(self.lean, self.model)?;
        let files = self.files(inputs, replayed, &checkpoints, &Appendix::default())?;
        v1::open(&files, self.lean.budget())?;
        Ok(files)
    }

    fn files(
        &self,
        inputs: &Inputs,
        replayed: &Replayed,
        checkpoints: &Checkpoints,
        appendix: &Appendix,
    ) -> Result<Files> {
        let (model, plan) = (self.model, &self.runs.plan);
        let library = Library::new(model)?.sealed + &appendix.lemmas;
        let checks = seal::checks(plan, &replayed.replay, checkpoints, &model.model_name())?;
        seal::files(self.lean, inputs, model, plan, &library, &(checks + &appendix.text))
    }

    fn compile_ahead(&self) -> Result<(), Fault> {
        let (lean, plan) = (self.lean, &self.runs.plan);
        Auditor::new(lean, plan.kind)?;
        let contract = modules::contract(lean, plan.kind)?;
        modules::data(lean, &contract, &reference::data(plan, lean.budget())?)?;
        let section = |text| Section { text, offset: 0 };
        let file =
            |source: &model::Source| (source.path.clone(), section(model::join([source]).text));
        let files = Vec::from_iter(self.model.sources.iter().map(file));
        Subject::compile(lean, &contract, &section(Library::new(self.model)?.sealed), &files)
            .map(drop)
    }

    /// The judge compiles the sealed file in sections, and passes over `#guard`. Plain Lean must accept
    /// it whole too, which only a model with one of these words could prevent.
    fn compile_whole(&self, files: &Files) -> Result<()> {
        let words = ["#guard", "Recorded", "Readings"];
        let declarations = self.model.declarations();
        let joins_ours = declarations.iter().any(|found| found.name.starts_with("GenLean."));
        if !joins_ours && !words.iter().any(|word| self.model.mentions(word)) {
            return Ok(());
        }
        let (name, what, text) = ("Game", "the sealed file", str::from_utf8(&files[SEALED])?);
        let unit = Unit { name, what, imports: &[], head: "", text, kernel: Kernel::Later };
        let Err(errors) = self.lean.compile(&unit)? else {
            return Ok(());
        };
        let sections = v1::open(files, self.lean.budget())?.sections;
        Err(explain::fault(self.model, &sections, Fault::Uncompiled(errors)))
    }
}
