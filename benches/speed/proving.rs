//! The sections that run Lean.

use std::collections::HashMap;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::bench::{Bench, gen_lean, shared, steps};
use crate::measure::{MAX_REPEATS, in_turn, median, once};
use crate::table::Figure::{Megabytes, Seconds};
use crate::table::{row, speedup};

const EMPTY: &str = "an empty Lean file";
const PLAIN: &str = "`lean Game.lean`";

pub fn against_the_published_style(bench: &mut Bench) -> Result<()> {
    let Some(baseline) = shared("baseline/ar25-published-style.lean") else {
        return Ok(());
    };
    let ours = Seconds(bench.sealed("ar25")?.cpu);
    let theirs = Seconds(bench.plain(Path::new(&baseline))?.cpu);
    let what = format!("{PLAIN}, ar25, CPU");
    speedup(&what, ours, "the published style", theirs);
    Ok(())
}

/// A change to one line of a model.
#[derive(Deserialize)]
struct Edit {
    file: String,
    old: String,
    new: String,
}

pub fn plain_lean(bench: &mut Bench) -> Result<()> {
    let (Some(model), Some(baseline)) =
        (shared("cases/plain-ls20"), shared("baseline/plain-ls20-6a8add1.lean"))
    else {
        return Ok(());
    };
    let advised = bench.copy_of(&model)?.join("copy");
    let edits: HashMap<String, Vec<Edit>> = toml::from_str(include_str!("advised.toml"))?;
    for Edit { file, old, new } in &edits["edit"] {
        let text = fs_err::read_to_string(advised.join(file))?;
        ensure!(text.matches(old).count() == 1, "{file} must have `{old}` once");
        fs_err::write(advised.join(file), text.replace(old, new))?;
    }
    let (plain, advised) = (bench.archive(&model)?, bench.archive(&advised.to_string_lossy())?);
    let files = [baseline.into(), plain.sealed(), advised.sealed()];
    let samples = in_turn(&mut files.map(|file| bench.lean(&file)), 3)?;
    let empty = Megabytes(bench.empty()?.peak_mb);
    let edited = format!("{} lines changed", edits["edit"].len());
    for (sample, state) in samples[1..].iter().zip(["not edited", &edited]) {
        let what = format!("{PLAIN}, plain-ls20, {state}");
        let (ours, theirs) = (Seconds(sample.cpu), Seconds(samples[0].cpu));
        speedup(&format!("{what}, CPU"), ours, "as the first release sealed it", theirs);
        row(&format!("{what}, memory"), Megabytes(sample.peak_mb), EMPTY, empty);
    }
    Ok(())
}

pub fn every_game(bench: &mut Bench) -> Result<()> {
    let empty = Megabytes(bench.empty()?.peak_mb);
    let games = bench.games()?;
    let archives = games.iter().map(|game| bench.archive(game));
    let archives = archives.collect::<Result<Vec<_>>>()?;
    let commands = archives.iter().map(|archive| bench.lean(&archive.sealed()));
    let samples = in_turn(&mut Vec::from_iter(commands), 3)?;
    let ar25 = games.iter().position(|game| game == "ar25");
    let ar25 = ar25.context("ar25 is not built in")?;
    for (at, game) in games.iter().enumerate() {
        let what = format!("{PLAIN}, {game}, memory");
        row(&what, Megabytes(samples[at].peak_mb), EMPTY, empty);
        if at != ar25 {
            let what = format!("{PLAIN}, {game}, {} steps, CPU", archives[at].steps);
            row(&what, Seconds(samples[at].cpu), "ar25", Seconds(samples[ar25].cpu));
        }
    }
    Ok(())
}

pub fn build(bench: &mut Bench) -> Result<()> {
    let plain = Seconds(bench.sealed("ar25")?.wall);
    let ours = Seconds(bench.cold(&["ar25", "--out", "archive"])?.wall);
    row("`gen-lean ar25`, empty cache, wall", ours, PLAIN, plain);
    Ok(())
}

