//! Takes a model and its recordings to a verdict: compile, replay, seal, audit.

mod explain;
mod modules;
mod parsed;

use std::thread;

use anyhow::Result;

use crate::audit::{Auditor, Proved, Request, Verdict};
use crate::model::{Layer, Model};
use crate::plan::Plan;
use crate::replay::Replay;
use crate::report::Report;
use crate::seal::{self, Appendix, Library, Reference, Sealed};
use crate::stop::Stop;
use crate::toolchain::{Lean, Module, Unit};
use crate::{counterexample, parallel, progress};
pub use modules::{compile, ours, trusted_data};

/// A model, its recordings, and the texts that go round them.
pub struct Prover<'a> {
    lean: &'a Lean,
    model: &'a Model,
    plan: &'a Plan,
    reference: Reference,
    library: Library,
    appendix: Appendix,
}

/// The model compiled layer by layer, so that an edit leaves the layers below it cached.
pub struct Layers {
    pub contract: Module,
    pub library: Module,
    pub core: Module,
    pub rules: Module,
    replayer: Module,
}

impl<'a> Prover<'a> {
    pub fn new(lean: &'a Lean, model: &'a Model, plan: &'a Plan) -> Result<Self> {
        Ok(Self {
            lean,
            model,
            plan,
            reference: Reference::new(plan)?,
            library: Library::new(model)?,
            appendix: Appendix::default(),
        })
    }

    /// Adds text to the file that `build` seals.
    pub fn appending(self, appendix: Appendix) -> Self {
        Self { appendix, ..self }
    }

    /// Stops after the replay.
    pub fn quick(&self, report: &mut Report) -> Result<Replay> {
        let layers = self.layers(&self.contract()?)?;
        self.replay(&layers, report)
    }

    /// Proves the claims from the compiled layers, without writing the sealed file.
    pub fn check(&self, report: &mut Report) -> Result<Proved> {
        let lean = self.lean;
        thread::scope(|scope| {
            let auditor = scope.spawn(|| Auditor::for_plan(lean, self.plan));
            let contract = self.contract()?;
            let (layers, data) = parallel::both(
                || self.layers(&contract),
                || trusted_data(lean, &self.reference, &contract),
            );
            let (layers, data) = (layers?, data?);
            let (replay, (proofs, lemmas)) = parallel::both(
                || self.replay(&layers, report),
                || {
                    (
                        modules::layer(lean, self.model, Layer::Proofs, &layers.rules),
                        ours(lean, "Lemmas", &self.library.lemmas, &[&layers.library]),
                    )
                },
            );
            let (replay, proofs, lemmas) = (replay?, proofs?, lemmas?);
            let auditor = parallel::wait(auditor)?;

            let _stage = progress::stage("Checking in the kernel");
            let text = seal::checks(self.plan, &replay, &self.model.model_name())?;
            let checks = modules::checks(lean, &text, &[&data, &lemmas, &proofs]);
            let Layers {
                library,
                core,
                rules,
                ..
            } = &layers;
            let audit = |modules: &[&Module]| {
                let untrusted = [&[library, &lemmas], modules].concat();
                self.audit(&auditor, &[&contract, &data], &untrusted)
            };
            match checks {
                Ok(checks) => audit(&[core, rules, &proofs, &checks]),
                Err(error) if error.is::<Stop>() => Err(error),
                // A checkpoint may need a private constructor, which only its own module can use.
                Err(error) => {
                    let inside = modules::checks_inside(lean, self.model, &text, &data, &lemmas)?;
                    audit(&inside.ok_or(error)?.each_ref())
                }
            }
        })
    }

    /// Proves the claims of the sealed file itself, as `verify` will.
    pub fn build(&self, report: &mut Report) -> Result<(Replay, Sealed, Proved)> {
        let contract = self.contract()?;
        thread::scope(|scope| {
            let layers = self.layers(&contract)?;
            let replay = self.replay(&layers, report)?;
            self.keep_proofs_off_the_record(&layers)?;
            let tools = scope.spawn(|| self.tools(&contract));
            let sealed = self.seal(&replay)?;

            let _stage = progress::stage("Checking in the kernel");
            let compiled = self.lean.compile(&Unit {
                name: "Game",
                what: "the sealed file",
                text: &sealed.text,
                imports: &[],
                kernel: false,
            })?;
            let Some(game) = compiled.module else {
                return Err(explain::sealed_errors(
                    self.model,
                    &sealed,
                    &compiled.messages,
                ));
            };
            let (auditor, data) = parallel::wait(tools)?;
            let proved = self.audit(&auditor, &[&contract, &data], &[&game])?;
            Ok((replay, sealed, proved))
        })
    }

