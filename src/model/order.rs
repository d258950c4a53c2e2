//! Puts files after the files that they import.

use std::collections::BTreeMap;

use super::problem::Problem;
use super::source::Source;

/// Sorts by layer, then by imports, then by path. Imports of other files are passed over.
/// A cycle is returned with the file in which it closes.
pub fn by_imports(sources: Vec<Source>) -> Result<Vec<Source>, Box<(Source, Problem)>> {
    let waiting = sources.into_iter().map(|source| (source.path.clone(), source)).collect();
    let mut walk = Walk { waiting, trail: Vec::new(), done: Vec::new() };
    while let Some((_, source)) = walk.waiting.pop_first() {
        walk.visit(source)?;
    }
    walk.done.sort_by_key(|source| source.layer);
    Ok(walk.done)
}

struct Walk {
    waiting: BTreeMap<String, Source>,
    trail: Vec<String>,
    done: Vec<Source>,
}

impl Walk {
    fn visit(&mut self, mut source: Source) -> Result<(), Box<(Source, Problem)>> {
        self.trail.push(source.path.clone());
        for import in source.imports.clone() {
            if let Some(start) = self.trail.iter().position(|path| *path == import.path) {
                let cycle = self.trail[start..].join(" → ");
                let problem =
                    Problem::new(import.span, format!("import cycle: {cycle} → {}", import.path))
                        .help("move what these files share into a file of its own");
                return Err(Box::new((source, problem)));
            }
            if let Some(imported) = self.waiting.remove(&import.path) {
                self.visit(imported)?;
            }
            if let Some(imported) = self.done.iter().find(|done| done.path == import.path) {
                source.layer = source.layer.max(imported.layer);
            }
        }
        self.trail.pop();
        self.done.push(source);
        Ok(())
    }
}