pub fn verify(bench: &mut Bench) -> Result<()> {
    let plain = Seconds(bench.sealed("ar25")?.cpu);
    let archive = bench.archive("ar25")?.folder.display().to_string();
    let ours = Seconds(bench.cold(&["verify", &archive])?.cpu);
    row("`verify`, ar25, empty cache, CPU", ours, PLAIN, plain);

    let (folder, sealed) = (bench.folder()?, bench.archive("ar25")?.sealed());
    let mut pair = [gen_lean(&folder, &["verify", &archive]), bench.lean(&sealed)];
    once(&mut pair[0])?;
    let samples = in_turn(&mut pair, MAX_REPEATS)?;
    let what = "`verify`, ar25, gen-lean's own modules cached, CPU";
    row(what, Seconds(samples[0].cpu), PLAIN, Seconds(samples[1].cpu));
    Ok(())
}

pub fn edit_loop(bench: &mut Bench) -> Result<()> {
    const QUICK: [&str; 3] = ["check", "copy", "--quick"];
    const FULL: [&str; 2] = ["check", "copy"];
    let empty = Seconds(bench.empty()?.wall);
    let plain = Seconds(bench.sealed("ar25")?.wall);
    let folder = bench.copy_of("ar25")?;
    let rules = fs_err::read_dir(folder.join("copy/Rule"))?.flatten();
    let rules = rules.map(|file| file.path());
    let rule = rules.filter(|path| path.extension() == Some("lean".as_ref())).min();
    let rule = rule.context("ar25 has no rule file")?;

    for (name, args) in [("check --quick", &QUICK[..]), ("check", &FULL)] {
        once(&mut gen_lean(&folder, args))?;
        let ours = Seconds(median(|| Ok(gen_lean(&folder, args)))?.wall);
        row(&format!("`{name}`, no change, wall"), ours, EMPTY, empty);
    }

    // A new definition each time, so that no run finds its rules in the cache.
    let mut edits = 0;
    let mut after_an_edit = |args: &[&str]| -> Result<_> {
        let sample = median(|| {
            edits += 1;
            let mut file = fs_err::OpenOptions::new().append(true).open(&rule)?;
            writeln!(file, "\ndef edit{edits} : Nat := {edits}")?;
            Ok(gen_lean(&folder, args))
        })?;
        Ok(Seconds(sample.wall))
    };
    let what = "`check --quick`, one rule file changed, wall";
    row(what, after_an_edit(&QUICK)?, EMPTY, empty);
    let (what, ours) = ("`check`, one rule file changed, wall", after_an_edit(&FULL)?);
    row(what, ours, PLAIN, plain);
    Ok(())
}

pub fn more_steps(bench: &mut Bench) -> Result<()> {
    let Some(outside) = shared("games/ar25/outside") else {
        return Ok(());
    };
    let check = |more: &[&str]| bench.cold(&[&["check", "ar25", "--json"], more].concat());
    let fixture = check(&["--jobs", "1"])?;
    let one_job = check(&["--jobs", "1", "--runs", &outside])?;
    let two_jobs = check(&["--jobs", "2", "--runs", &outside])?;

    let what = format!("`check`, ar25, {} steps", steps(&one_job)?);
    let alone = format!("its own {} steps", steps(&fixture)?);
    row(
        &format!("{what}, wall a step"),
        Seconds(one_job.wall / steps(&one_job)?),
        &alone,
        Seconds(fixture.wall / steps(&fixture)?),
    );
    row(
        &format!("{what}, largest process"),
        Megabytes(one_job.peak_mb),
        &alone,
        Megabytes(fixture.peak_mb),
    );
    speedup(
        &format!("{what}, `--jobs 2`, wall"),
        Seconds(two_jobs.wall),
        "`--jobs 1`",
        Seconds(one_job.wall),
    );
    Ok(())
}
