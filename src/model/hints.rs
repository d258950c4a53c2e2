//! Advice for the Lean errors that an author meets most, from what we know of the other files.

use std::sync::LazyLock;

use regex::Regex;

use super::problem::closest;
use super::source::module_name;
use super::{Declaration, Layer, Model, library};

const OUR_TYPES: [&str; 12] = [
    "Action", "Bar", "Budget", "Dir", "Frame", "Mask", "Model", "Point", "Rect", "Res", "Rule",
    "Sprite",
];
const KIT: &str = "GenLean.Kit.";

/// The ways in which Lean says that it does not know a name.
static UNKNOWN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = "Unknown (?:identifier|constant) `([^`]+)`|The identifier `([^`]+)` is unknown\
                   |environment does not contain `([^`]+)`";
    Regex::new(pattern).expect("the pattern is well formed")
});

/// The ways in which it says, within a line, that a type is a variable.
static NO_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = "type `([^`]+)` (?:is not an inductive type|which does not have the necessary)";
    Regex::new(pattern).expect("the pattern is well formed")
});

/// What to do about an error that Lean reports in the file at `path`.
pub fn help(model: &Model, path: &str, said: &str) -> Option<String> {
    let missing = ["\n  DecidableEq ", "\n  Repr "].iter().any(|class| said.contains(class));
    if missing && said.starts_with("failed to synthesize") {
        let help = "end `Board`, `World` and the types in them with `deriving DecidableEq, Repr`";
        return Some(help.to_owned());
    }
    if said.starts_with("Ambiguous") && said.contains("Kit.") {
        let help = "the kit has this name too; use the kit's, or give yours another name";
        return Some(help.to_owned());
    }
    // A clash between two of the author's declarations is refused before Lean sees it.
    if said.trim_end().ends_with("has already been declared") {
        let help = "Lean or our library has this name, or a constructor, field, `where` or \
                    `deriving` has made it; give yours another";
        return Some(help.to_owned());
    }
    // Lean takes an unknown name in a signature for a variable, and complains of that.
    let quoted = NO_TYPE.captures(said).map(|found| found.extract::<1>().1[0]);
    let is_own = |name: &str| {
        model.declarations().iter().any(|found| found.name.rsplit('.').next() == Some(name))
    };
    let mut words = said.lines().map(str::trim).chain(quoted);
    let variable = words.find(|word| OUR_TYPES.contains(word) && !is_own(word));
    if let Some(help) = variable.and_then(|name| library_name(model, path, name)) {
        return Some(help);
    }
    let (_, [name]) = UNKNOWN.captures(said)?.extract();
    own_name(model, path, name).or_else(|| library_name(model, path, name))
}

fn own_name(model: &Model, path: &str, name: &str) -> Option<String> {
    let mut declarations = model.sources.iter().flat_map(|source| &source.declarations);
    let found = declarations.find(|found| found.name == name)?;
    let place = format!("{}:{}", model.shown(&found.path), found.line);
    if found.path == path {
        return Some(format!(
            "`{name}` is defined at {place}; a definition must come before its use"
        ));
    }
    let is_proof = |path| model.source(path).is_some_and(|file| file.layer == Layer::Proofs);
    let may_import = is_proof(path) || !is_proof(&found.path);
    may_import.then(|| {
        format!("`{name}` is defined at {place}; add `import {}`", module_name(&found.path))
    })
}

fn library_name(model: &Model, path: &str, name: &str) -> Option<String> {
    let files = library::files_for_authors().into_iter();
    let sources = files.filter_map(|(path, _)| library::source(&path).ok());
    let ours: Vec<Declaration> = sources.flat_map(|source| source.declarations).collect();
    let unqualified =
        |name: &str| name.trim_start_matches("GenLean.").trim_start_matches("Kit.").to_owned();
    let name = &unqualified(name)[..];
    let short = |found: &'_ Declaration| unqualified(&found.name);
    let Some(found) = ours.iter().find(|found| short(found) == name) else {
        let names = Vec::from_iter(ours.iter().chain(&model.declarations()).map(short));
        // Any short name is close to some other.
        let meant = closest(name, names.iter().map(String::as_str)).filter(|_| name.len() > 4)?;
        return (meant != name).then(|| format!("did you mean `{meant}`?"));
    };
    if found.private {
        return Some(format!("`{name}` is private to our library, so a model cannot use it"));
    }
    let imported = library::sources(&model.library_imports()).ok()?;
    if imported.iter().all(|source| source.path != found.path) {
        return Some(format!(
            "`{name}` is in our library; add `import {}`",
            module_name(&found.path)
        ));
    }
    let mut lines = model.source(path)?.text.lines().map(str::trim);
    let in_kit = found.name.starts_with(KIT);
    let (word, opening) = if in_kit { ("Kit", "GenLean Kit") } else { ("GenLean", "GenLean") };
    let opens = lines.any(|line| line.contains(word) && !line.starts_with("import"));
    (!opens).then(|| format!("`{name}` is in our library; add `open {opening}` to this file"))
}
