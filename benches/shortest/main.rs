//! Proves what `docs/solve.md` says of each level, and writes its two tables anew.
//!
//! `cargo bench --bench shortest` takes every game, and `cargo bench --bench shortest -- ls20` only
//! those named. It fails where less is proved than the table says, or a level passes a limit.

#[allow(dead_code, reason = "shared with the benchmark of speed")]
#[path = "../speed/measure.rs"]
mod measure;
mod table;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use measure::Sample;
use table::{DOC, Level};

const GAMES: &str = "| game | settled | human baseline | our wins | at least | CPU s | in empty Lean files | slowest level, CPU s | MB |";
const MOST_SECONDS: f64 = 600.0;
/// Two processes of this size make the 4 GB that a level may take.
const LIMITS: [&str; 4] = ["--jobs", "2", "--memory", "2048"];

fn main() -> Result<()> {
    let levels = table::levels(&fs_err::read_to_string(DOC)?)?;
    // Cargo adds `--bench`.
    let wanted = Vec::from_iter(std::env::args().skip(1).filter(|word| !word.starts_with('-')));
    for name in &wanted {
        ensure!(levels.iter().any(|level| level.game == *name), "{DOC} has no game `{name}`");
    }
    let scratch = TempDir::with_prefix("gen-lean-shortest-")?;
    let mut failed = Vec::new();
    for game in levels.chunk_by(|a, b| a.game == b.game) {
        let name = &*game[0].game;
        if wanted.is_empty() || wanted.iter().any(|word| word == name) {
            match prove_game(game, scratch.path()) {
                Ok((proved, costs)) => write(&proved, costs)?,
                Err(error) => failed.push(format!("{name}: {error:#}")),
            }
        }
    }
    ensure!(failed.is_empty(), "these games keep their old rows:\n{}", failed.join("\n"));
    Ok(())
}

fn gen_lean(scratch: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_gen-lean"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).env("XDG_CACHE_HOME", scratch);
    command
}

/// Its levels as they are proved, and the cells that say what that took.
fn prove_game(levels: &[Level], scratch: &Path) -> Result<(Vec<Level>, Vec<String>)> {
    let proved = levels.iter().map(|level| prove(level, scratch)).collect::<Result<Vec<_>>>()?;
    let (levels, samples): (_, Vec<Sample>) = proved.into_iter().unzip();
    let most = |figure: fn(&Sample) -> f64| samples.iter().map(figure).fold(0.0, f64::max);
    let seconds: f64 = samples.iter().map(|sample| sample.cpu).sum();
    let costs =
        [seconds, seconds / empty_file(scratch)?, most(|one| one.cpu), most(|one| one.peak_mb)];
    Ok((levels, costs.map(|figure| format!("{figure:.0}")).into()))
}

fn prove(level: &Level, scratch: &Path) -> Result<(Level, Sample)> {
    let (model, number) = (format!("fixtures/{}", level.game), level.number);
    let mut command = gen_lean(scratch);
    command.args(level.command().split(' ')).args([&model, "--json"]).args(LIMITS);
    let sample = measure::once(&mut command)?;
    let proved = level.as_in(&serde_json::from_str(&sample.stdout)?)?;
    let (Level { game, least, win, .. }, Sample { cpu, peak_mb, .. }) = (&proved, &sample);
    println!("{game} level {number}: {least} to {win} actions, {cpu:.0} s, {peak_mb:.0} MB");
    ensure!(*least >= level.least, "level {number} has lost its proof: {}", sample.stdout);
    ensure!(*cpu <= MOST_SECONDS, "level {number} takes more than {MOST_SECONDS} s");
    Ok((proved, sample))
}

/// The CPU time of Lean on an empty file, as the machine is now.
fn empty_file(scratch: &Path) -> Result<f64> {
    let found = measure::once(gen_lean(scratch).arg("setup"))?.stdout;
    let (_, lean) = found.split_once(" is ready: ").context("no Lean")?;
    let file = scratch.join("Empty.lean");
    fs_err::write(&file, "")?;
    let sample = measure::median(|| {
        let mut command = Command::new(lean.trim_end());
        command.arg(&file);
        Ok(command)
    });
    Ok(sample?.cpu)
}

/// Puts one game's results into both tables, and adds all games up again.
fn write(proved: &[Level], costs: Vec<String>) -> Result<()> {
    let (doc, name) = (fs_err::read_to_string(DOC)?, &proved[0].game);
    let mut levels = table::levels(&doc)?;
    levels.retain(|level| level.game != *name);
    levels.extend_from_slice(proved);
    levels.sort_by_key(|level| (level.game.clone(), level.number));

    let mut games = table::rows(&doc, GAMES)?;
    games.retain(|row| row[0] != *name && row[0] != "all");
    games.push([sums(name, proved), costs].concat());
    games.sort();
    let column = |at: usize| games.iter().flat_map(move |row| row.get(at)?.parse::<u64>().ok());
    let most = |at| column(at).max().unwrap_or(0);
    let costs = [column(5).sum(), column(6).sum(), most(7), most(8)].map(|it| it.to_string());
    games.push([sums("all", &levels), costs.into()].concat());
    let doc = table::with_rows(&table::with_levels(&doc, &levels)?, GAMES, &games)?;
    Ok(fs_err::write(DOC, doc)?)
}

fn sums(name: &str, levels: &[Level]) -> Vec<String> {
    let sum = |figure: fn(&Level) -> u64| levels.iter().map(figure).sum::<u64>().to_string();
    let settled = format!("{} of {}", sum(|level| level.is_settled().into()), levels.len());
    vec![name.into(), settled, sum(|it| it.human), sum(|it| it.win), sum(|it| it.least)]
}
