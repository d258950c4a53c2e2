//! The section that plans without proofs. `planning.py` runs the searches, and plays the plans.

use anyhow::Result;
use serde::Deserialize;

use crate::asking::script;
use crate::bench::{Bench, shared};
use crate::measure::once;
use crate::table::Figure::Seconds;
use crate::table::row;

#[derive(Deserialize)]
struct Search {
    title: String,
    seconds: f64,
    actions: Option<u32>,
    /// The length of the shortest win.
    known: Option<u32>,
}

pub fn without_proofs(bench: &mut Bench) -> Result<()> {
    let Some(mut command) = script(bench, "planning.py")? else { return Ok(()) };
    let printed = once(command.args(shared("cases/plain-ls20")))?.stdout;
    let searches: Vec<Search> =
        printed.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let empty = Seconds(bench.empty()?.wall);
    for group in searches.chunk_by(|one, other| one.title == other.title) {
        let listed = |show: fn(&Search) -> Option<String>| {
            Vec::from_iter(group.iter().map(|one| show(one).unwrap_or("-".to_owned()))).join(", ")
        };
        let title = &group[0].title;
        eprintln!(
            "| {title} | {} | {} | {} |",
            listed(|one| Some(one.actions?.to_string())),
            listed(|one| Some(one.known?.to_string())),
            listed(|one| Some(format!("{:.0}", one.seconds.ceil())))
        );
        let longest = Seconds(group.iter().map(|one| one.seconds).fold(0.0, f64::max));
        row(
            &format!("`solve --no-proof`, {title}, longest level, wall"),
            longest,
            "an empty Lean file",
            empty,
        );
    }
    Ok(())
}
