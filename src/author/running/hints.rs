//! The author's hints for the planner, as text for native code.

use crate::author::prove::SolveFiles;
use crate::author::seal::Library;
use crate::base::Result;
use crate::lean::{Lean, Module};
use crate::model::{self, HINTS_MODULE, Model};

pub const ALIAS: &str = "GenLean.Solved.hints";

/// Compiles them on the interpreter's `model` first, where an error can be explained.
pub fn checked(lean: &Lean, model: &Model, below: &Module) -> Result<Option<String>> {
    let Some(hints) = model.hints_definition() else { return Ok(None) };
    let (name, sources) = (model.model_name(), model.hint_sources());
    let alias = &format!(
        "def _root_.{ALIAS} : GenLean.Solve.Hints _root_.{name}.Board _root_.{name}.World := _root_.{}\n",
        hints.name
    );
    let library = |mut held: Library| held.next_for(HINTS_MODULE, model, sources.iter().copied());
    let files =
        SolveFiles { before: &library(Library::new(model)?)?, sources: sources.clone(), alias };
    let wrong =
        "`hints` must be a computable `GenLean.Solve.Hints` for the model's board and world";
    files.compile(lean, model, below, Some((hints, wrong)))?;
    Ok(Some(library(Library::native(model)?)? + &model::join(sources.iter().copied()).text + alias))
}
