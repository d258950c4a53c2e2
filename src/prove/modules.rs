//! Compiles the pieces of a sealed file as modules of their own, which the cache keeps.

use anyhow::{Result, anyhow};

use super::explain;
use crate::model::{self, Layer, Model};
use crate::parallel;
use crate::seal::{OPTIONS, Reference};
use crate::stop::Stop;
use crate::toolchain::{Compiled, Lean, Module, Unit};

const CHECKS: &str = "the checks of the recorded steps";

/// A module's name, and what a user knows it as.
type Names<'a> = (&'a str, &'a str);

/// What Lean made of a piece, and the number of lines that were put before it.
pub fn compile(
    lean: &Lean,
    (name, what): Names,
    body: &str,
    imports: &[&Module],
    kernel: bool,
) -> Result<(Compiled, usize)> {
    let lines = imports
        .iter()
        .map(|module| format!("import {}\n", module.name()));
    let head = String::from_iter(lines) + OPTIONS;
    let compiled = lean.compile(&Unit {
        name,
        what,
        text: &format!("{head}{body}"),
        imports,
        kernel,
    })?;
    Ok((compiled, head.lines().count()))
}

/// Compiles a part of our library.
pub fn ours(lean: &Lean, name: &str, body: &str, imports: &[&Module]) -> Result<Module> {
    generated(lean, (name, "gen-lean's library"), body, imports)
}

/// Compiles text that holds nothing of the author's, so that an error means an unfit Lean.
pub fn generated(lean: &Lean, names: Names, body: &str, imports: &[&Module]) -> Result<Module> {
    let (compiled, _) = compile(&lean.for_ours(imports), names, body, imports, true)?;
    compiled.module.ok_or_else(|| {
        let error = compiled.messages.iter().find(|message| message.is_error());
        let (version, cause) = (lean.version(), error.map_or("", |error| &error.text));
        let message = format!("Lean {version} cannot compile {}: {cause}", names.1);
        Stop::Unchecked(message).into()
    })
}

/// The recorded play, for the auditor to rely on.
pub fn trusted_data(lean: &Lean, reference: &Reference, contract: &Module) -> Result<Module> {
    let names = ("Data", "the recorded play");
    generated(lean, names, &reference.data, &[contract])
}

/// Compiles one layer of a model on the one below.
pub fn layer(lean: &Lean, model: &Model, layer: Layer, below: &Module) -> Result<Module> {
    let joined = model::join(model.sources.iter().filter(|source| source.layer == layer));
    // Proofs are not run, and the auditor puts them through the kernel.
    let kernel = layer != Layer::Proofs;
    let name = format!("{layer:?}");
    let what = match layer {
        Layer::Core => "the model",
        Layer::Rules => "the rules and Model.lean",
        Layer::Proofs => "Proof/",
        Layer::Help => "Solve/",
    };
    let (compiled, lines_before) = compile(lean, (&name, what), &joined.text, &[below], kernel)?;
    let errors = || {
        anyhow!(model::diagnose(
            model,
            &joined,
            lines_before,
            &compiled.messages
        ))
    };
    compiled.module.clone().ok_or_else(errors)
}

/// Compiles the checks and leaves the kernel's work on them to the auditor.
pub fn checks(lean: &Lean, text: &str, imports: &[&Module]) -> Result<Module> {
    let (compiled, lines_before) = compile(lean, ("Checks", CHECKS), text, imports, false)?;
    let errors = || explain::checks_errors(text, lines_before, &compiled.messages);
    compiled.module.clone().ok_or_else(errors)
}

/// The model in one module, and again with the checks, which can then use its private names. The
/// auditor keeps the first of two declarations, so the model still lacks the recorded play.
pub fn checks_inside(
    lean: &Lean,
    model: &Model,
    text: &str,
    data: &Module,
    lemmas: &Module,
) -> Result<Option<[Module; 2]>> {
    let joined = model::join(&model.sources).text;
    let module = |what, body: &str, imports: &[&Module]| -> Result<_> {
        Ok(compile(lean, ("Model", what), body, imports, false)?
            .0
            .module)
    };
    let (alone, together) = parallel::both(
        || module("the model", &joined, &[lemmas]),
        || module(CHECKS, &format!("{joined}{text}"), &[data, lemmas]),
    );
    Ok(alone?.zip(together?).map(<[_; 2]>::from))
}
