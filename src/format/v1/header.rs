//! The comment that opens a sealed file. Its digests make the one hash cover every input.

use std::collections::BTreeMap;
use std::io::Read;

use askama::Template;

use super::{runs, syntax};
use crate::base::{Result, digest, ensure, reject};
use crate::format::{Files, MAX_ENTRIES, files_in, sums};
use crate::lean::Budget;

const SOURCE: &str = "the header of formal/Game.lean";
/// About 500,000 steps.
const MAX_RUNS_MB: u64 = 4096;

#[derive(Template)]
#[template(path = "v1/header.lean", escape = "none")]
struct Header<'a> {
    game: &'a str,
    /// Each path with its digest.
    inputs: &'a [(String, String)],
}

pub fn write(game: &str, inputs: &[(String, String)]) -> Result<String> {
    Ok(Header { game, inputs }.render()?)
}

/// Parts the header's lines, which are all comments, from what follows them.
pub fn split(sealed: &str) -> (&str, &str) {
    let lines = sealed.split_inclusive('\n');
    let header = lines.take_while(|line| line.starts_with("--"));
    sealed.split_at(header.map(str::len).sum())
}

pub(super) fn check_game(sealed: &str, game: &str) -> Result<()> {
    if !sealed.starts_with(&write(game, &[])?) {
        reject!("{SOURCE} is not that of a proof about {game}, the game of model/model.toml");
    }
    Ok(())
}

/// Requires that the header lists exactly the files of `model/` and `runs/`, as they are now.
pub(super) fn check_inputs(files: &Files, header: &str, budget: &Budget) -> Result<()> {
    let mut listed = BTreeMap::new();
    let entries = header.lines().filter_map(|line| line.strip_prefix("-- ")?.split_once("  "));
    for (digest, quoted) in entries.filter(|(digest, _)| sums::is_digest(digest)) {
        if listed.insert(quoted, digest).is_some() || listed.len() > MAX_ENTRIES {
            reject!("{SOURCE} lists {quoted} twice, or lists more files than an archive can hold");
        }
    }
    let mut allowance = MAX_RUNS_MB << 20;
    for (path, bytes) in files_in(files, "model/").chain(files_in(files, "runs/")) {
        let Some(expected) = listed.remove(syntax::string(path).as_str()) else {
            reject!("{path} is in the archive, but not in {SOURCE}");
        };
        if path.starts_with("model/") {
            sums::compare(path, bytes, expected, SOURCE, budget)?;
            continue;
        }
        let mut unpacked = runs::unpacked(bytes).take(allowance);
        let found = digest::of_reader(&mut unpacked, || budget.afford(0))?;
        allowance = unpacked.limit();
        ensure!(allowance > 0, "runs/ unpacks to more than the limit of {MAX_RUNS_MB} MB");
        match found {
            Ok(found) if found == expected => {}
            Ok(found) => {
                reject!("{path} does not match {SOURCE}\nexpected {expected}\nfound    {found}")
            }
            Err(error) => reject!("{path} is damaged: {error}"),
        }
    }
    match listed.keys().next() {
        Some(quoted) => reject!("{SOURCE} lists {quoted}, which the archive lacks"),
        None => Ok(()),
    }
}
