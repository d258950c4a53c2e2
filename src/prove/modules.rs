//! Compiles the pieces of a sealed file as modules of their own, which the cache keeps.

use anyhow::{Result, anyhow};

use super::explain;
use crate::model::{self, Layer, Model};
use crate::seal::{OPTIONS, Reference};
use crate::stop::Stop;
use crate::toolchain::{Compiled, Lean, Module, Unit};

/// What Lean made of a piece, and the number of lines that were put before it.
pub fn compile(
    lean: &Lean,
    name: &str,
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
        text: &format!("{head}{body}"),
        imports,
        kernel,
    })?;
    Ok((compiled, head.lines().count()))
}

/// Compiles text that holds nothing of the author's, so that an error means an unfit Lean.
pub fn ours(lean: &Lean, name: &str, body: &str, imports: &[&Module]) -> Result<Module> {
    let (compiled, _) = compile(&lean.for_ours(imports), name, body, imports, true)?;
    compiled.module.ok_or_else(|| {
        let error = compiled.messages.iter().find(|message| message.is_error());
        let (version, cause) = (lean.version(), error.map_or("", |error| &error.text));
        let message = format!("gen-lean's {name} does not compile with Lean {version}: {cause}");
        Stop::Unchecked(message).into()
    })
}

/// The recorded play, for the auditor to rely on.
pub fn trusted_data(lean: &Lean, reference: &Reference, contract: &Module) -> Result<Module> {
    ours(lean, "Data", &reference.data, &[contract])
}

/// Compiles one layer of a model on the one below.
pub fn layer(lean: &Lean, model: &Model, layer: Layer, below: &Module) -> Result<Module> {
    let joined = model::join(model.sources.iter().filter(|source| source.layer == layer));
    // Proofs are not run, and the auditor puts them through the kernel.
    let kernel = layer != Layer::Proofs;
    let name = format!("{layer:?}");
    let (compiled, lines_before) = compile(lean, &name, &joined.text, &[below], kernel)?;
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
    let (compiled, lines_before) = compile(lean, "Checks", text, imports, false)?;
    let errors = || explain::checks_errors(text, lines_before, &compiled.messages);
    compiled.module.clone().ok_or_else(errors)
}
