//! The author's help for the solver, and the parts of our library that go with it.

use askama::Template;

use crate::author::prove::SolveFiles;
use crate::author::seal;
use crate::base::{Result, Stop, bail};
use crate::lean::{Lean, Module};
use crate::model::{Declaration, Model, library};

/// The parts of our library that the solver needs beyond those that the model imports.
pub struct Library {
    /// What the help imports, and the lemmas that certificates use.
    pub certifier: String,
    /// The search, which is not sealed.
    pub searcher: String,
}

#[derive(Template)]
#[template(path = "solve/unaided.lean", escape = "none")]
struct Unaided<'a> {
    model: &'a str,
    /// Whether Lean is to find a few clicks that stand for all. It fails to compile where it cannot.
    reduces: bool,
}

impl Library {
    /// To follow what `whole` imports, which is the model with or without the proofs that its help
    /// does not need.
    pub fn new(model: &Model, whole: &Model) -> Result<Self> {
        let mut library = seal::Library::new(whole)?;
        let mut certifier = library.next_for("GenLean.Solver.Certificate", model, &model.help)?;
        if may_reduce(model)? {
            certifier += &library.next("GenLean.Solve.Moves", Vec::new())?;
        }
        Ok(Self { certifier, searcher: library.next("GenLean.Solver.Run", Vec::new())? })
    }
}

/// The definition of `help`, unless the model has no `Solve/`.
fn find(model: &Model) -> Result<Option<&Declaration>> {
    let found = model.help_definition();
    if found.is_none() && !model.help.is_empty() {
        bail!(
            "no file in {} defines `help`; add `def help : GenLean.Solve.Help step _ _ where ...`, \
             or import GenLean.Solve.Hints and define `hints`, or remove the folder",
            model.shown("Solve")
        );
    }
    Ok(found)
}

/// Whether to try to reduce the clicks of a model that has no help. The library for that comes
/// before the model, where it would make any of its names ambiguous that the model has too.
fn may_reduce(model: &Model) -> Result<bool> {
    let ours = library::source("GenLean/Regions.lean")?.declarations;
    let is_taken =
        |own: &Declaration| ours.iter().any(|ours| ours.short_name() == own.short_name());
    Ok(model.help.is_empty() && !model.declarations().iter().any(is_taken))
}

/// Compiles `Solve/`, and leaves the kernel's work to the auditor. Also returns the text that defines
/// `GenLean.Solved.help`, by which name the search and the certificates know the help.
pub fn compile(lean: &Lean, model: &Model, below: &Module) -> Result<(Module, String)> {
    let (name, help) = (&model.model_name(), find(model)?);
    let with = |alias: String| {
        let files = SolveFiles { sources: Vec::from_iter(&model.help), before: "", alias: &alias };
        let wrong = "`help` must be a computable `GenLean.Solve.Help` for the model's `step`";
        Ok((files.compile(lean, model, below, help.map(|help| (help, wrong)))?, alias))
    };
    if let Some(help) = help {
        let value = format!("GenLean.Solver.aided {name}.step _root_.{}", help.name);
        return with(format!("def _root_.GenLean.Solved.help := {value}\n"));
    }
    let unaided = |reduces| with(Unaided { model: name, reduces }.render()?);
    match may_reduce(model)?.then(|| unaided(true)) {
        None | Some(Err(Stop::Invalid(_))) => unaided(false),
        Some(reduced) => reduced,
    }
}
