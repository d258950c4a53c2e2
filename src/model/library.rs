//! Our Lean library, which is inside the binary.

use std::collections::BTreeMap;

use anyhow::Context;

use super::source::Source;
use super::{folder, order};
use crate::base::Result;
use crate::lean::{self, source as text};

/// The folders that hold the generator's own machinery, which a model may not import.
const INTERNAL: [&str; 4] = ["GenLean/Check", "GenLean/Replay", "GenLean/Serve", "GenLean/Solver"];

/// What released archives have in place of today's text. Each pair means the same to the kernel.
const REVISED: [(&str, &str); 1] = [(
    "step b w (.click x y)) : Help step B W :=",
    "step b w (.click x y) := by intros; rfl) :\n    Help step B W :=",
)];

/// A sealed library's text, with what earlier releases wrote brought up to date.
pub fn revised(sealed: &str) -> String {
    REVISED.iter().fold(sealed.to_owned(), |text, (old, new)| text.replacen(old, new, 1))
}

/// The path and text of every Lean file, sorted.
fn files() -> Vec<(String, &'static str)> {
    let all =
        folder::embedded(&lean::SOURCES).into_iter().filter(|(path, _)| path.ends_with(".lean"));
    all.filter_map(|(path, _)| text(&path).map(|text| (path, text))).collect()
}

/// The files that a model may import.
pub fn files_for_authors() -> Vec<(String, &'static str)> {
    let internal = |path: &str| INTERNAL.iter().any(|prefix| path.starts_with(prefix));
    files().into_iter().filter(|(path, _)| path.starts_with("GenLean") && !internal(path)).collect()
}

/// One file, by its path under `lean/`.
pub fn source(path: &str) -> Result<Source> {
    let content = text(path).with_context(|| format!("the library has no {path}"))?;
    let content = folder::plain_text(content);
    Source::parse(path, &content).map_err(|problem| problem.into_error(path, &content))
}

/// The modules `roots` and all of ours that they import, in import order.
pub fn sources(roots: &[String]) -> Result<Vec<Source>> {
    let mut needed: BTreeMap<String, Source> = BTreeMap::new();
    let mut todo: Vec<String> = roots.iter().map(|root| root.replace('.', "/") + ".lean").collect();
    while let Some(path) = todo.pop() {
        if needed.contains_key(&path) {
            continue;
        }
        let source = source(&path)?;
        let imported = source.imports.iter().map(|import| import.path.clone());
        todo.extend(imported.filter(|path| text(path).is_some()));
        needed.insert(path, source);
    }
    order::by_imports(needed.into_values().collect()).map_err(|cycle| {
        let (source, problem) = *cycle;
        problem.into_error(&source.path, &source.text)
    })
}
