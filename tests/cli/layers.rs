//! The layers of `docs/development.md`, and the size of the trusted core of `docs/trust.md`.

use std::collections::BTreeSet;
use std::fs;

use regex::Regex;

use crate::support::{files, repository};

/// Each folder of `src/` imports only from those in earlier rows.
const LAYERS: [&[&str]; 8] = [
    &["base"],
    &["play", "lean"],
    &["format"],
    &["verify"],
    &["model", "game"],
    &["author"],
    &["show"],
    &["cli"],
];

const MOST_CORE_LINES: usize = 5000;
/// These choose the Lean, serve models, end work early, and unpack what is then judged. None can pass a proof.
const BESIDE_THE_CORE: [&str; 4] =
    ["src/lean/install/", "src/lean/resident/", "src/lean/stops/", "src/verify/unpack/"];

/// The path and text of each file in a folder, without its tests.
fn sources(folder: &str) -> impl Iterator<Item = (String, String)> {
    let paths = files(&repository(folder)).into_iter().map(move |path| format!("{folder}/{path}"));
    paths.filter(|path| !path.contains("/tests")).map(|path| {
        let text = fs::read_to_string(repository(&path)).unwrap();
        let code = text.split("\n#[cfg(test)]\nmod tests {").next().unwrap().to_owned();
        (path, code)
    })
}

/// The first import of a file in `src/` that goes against the layers.
fn breach(path: &str, text: &str) -> Option<String> {
    let row = |folder: &str| LAYERS.iter().position(|row| row.contains(&folder));
    let folders = Vec::from_iter(path.trim_end_matches("/mod.rs").split('/').skip(1));
    let (own, depth) = (folders[0], folders.len());
    // A chain of `super` as long as the file is deep reaches the root too.
    let from_root = Regex::new(&format!(r"(?:crate::|(?:super::){{{depth}}})(\w+|\{{)")).unwrap();
    let mut imported = from_root.captures_iter(text).map(|found| found[1].to_owned());
    imported.find(|other| {
        other != own && row(other).zip(row(own)).is_none_or(|(other, own)| other >= own)
    })
}

/// The folders that `docs/trust.md` lists under its heading for the core.
fn core() -> Vec<(String, String)> {
    let doc = fs::read_to_string(repository("docs/trust.md")).unwrap();
    let table = doc.split("## The trusted core").nth(1).unwrap().split("\n## ").next().unwrap();
    let folders =
        table.lines().filter_map(|line| Some(line.strip_prefix("| `")?.split_once('`')?.0));
    let all = folders.flat_map(sources);
    all.filter(|(path, _)| !BESIDE_THE_CORE.iter().any(|folder| path.starts_with(folder))).collect()
}

#[test]
fn each_folder_imports_only_from_earlier_layers() {
    for (path, text) in sources("src").filter(|(path, _)| path.matches('/').count() > 1) {
        assert!(
            LAYERS.concat().contains(&path.split('/').nth(1).unwrap()),
            "{path} is in no layer"
        );
        assert_eq!(breach(&path, &text), None, "{path}");
    }
    let top = sources("src").map(|(path, _)| path).filter(|path| path.matches('/').count() == 1);
    assert_eq!(Vec::from_iter(top), ["src/lib.rs", "src/main.rs"]);
}

#[test]
fn an_import_against_the_layers_is_noticed() {
    for (path, text) in [
        ("src/verify/judge.rs", "use crate::model::Model;"),
        ("src/play/mod.rs", "use super::lean::Lean;"),
        ("src/format/v1/plan.rs", "super::super::super::show::page()"),
        ("src/cli/mod.rs", "use crate::{base, show};"),
    ] {
        assert!(breach(path, text).is_some(), "{text}");
    }
}

#[test]
fn the_core_is_small_and_holds_all_that_it_uses() {
    let core = core();
    let lines: usize = core.iter().map(|(_, text)| text.lines().count()).sum();
    assert!(lines <= MOST_CORE_LINES, "the trusted core has {lines} lines");
    for folder in
        ["src/base", "src/play/record", "src/lean", "src/format", "src/verify", "lean/Audit"]
    {
        assert!(core.iter().any(|(path, _)| path.starts_with(folder)), "{folder} is not listed");
    }
    // Of `play` it takes the types alone, and no reader of dialects.
    let from_play = Regex::new(r"crate::play(?:::\{([^}]*)\}|::(\w+))?").unwrap();
    let imports = core.iter().flat_map(|(_, text)| from_play.captures_iter(text));
    let names = imports.flat_map(|found| {
        found.get(1).or(found.get(2)).map_or("play", |all| all.as_str()).split(", ")
    });
    assert_eq!(
        BTreeSet::from_iter(names),
        ["Action", "Attempt", "Frame", "Outcome", "Recording", "Step"].into()
    );
}
