//! Checks that a model's files fit together, and with the sealed file.

use std::collections::HashMap;

use super::outline::Declaration;
use super::problem::{self, Problem};
use super::source::{Import, Layer, module_name};
use super::{MODEL_FILE, Model, library};
use crate::base::Result;
use crate::format::Kind;

const OUR_THEOREMS: [&str; 4] = ["consistent", "faithful", "grounded", "guard_hits"];
/// Each follows `L0_`, `L1_` and so on.
const OUR_LEVEL_NAMES: [&str; 5] = ["board", "start", "opens", "winnable", "shortest"];
const OUR_NAMESPACES: [&str; 4] =
    ["GenLean.Recorded.", "GenLean.Readings.", "GenLean.Checked.", "GenLean.Solved."];

pub fn check_imports(model: &Model) -> Result<()> {
    let mut paths: Vec<String> =
        library::files_for_authors().into_iter().map(|(path, _)| path).collect();
    paths.extend(model.every_source().map(|source| source.path.clone()));
    for source in model.every_source() {
        for import in &source.imports {
            if !paths.contains(&import.path) {
                return Err(model.error(&source.path, missing(import, &paths)));
            }
            if import.module == "GenLean.Parsed" && model.manifest.kind() == Kind::Drawn {
                let problem = Problem::new(
                    import.span.clone(),
                    "this import is for a model with its own screen parser",
                )
                .help("add a `[parser]` table to model.toml, or import `GenLean`");
                return Err(model.error(&source.path, problem));
            }
            if import.path.starts_with("Solve/") && !source.path.starts_with("Solve/") {
                let title = "only files in Solve/ can import a file in Solve/";
                let problem = Problem::new(import.span.clone(), title)
                    .help("that folder is compiled only for `solve` and `--shortest`");
                return Err(model.error(&source.path, problem));
            }
            let is_proof =
                model.source(&import.path).is_some_and(|imported| imported.layer == Layer::Proofs);
            if source.path == MODEL_FILE && is_proof {
                let problem = Problem::new(import.span.clone(), "the model cannot depend on a file in Proof/")
                    .help("files in Proof/ are included without an import; move what the model needs out of that folder");
                return Err(model.error(&source.path, problem));
            }
        }
    }
    Ok(())
}

fn missing(import: &Import, paths: &[String]) -> Problem {
    let Import { module, path, span } = import;
    let package = module.split('.').next().unwrap_or_default();
    let foreign =
        ["Init", "Lean", "Std", "Lake", "Mathlib", "Batteries", "Aesop"].contains(&package);
    if foreign || crate::lean::source(path).is_some() {
        return Problem::new(span.clone(), format!("a model cannot import `{module}`")).help(
            "the sealed file imports nothing, so a model may import only its own files and our library, `GenLean`",
        );
    }
    let problem =
        Problem::new(span.clone(), format!("unknown module `{module}`: there is no {path}"));
    let moved = || {
        paths
            .iter()
            .map(String::as_str)
            .find(|other| other.rsplit('/').next() == path.rsplit('/').next())
    };
    match problem::closest(path, paths.iter().map(String::as_str)).or_else(moved) {
        Some(meant) => problem.help(format!("did you mean `{}`?", module_name(meant))),
        None => problem
            .help("a module's name is its path in the model folder: `Obj.Piece` is Obj/Piece.lean"),
    }
}

pub fn check_names(model: &Model) -> Result<()> {
    let mut seen: HashMap<String, &Declaration> = HashMap::new();
    for declaration in model.every_source().flat_map(|source| &source.declarations) {
        let name = declaration.name.replace(['«', '»'], "");
        let clash = |title: String, help: &str| {
            Err(model.error(
                &declaration.path,
                Problem::new(declaration.name_span.clone(), title).help(help),
            ))
        };
        if is_ours(&name) {
            return clash(
                format!("the name `{name}` belongs to the sealed file"),
                "choose another name",
            );
        }
        if let Some(first) = seen.insert(name.clone(), declaration) {
            return clash(
                format!(
                    "`{name}` is already defined at {}:{}",
                    model.shown(&first.path),
                    first.line
                ),
                "all files are joined into one, so even private names must differ; rename one, or put it in a namespace",
            );
        }
    }
    Ok(())
}

fn is_ours(name: &str) -> bool {
    let per_level = name.strip_prefix('L').and_then(|rest| rest.split_once('_'));
    OUR_THEOREMS.contains(&name)
        || OUR_NAMESPACES.iter().any(|namespace| name.starts_with(namespace))
        || per_level.is_some_and(|(level, what)| {
            level.parse::<usize>().is_ok() && OUR_LEVEL_NAMES.contains(&what)
        })
}

/// The full name of `Model.lean`'s `model`.
pub fn find_model(model: &Model) -> Result<String> {
    let declarations = model.source(MODEL_FILE).into_iter().flat_map(|source| &source.declarations);
    let mut named: Vec<&Declaration> =
        declarations.filter(|found| found.short_name() == "model").collect();
    named.sort_by_key(|found| found.name.len());
    let problem = match named.first() {
        Some(found) if !found.private => return Ok(found.name.clone()),
        Some(found) => Problem::new(found.name_span.clone(), "`model` cannot be private"),
        None => Problem::new(0..0, "this file does not define `model`")
            .help("add `def model : GenLean.Model where ...`"),
    };
    Err(model.error(MODEL_FILE, problem))
}
