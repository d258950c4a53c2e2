//! Compiles a stranger's file and has it audited. What Lean says while compiling can fail the
//! file, and never pass it.

use anyhow::{Error, Result};

use super::sections::{Section, Sections};
use super::{Rebuilt, rejected};
use crate::archive::SEALED;
use crate::audit::{Auditor, Proved, Request, Theorem, Verdict};
use crate::model::Model;
use crate::plan::Plan;
use crate::prove::{Prover, listed_theorems, ours, trusted_data};
use crate::report::Report;
use crate::seal::OPTIONS;
use crate::stop::Stop;
use crate::toolchain::{Compiled, Lean, Module, Unit};
use crate::{parallel, progress};

/// What the published recipe asks about.
const PUBLISHED_THEOREMS: [&str; 2] = ["consistent", "faithful"];
const MOST_ERROR_CHARS: usize = 2000;
/// The model's place among the untrusted modules: after the library, and before the checks.
const MODEL_FILE: usize = 1;

/// Proves the claims of one of our archives.
pub fn sealed(lean: &Lean, rebuilt: &Rebuilt) -> Result<Proved> {
    let Rebuilt {
        model,
        plan,
        reference,
        sections,
        ..
    } = rebuilt;
    let compiling = progress::stage("Compiling the sealed file");
    let (auditor, modules) = parallel::both(
        || Auditor::for_plan(lean, plan),
        || -> Result<_> {
            let contract = ours(lean, "Contract", &reference.contract, &[])?;
            let data = trusted_data(lean, reference, &contract)?;
            // A library that is this release's own may be cached. It is audited all the same.
            let for_library = match rebuilt.library_differs_at {
                None => &lean.for_ours(&[&contract]),
                Some(_) => lean,
            };
            let library = compile(for_library, "Library", &sections.library, &[&contract])?;
            // The model does not import the recorded play, so it cannot look its answers up there.
            let model = compile(lean, "Model", &sections.model, &[&library])?;
            let checks = compile_checks(lean, sections, &data, &library, &model)?;
            Ok(([contract, data], [library, model, checks]))
        },
    );
    let (auditor, (trusted, untrusted)) = (auditor?, modules?);
    drop(compiling);

    let _stage = progress::stage("Checking in the kernel");
    let request = Request {
        trusted: &trusted.each_ref(),
        untrusted: &untrusted.each_ref(),
        model: &model.model_name(),
        wins: &plan.win_lengths(),
        listed: &listed_theorems(model),
    };
    match auditor.audit(lean, &request)? {
        Verdict::Proved(proved) if proved.model_file == Some(MODEL_FILE) => Ok(proved),
        // The library or the checks could declare a `model` of their own.
        Verdict::Proved(_) => Err(rejected(format!(
            "the theorems are about a `model` that is not `{}` of model/Model.lean",
            request.model
        ))),
        Verdict::Refused(refusal) => Err(rejected(refusal.reason)),
    }
}

/// Proves the claims anew for a plan that has the reader's recordings, as `check` would.
pub fn held_out(lean: &Lean, model: &Model, plan: &Plan, report: &mut Report) -> Result<Proved> {
    let proved = Prover::new(lean, model, plan).and_then(|prover| prover.check(report));
    // The recordings have been read, so what goes wrong now is not the reader's input.
    let unchecked = |error: Error| match error.is::<Stop>() {
        true => error,
        false => {
            let message = format!("the model could not be checked on your recordings: {error:#}");
            Stop::Unchecked(message).into()
        }
    };
    proved.map_err(unchecked)
}

/// Puts another tool's file through the kernel, and returns what its two theorems state.
pub fn foreign(lean: &Lean, name: &str, text: &str) -> Result<Vec<Theorem>> {
    let imports = toolchain_imports(name, text)?;
    let _stage = progress::stage("Checking in the kernel");
    let unit = Unit {
        name: "Game",
        what: name,
        text,
        imports: &[],
        kernel: false,
    };
    let (auditor, compiled) = parallel::both(|| Auditor::prepare(lean), || lean.compile(&unit));
    let module = module_of(compiled?, name, |line| line)?;
    let theorems = auditor?.audit_foreign(lean, &module, &imports, &PUBLISHED_THEOREMS)?;
    theorems.map_err(|refusal| rejected(refusal.reason))
}

/// The modules on the `import` lines of a file. The auditor refuses any that this misses.
fn toolchain_imports<'a>(name: &str, text: &'a str) -> Result<Vec<&'a str>> {
    let imported = |line: &'a str| line.strip_prefix("import ")?.split_whitespace().next();
    let is_module = |word: &&str| word.starts_with(char::is_uppercase);
    let imports = Vec::from_iter(text.lines().filter_map(imported).filter(is_module));
    let is_leans = |module: &str| matches!(module.split('.').next(), Some("Init" | "Std" | "Lean"));
    match imports.iter().find(|module| !is_leans(module)) {
        Some(other) => Err(Stop::Unchecked(format!(
            "{name} imports `{other}`, and only Lean's own libraries can be checked against"
        ))
        .into()),
        None => Ok(imports),
    }
}

/// Checks that use private names of the model compile only in one module with it. That module is
/// audited after `model`, and of two declarations with one name the auditor keeps the first.
fn compile_checks(
    lean: &Lean,
    sections: &Sections,
    data: &Module,
    library: &Module,
    model: &Module,
) -> Result<Module> {
    match compile(lean, "Checks", &sections.checks, &[data, model]) {
        Err(error) if matches!(error.downcast_ref(), Some(Stop::Rejected(_))) => {
            // The auditor would take a name that both declare to mean the recorded play.
            let nothing = Section {
                text: "",
                ..sections.model
            };
            compile(lean, "Checks", &nothing, &[data, model])?;
            let together = Section {
                text: &[sections.model.text, sections.checks.text].concat(),
                offset: sections.model.offset,
            };
            compile(lean, model.name(), &together, &[data, library])
        }
        apart => apart,
    }
}

fn compile(lean: &Lean, name: &str, section: &Section, imports: &[&Module]) -> Result<Module> {
    let lines = imports.iter().map(|m| format!("import {}\n", m.name()));
    let head = String::from_iter(lines) + OPTIONS;
    let compiled = lean.compile(&Unit {
        name,
        what: SEALED,
        text: &format!("{head}{}", section.text),
        imports,
        kernel: false,
    })?;
    let in_file = |line: usize| {
        let inside = line.saturating_sub(head.lines().count()).max(1);
        section.offset.saturating_add(inside)
    };
    module_of(compiled, SEALED, in_file)
}

fn module_of(compiled: Compiled, file: &str, in_file: impl Fn(usize) -> usize) -> Result<Module> {
    compiled.module.ok_or_else(|| {
        let error = compiled.messages.iter().find(|message| message.is_error());
        let (line, text) = error.map_or((1, ""), |error| (error.line, &error.text));
        let text = String::from_iter(text.chars().take(MOST_ERROR_CHARS));
        let line = in_file(line);
        rejected(format!("{file}:{line}: this does not compile\n{text}"))
    })
}
