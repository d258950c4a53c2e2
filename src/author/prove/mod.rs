//! Takes a model and its recordings to the judge. In order: `replay`, then `prove` or else `seal`.

pub mod explain;
mod layers;
pub mod parsed;
mod replayed;
mod solve_files;

use super::profile::{self, Cost};
use super::progress;
use super::replay::Live;
use super::runs::Runs;
use super::seal::{self, Checkpoints, Chooser, Extent, Inputs, Library};
use crate::base::{Result, Stop, parallel};
use crate::format::v1::{self, Section, reference};
use crate::format::{Files, Kind, SEALED};
use crate::lean::{Kernel, Lean, Unit};
use crate::model::{self, Model};
use crate::play::words::counted;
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
        let stage = progress::stage("Compiling the model");
        let runnable = self.runnable()?;
        drop(stage);
        Replayed::run(self.lean, self.model, self.runs, &runnable)
    }

    /// As `replay`, in a Lean that stays running. Readings are compiled apart, so a model with its
    /// own parser does without.
    pub fn replay_live(&self, live: &mut Live) -> Result<Replayed> {
        let Self { lean, model, runs } = *self;
        if runs.plan.kind == Kind::Parsed {
            return self.replay();
        }
        let stage = progress::stage(&format!("Replaying {}", counted(runs.plan.steps(), "step")));
        let contract = modules::contract(lean, Kind::Drawn)?;
        let (library, replayer) = parallel::both(
            || modules::our_library(lean, &contract, &Library::new(model)?.imported),
            || Runnable::replayer(lean, Kind::Drawn, &contract),
        );
        let replay =
            live.replay(lean, (model, &runs.plan), &[&*library?, &*replayer?], &layers::head());
        drop(stage);
        match replay.map_err(|stop| explain::slow(model, stop))? {
            Some(replay) => Replayed::of(lean, model, runs, replay),
            None => self.replay(),
        }
    }

    /// What `replay` gives, while the judge's own modules are compiled on the side.
    pub fn ahead_of_proof(&self, replay: impl FnOnce() -> Result<Replayed>) -> Result<Replayed> {
        // The judge meets any error again, and says what it means.
        parallel::both(replay, || self.compile_ahead().is_ok()).0
    }

    /// Seals the model, and has the judge verify those very files.
    pub fn prove(
        &self,
        inputs: &Inputs,
        replayed: &Replayed,
        appendix: &Appendix,
    ) -> Result<(Files, Proved)> {
        let _stage = progress::stage("Checking in the kernel");
        let (library, hopeful) =
            parallel::both(|| self.library(appendix), || self.hopeful(replayed));
        let (library, compiled) = library?;
        compiled?;
        let (chooser, hopeful) = hopeful?;
        let (files, proved) = chooser.judged(&hopeful, |checkpoints| {
            let files = self.files(inputs, replayed, &library, checkpoints, appendix)?;
            let sealed = v1::open(&files, self.lean.budget())?;
            let proved = verify::judge(self.lean, &sealed, Question::Sealed)
                .map_err(|fault| explain::fault(self.model, &sealed.sections, fault))?;
            Ok((files, proved))
        })?;
        self.compile_whole(&files)?;
        Ok((files, proved))
    }

    /// Compiles the model with its own theorems. The library is all that they import, which stays
    /// in the cache while they are edited.
    pub fn compile_own_proofs(&self) -> Result<()> {
        let _stage = progress::stage("Compiling the model's own proofs");
        self.library_of(Extent::Imported, &Appendix::default())?.1
    }

    /// What each definition costs the kernel in the checks that `prove` would make.
    pub fn profile(&self, inputs: &Inputs, replayed: &Replayed) -> Result<Vec<Cost>> {
        let _stage = progress::stage("Profiling the kernel");
        self.library(&Appendix::default())?.1?;
        let sealed = v1::open(&self.seal(inputs, replayed)?, self.lean.budget())?;
        profile::measure(self.lean, self.model, &sealed)
            .map_err(|fault| explain::fault(self.model, &sealed.sections, fault))
    }

    /// The files that `prove` would give, with nothing proved.
    pub fn seal(&self, inputs: &Inputs, replayed: &Replayed) -> Result<Files> {
        let appendix = &Appendix::default();
        let certain = || self.hopeful(replayed).and_then(|(chooser, it)| chooser.certain(it));
        let (library, checkpoints) = parallel::both(|| self.library(appendix), certain);
        let files = self.files(inputs, replayed, &library?.0, &checkpoints?, appendix)?;
        v1::open(&files, self.lean.budget())?;
        Ok(files)
    }

    fn runnable(&self) -> Result<Runnable> {
        let replayer = |contract: &_| Runnable::replayer(self.lean, self.runs.plan.kind, contract);
        Ok(Layers::compile(self.lean, self.model, replayer)?.runnable(self.model))
    }

    fn hopeful<'a>(&'a self, replayed: &'a Replayed) -> Result<(Chooser<'a>, Checkpoints)> {
        let chooser =
            replayed.chooser(self.lean, self.model, &self.runs.plan, &self.runnable()?)?;
        let hopeful = chooser.hopeful().map_err(|stop| explain::slow(self.model, stop))?;
        Ok((chooser, hopeful))
    }

    fn files(
        &self,
        inputs: &Inputs,
        replayed: &Replayed,
        library: &str,
        checkpoints: &Checkpoints,
        appendix: &Appendix,
    ) -> Result<Files> {
        let (model, plan, name) = (self.model, &self.runs.plan, self.model.model_name());
        let checks = seal::checks(plan, &replayed.replay, checkpoints, &name, seal::LEMMAS)?;
        seal::files(self.lean, inputs, model, plan, library, &(checks + &appendix.text))
    }

    /// The least library on which the model compiles, or else all that it imports, with the errors.
    fn library(&self, appendix: &Appendix) -> Result<(String, Result<()>)> {
        // An appendix is compiled too late to show that the least library is not enough for it.
        if !appendix.text.is_empty() {
            return self.library_of(Extent::Imported, appendix);
        }
        match self.library_of(Extent::Used, appendix)? {
            least @ (_, Ok(())) => Ok(least),
            _ => self.library_of(Extent::Imported, appendix),
        }
    }

    fn library_of(&self, extent: Extent, appendix: &Appendix) -> Result<(String, Result<()>)> {
        let library = Library::sealed(self.model, extent)? + &appendix.lemmas;
        let compiled = match self.compile_on(&library) {
            Ok(()) => Ok(()),
            Err(Fault::Uncompiled(errors)) => {
                let joined = model::join(&self.model.sources);
                Err(Stop::Invalid(model::diagnose(self.model, &joined, 0, &errors)))
            }
            Err(Fault::Refused(refusal)) => Err(explain::refusal(self.model, refusal)),
            Err(Fault::Stopped(stop)) => return Err(explain::slow(self.model, stop)),
        };
        Ok((library, compiled))
    }

    /// Compiles the model as the judge will, and with its code as plain Lean will.
    fn compile_on(&self, library: &str) -> Result<(), Fault> {
        let contract = modules::contract(self.lean, self.runs.plan.kind)?;
        let section = |text| Section { text, offset: 0 };
        let file =
            |source: &model::Source| (source.path.clone(), section(model::join([source]).text));
        let files = Vec::from_iter(self.model.sources.iter().map(file));
        let subject = Subject::compile(self.lean, &contract, &section(library.to_owned()), &files)?;
        subject.runnable(self.lean).map(drop)
    }

    fn compile_ahead(&self) -> Result<(), Fault> {
        let (lean, plan) = (self.lean, &self.runs.plan);
        Auditor::new(lean, plan.kind)?;
        let contract = modules::contract(lean, plan.kind)?;
        modules::data(lean, &contract, &reference::data(plan, lean.budget())?)?;
        self.compile_on(&Library::sealed(self.model, Extent::Used)?)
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