    /// The sealed file has the recorded play before the model, where `verify` does not. Only
    /// `Proof/` has not been compiled without it, and that is slow, so it must first name it.
    fn keep_proofs_off_the_record(&self, layers: &Layers) -> Result<()> {
        let mut proofs = (self.model.sources.iter()).filter(|file| file.layer == Layer::Proofs);
        if proofs.any(|file| file.text.contains("Recorded")) {
            modules::layer(self.lean, self.model, Layer::Proofs, &layers.rules)?;
        }
        Ok(())
    }

    pub fn seal(&self, replay: &Replay) -> Result<Sealed> {
        let checks = seal::checks(self.plan, replay, &self.model.model_name())?;
        Sealed::new(
            self.model,
            self.plan,
            &self.reference,
            &self.library,
            &checks,
            &self.appendix,
        )
    }

    pub fn contract(&self) -> Result<Module> {
        ours(self.lean, "Contract", &self.reference.contract, &[])
    }

    pub fn tools(&self, contract: &Module) -> Result<(Auditor, Module)> {
        let auditor = Auditor::for_plan(self.lean, self.plan)?;
        Ok((auditor, trusted_data(self.lean, &self.reference, contract)?))
    }

    pub fn layers(&self, contract: &Module) -> Result<Layers> {
        let _stage = progress::stage("Compiling the model");
        let library = ours(self.lean, "Library", &self.library.imported, &[contract])?;
        let (model, replayer) = parallel::both(
            || -> Result<_> {
                let core = modules::layer(self.lean, self.model, Layer::Core, &library)?;
                Ok((
                    modules::layer(self.lean, self.model, Layer::Rules, &core)?,
                    core,
                ))
            },
            || ours(self.lean, "Replayer", &self.library.replayer, &[&library]),
        );
        let (rules, core) = model?;
        Ok(Layers {
            rules,
            replayer: replayer?,
            contract: contract.clone(),
            library,
            core,
        })
    }

    /// Fails, with the counterexamples in `report`, where the model and the record disagree.
    fn replay(&self, layers: &Layers, report: &mut Report) -> Result<Replay> {
        let (lean, model, plan) = (self.lean, self.model, self.plan);
        let _stage = progress::stage(&format!("Replaying {} steps", plan.steps()));
        let (readings, compiled) = self.readings(layers)?.unzip();
        let modules = Vec::from_iter(
            [&layers.rules, &layers.replayer]
                .into_iter()
                .chain(&compiled),
        );
        let mut replay = Replay::run(lean, plan, &modules, &model.model_name())
            .map_err(|error| explain::replay(model, error))?;
        report.reading_type = readings.as_ref().map(|spelled| spelled.description.clone());
        replay.readings = readings;
        explain::repeated_rule(model, &replay.rules)?;

        counterexample::report(model, plan, &replay, lean.cache(), report)?;
        if !report.failures.is_empty() {
            let message = format!("{} disagrees with the recorded play", model.name);
            return Err(Stop::Rejected(message).into());
        }
        explain::vacuous(plan, &replay.counts(plan))?;
        Ok(replay)
    }

    fn audit(
        &self,
        auditor: &Auditor,
        trusted: &[&Module],
        untrusted: &[&Module],
    ) -> Result<Proved> {
        let request = Request {
            trusted,
            untrusted,
            model: &self.model.model_name(),
            wins: &self.plan.win_lengths(),
            listed: &listed_theorems(self.model),
        };
        let modules = [trusted, untrusted].concat();
        let mut key = vec![&b"audit"[..]];
        key.extend(modules.iter().map(|module| module.key().as_bytes()));
        key.extend(request.listed.iter().map(String::as_bytes));
        let verdict = (self.lean.cache()).json(&key, || auditor.audit(self.lean, &request));
        match verdict.map_err(|error| explain::slow(self.model, error))? {
            Verdict::Proved(proved) => Ok(proved),
            Verdict::Refused(refusal) => Err(explain::refusal(self.model, &refusal)),
        }
    }
}

/// The author's theorems that reports show: the public ones in `Proof/`.
pub fn listed_theorems(model: &Model) -> Vec<String> {
    let declarations = model.declarations().into_iter();
    declarations
        .filter(|found| found.keyword == "theorem" && !found.private)
        .filter(|found| found.path.starts_with("Proof/"))
        .map(|found| found.name)
        .collect()
}
