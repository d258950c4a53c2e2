//! The Lake project that lets a Lean editor open a model. gen-lean itself never reads it.

use std::collections::BTreeSet;

use askama::Template;

use super::Files;
use crate::base::Result;
use crate::lean::install::elan_toolchain;
use crate::model::library;

/// Hidden, so that it is not taken for part of the model.
const LIBRARY_FOLDER: &str = ".gen-lean";

#[derive(Template)]
#[template(path = "new/lakefile.toml", escape = "none")]
struct Lakefile {
    library_folder: &'static str,
    globs: toml::Value,
}

pub fn project(model: &Files) -> Result<Files> {
    let modules = model.keys().filter_map(|path| path.strip_suffix(".lean"));
    let globs: BTreeSet<String> = modules.map(glob).collect();
    let lakefile = Lakefile { library_folder: LIBRARY_FOLDER, globs: Vec::from_iter(globs).into() };
    let mut files = Files::from([
        ("lakefile.toml".to_owned(), (lakefile.render()? + "\n").into_bytes()),
        ("lean-toolchain".to_owned(), (elan_toolchain() + "\n").into_bytes()),
        (".gitignore".to_owned(), b".lake\nlake-manifest.json\n".to_vec()),
    ]);
    for (path, text) in library::files_for_authors() {
        files.insert(format!("{LIBRARY_FOLDER}/{path}"), text.into());
    }
    Ok(files)
}

/// `Step` for Step.lean, and `Rule.+` for anything in Rule/.
fn glob(module: &str) -> String {
    let (top, below) = module.split_once('/').map_or((module, ""), |(top, _)| (top, ".+"));
    let is_plain = top.starts_with(char::is_alphabetic) && top.chars().all(char::is_alphanumeric);
    if is_plain { format!("{top}{below}") } else { format!("«{top}»{below}") }
}
