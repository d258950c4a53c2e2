//! The section that plants each of `mistakes.toml` in a built-in model, and has `probe` look for it.

use std::env;
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::bench::{Bench, gen_lean};
use crate::measure::once;
use crate::table::Figure::{Count, Seconds};
use crate::table::row;

#[derive(Deserialize)]
struct Mistakes {
    mistake: Vec<Mistake>,
}

#[derive(Deserialize)]
struct Mistake {
    game: String,
    belief: String,
    file: String,
    old: String,
    new: String,
}

pub fn planted_mistakes(bench: &mut Bench) -> Result<()> {
    let Some(games) = env::var_os("GEN_LEAN_GAMES") else {
        eprintln!("skipped: set GEN_LEAN_GAMES");
        return Ok(());
    };
    let (games, folder) = (std::path::absolute(games)?, bench.folder()?);
    let Mistakes { mistake: mistakes } = toml::from_str(include_str!("mistakes.toml"))?;
    let (mut found, mut times) = (0, Vec::new());
    for (number, mistake) in mistakes.iter().enumerate() {
        let name = format!("model{number}");
        plant(&folder, &name, mistake)?;
        let mut probe =
            gen_lean(&folder, &["probe", &name, "--seed", &number.to_string(), "--json"]);
        let started = Instant::now();
        let report = probe.arg("--games").arg(&games).output()?.stdout;
        times.push(started.elapsed().as_secs_f64());
        let report: serde_json::Value = serde_json::from_slice(&report)?;
        let is_found = report["verdict"] == "rejected" && report["failures"].is_array();
        ensure!(is_found || report["verdict"] == "replayed", "{}", report["message"]);
        found += u32::from(is_found);
        let (word, seconds) = (if is_found { "found" } else { "missed" }, times[number]);
        eprintln!("{word} in {seconds:.0} s, {}: {}", mistake.game, mistake.belief);
    }
    let planted = Count(u32::try_from(mistakes.len())?);
    row("`probe`, mistakes found", Count(found), "those planted", planted);
    times.sort_by(f64::total_cmp);
    let empty = Seconds(bench.empty()?.wall);
    for (what, at) in [("median", times.len() / 2), ("longest", times.len() - 1)] {
        row(&format!("`probe`, {what}, wall"), Seconds(times[at]), "an empty Lean file", empty);
    }
    Ok(())
}

/// Leaves a model that has the mistake and the recorded win alone, and fits that.
fn plant(folder: &Path, name: &str, mistake: &Mistake) -> Result<()> {
    once(&mut gen_lean(folder, &["new", name, "--from", &mistake.game]))?;
    for run in fs_err::read_dir(folder.join(name).join("runs"))? {
        let run = run?.path();
        if run.extension() == Some("gz".as_ref()) && !run.ends_with("win.jsonl.gz") {
            fs_err::remove_file(run)?;
        }
    }
    let file = folder.join(name).join(&mistake.file);
    let text = fs_err::read_to_string(&file)?;
    ensure!(text.matches(&mistake.old).count() == 1, "no one place for: {}", mistake.belief);
    fs_err::write(file, text.replace(&mistake.old, &mistake.new))?;
    once(&mut gen_lean(folder, &["check", name, "--quick"]))
        .context("it must fit the win")
        .map(drop)
}
