//! The author's help for the solver, and the parts of our library that go with it.

use crate::author::seal;
use crate::base::{Result, Stop, bail};
use crate::format::v1::reference::OPTIONS;
use crate::lean::{Kernel, Lean, Module, Unit};
use crate::model::{self, Declaration, Model};

/// The parts of our library that the solver needs beyond those that the model imports.
pub struct Library {
    /// What the help imports, and the lemmas that certificates use.
    pub certifier: String,
    /// The search, which is not sealed.
    pub searcher: String,
}

impl Library {
    pub fn new(model: &Model) -> Result<Self> {
        let mut library = seal::Library::new(model)?;
        let imports = model.help.iter().flat_map(|source| &source.imports);
        let ours = imports.filter(|import| model.source(&import.path).is_none());
        let ours = ours.map(|import| import.module.clone()).collect();
        Ok(Self {
            certifier: library.next("GenLean.Solver.Certificate", ours)?,
            searcher: library.next("GenLean.Solver.Run", Vec::new())?,
        })
    }
}

/// The definition of `help`, unless the model has no `Solve/`.
fn find(model: &Model) -> Result<Option<&Declaration>> {
    let declarations = model.help.iter().flat_map(|source| &source.declarations);
    let named = declarations.filter(|d| d.name.rsplit('.').next() == Some("help") && !d.private);
    let found = named.min_by_key(|found| found.name.len());
    if found.is_none() && !model.help.is_empty() {
        bail!(
            "no file in {} defines `help`; add `def help : GenLean.Solve.Help step _ _ where ...`, \
             or remove the folder",
            model.shown("Solve")
        );
    }
    Ok(found)
}

/// Defines `GenLean.Solved.help`, by which name the search and the certificates know the help.
pub fn alias(model: &Model) -> Result<String> {
    let name = model.model_name();
    let value = match find(model)? {
        Some(help) => format!("GenLean.Solver.aided {name}.step _root_.{}", help.name),
        None => {
            let instances = ["boardEq", "worldEq", "boardRepr", "worldRepr"];
            let instances = instances.map(|instance| format!("{name}.{instance}")).join(" ");
            format!("@GenLean.Solve.Help.plain _ _ {name}.step {instances}")
        }
    };
    Ok(format!("def _root_.GenLean.Solved.help := {value}\n"))
}

/// Compiles `Solve/`, and leaves the kernel's work to the auditor.
pub fn compile(lean: &Lean, model: &Model, below: &Module) -> Result<Module> {
    let joined = model::join(&model.help);
    let text = &format!("{}{}", joined.text, alias(model)?);
    let unit = Unit {
        name: "Help",
        what: "Solve/",
        imports: &[below],
        head: OPTIONS,
        text,
        kernel: Kernel::Later,
    };
    let errors = match lean.compile(&unit)? {
        Ok(module) => return Ok(module),
        Err(errors) => errors,
    };
    let alias_line = text.lines().count();
    let (of_alias, others): (Vec<_>, Vec<_>) =
        errors.into_iter().partition(|error| error.line == alias_line);
    if let (Some(error), [], Some(help)) = (of_alias.first(), &others[..], find(model)?) {
        let title = "`help` must be a computable `GenLean.Solve.Help` for the model's `step`";
        return Err(Stop::Invalid(model::diagnose_at(
            model,
            &help.path,
            help.line,
            title,
            &error.text,
        )));
    }
    let errors = if others.is_empty() { of_alias } else { others };
    Err(Stop::Invalid(model::diagnose(model, &joined, 0, &errors)))
}
