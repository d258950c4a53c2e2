//! The author's help for the solver, and the parts of our library that go with it.

use std::collections::HashSet;

use anyhow::{Result, bail};

use crate::model::{self, Declaration, Layer, Model, Source, library};
use crate::prove;
use crate::toolchain::{Lean, Message, Module};

/// The parts of our library that the solver needs beyond those that the model imports.
pub struct Library {
    /// What the help imports, and the lemmas that certificates use.
    pub certifier: String,
    /// The search, which is not sealed.
    pub searcher: String,
}

impl Library {
    pub fn new(model: &Model) -> Result<Self> {
        let mut seen = HashSet::new();
        let mut next = |root: &str, more: Vec<String>| -> Result<String> {
            let sources = library::sources(&[vec![root.to_owned()], more].concat())?;
            let new = sources.iter().filter(|new| seen.insert(new.path.clone()));
            Ok(model::join(new).text)
        };
        next("GenLean", model.library_imports())?;
        next("GenLean.Reference.Packing", Vec::new())?;
        let imports = model.help.iter().flat_map(|source| &source.imports);
        let ours = imports.filter(|import| model.source(&import.path).is_none());
        let ours = ours.map(|import| import.module.clone()).collect();
        Ok(Self {
            certifier: next("GenLean.Solver.Certificate", ours)?,
            searcher: next("GenLean.Solver.Run", Vec::new())?,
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
            let instances = instances
                .map(|instance| format!("{name}.{instance}"))
                .join(" ");
            format!("@GenLean.Solve.Help.plain _ _ {name}.step {instances}")
        }
    };
    Ok(format!("def _root_.GenLean.Solved.help := {value}\n"))
}

/// Compiles `Solve/` with the proofs that it imports, and leaves the kernel's work to the auditor.
pub fn compile(lean: &Lean, model: &Model, imports: &[&Module]) -> Result<Module> {
    let joined = model::join(imported_proofs(model).into_iter().chain(&model.help));
    let text = format!("{}{}", joined.text, alias(model)?);
    let (compiled, lines_before) = prove::compile(lean, ("Help", "Solve/"), &text, imports, false)?;
    if let Some(module) = compiled.module {
        return Ok(module);
    }
    let alias_line = lines_before + text.lines().count();
    let errors = compiled.messages.into_iter().filter(Message::is_error);
    let (of_alias, others): (Vec<_>, Vec<_>) = errors.partition(|error| error.line == alias_line);
    if let (Some(error), [], Some(help)) = (of_alias.first(), &others[..], find(model)?) {
        let title = "`help` must be a computable `GenLean.Solve.Help` for the model's `step`";
        bail!(model::diagnose_at(
            model,
            &help.path,
            help.line,
            title,
            &error.text
        ));
    }
    let errors = if others.is_empty() { of_alias } else { others };
    bail!(model::diagnose(model, &joined, lines_before, &errors))
}

fn imported_proofs(model: &Model) -> Vec<&Source> {
    let paths = |source: &Source| Vec::from_iter(source.imports.iter().map(|i| i.path.clone()));
    let mut wanted: HashSet<String> = model.help.iter().flat_map(paths).collect();
    let mut proofs = Vec::new();
    // A file comes after all that it imports.
    for source in model.sources.iter().rev() {
        if source.layer == Layer::Proofs && wanted.contains(&source.path) {
            wanted.extend(paths(source));
            proofs.insert(0, source);
        }
    }
    proofs
}
