//! Our Lean library, which is inside the binary.

use std::collections::BTreeMap;

use anyhow::Context;

use super::source::Source;
use super::{folder, order};
use crate::base::Result;
use crate::base::digest::sha256;
use crate::format::v1::Section;
use crate::lean::{self, source as text};
use crate::verify::modules::library_differs_at;

/// The folders that hold the generator's own machinery, which a model may not import.
const INTERNAL: [&str; 4] = ["GenLean/Check", "GenLean/Replay", "GenLean/Serve", "GenLean/Solver"];

/// The SHA-256 of each section that a release has sealed, and that has since changed or gone.
const RETIRED: [&str; 9] = [
    "328eadf598b2021fdb80b25d8b391e197f108db4b7688ef8d2c5b0b27aa354f4", // Check/Claims.lean
    "073032f8c04ac905e8fef41f8ea0188239363882065a8a9c44abb11e2bbf7afa", // Check/Join.lean
    "65132c1ee80fd93dc757223289932b54457d10c38b785958f31e403fa5d16e1a", // Check/Parsed.lean
    "eb9f40b5a73c839224615c1fb7388217d8f2414a0f4a385c964409f1d2a3be10", // Check/Part.lean
    "94ffd8da7bc58b4f4c9ce87a73fd7e07eedee33e863eb61131e7f116b05cfc9f", // Check/Win.lean
    "0a5e958729bd9a0ceb3f61cca9daad97358bb541df1fe80270a3ddc2b9ead76c", // Draw/Mask.lean
    "5943fe4770109f1e7cdc0d2ad9f82546f240396edd71325f0aa606f1866f595b", // Kit.lean
    "1627c3bce06dc6d1bf01a9480131de8c539cae249cbdd95deb27e2c7c07af5db", // Solve/Help.lean
    "90a8ee44e0f93c33c53a89789b9296b8a085c184e5bad43c25e1304483fea324", // Solver/Certificate.lean
];

/// The line of the sealed file from which its library is that of no release.
pub fn unreleased_from(library: &Section) -> Option<usize> {
    let text = &library.text;
    let ends = text.match_indices("\n\nsection -- ").map(|(at, _)| at + 2).chain([text.len()]);
    let (mut current, mut start) = (Section { text: String::new(), offset: 0 }, 0);
    for end in ends {
        if !RETIRED.contains(&&*sha256(&text.as_bytes()[start..end])) {
            current.text += &text[start..end];
            if library_differs_at(&current).is_some() {
                return Some(library.offset + text[..start].matches('\n').count() + 1);
            }
        }
        start = end;
    }
    None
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_library_may_lack_declarations_but_not_change_them() {
        let sources = ["GenLean/Fast.lean", "GenLean/Draw/Mask.lean"].map(|it| source(it).unwrap());
        let whole = crate::model::join(&sources).text;
        let differs = |old: &str, new| {
            assert!(whole.contains(old));
            unreleased_from(&Section { text: whole.replace(old, new), offset: 100 })
        };
        let pixel = whole.split_inclusive("\n\n").find(|it| it.contains("def pixel")).unwrap();
        let second = whole.lines().position(|line| line.ends_with("Mask.lean")).unwrap();
        assert_eq!(differs(pixel, ""), None);
        assert_eq!(differs("move 1 x y", "move 1 y x"), Some(101 + second));
        assert_eq!(differs("namespace GenLean.Mask\n\n", ""), Some(101 + second));
    }
}
