//! The sections on work that has been done before: by another command, or before a change.

use std::io::{BufRead, BufReader, Lines, Write, read_to_string};
use std::path::Path;
use std::process::{Child, ChildStdout, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use flate2::read::GzDecoder;
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::bench::{Bench, gen_lean, shared, steps};
use crate::measure::{middle, once};
use crate::table::Figure::Seconds;
use crate::table::row;

const CHECK: [&str; 3] = ["check", "copy", "--json"];
const BUILD: [&str; 3] = ["build", "copy", "--json"];
const OUTSIDE: &str = "games/ar25/outside";

pub fn kept_proofs(bench: &mut Bench) -> Result<()> {
    for (first, second) in [(CHECK, BUILD), (BUILD, CHECK)] {
        let folder = bench.copy_of("ar25")?;
        let before = Seconds(once(&mut gen_lean(&folder, &first))?.cpu);
        let after = Seconds(once(&mut gen_lean(&folder, &second))?.cpu);
        let what = format!("`{}` after `{}`, ar25, CPU", second[0], first[0]);
        row(&what, after, &format!("that `{}`", first[0]), before);
    }
    let Some(outside) = shared(OUTSIDE) else {
        return Ok(());
    };
    let more = lines(&Path::new(&outside).join("large/explore-101.recording.jsonl.gz"))?;
    for (place, kept) in [("in a new file", 0), ("at the end of a file", 100)] {
        let folder = bench.copy_of("ar25")?;
        let path = folder.join("copy/runs/more.jsonl");
        if kept > 0 {
            fs_err::write(&path, more[..kept].concat())?;
        }
        let before = once(&mut gen_lean(&folder, &CHECK))?;
        let added = (825 + kept) * 8 / 100;
        fs_err::write(&path, more[..kept.max(1) + added].concat())?;
        let after = once(&mut gen_lean(&folder, &CHECK))?;
        let count = steps(&after)? - steps(&before)?;
        let what = format!("`check`, {count} steps added to {} {place}, CPU", steps(&before)?);
        row(&what, Seconds(after.cpu), "the `check` before", Seconds(before.cpu));
    }
    Ok(())
}

pub fn site(bench: &mut Bench) -> Result<()> {
    let folder = bench.folder()?;
    let build = || once(&mut gen_lean(&folder, &["build", "--all", "--zip", "--json"]));
    let (first, second) = (build()?, build()?);
    let (wall, what) = (Seconds(first.wall), "`build --all --zip`, empty cache, wall");
    row(what, wall, "its CPU", Seconds(first.cpu));
    row("`build --all --zip`, no change, wall", Seconds(second.wall), "the first", wall);
    Ok(())
}

pub fn watching(bench: &mut Bench) -> Result<()> {
    let empty = Seconds(bench.empty()?.wall);
    let report = |change: &str, seconds| {
        let what = format!("`check --quick --watch`, ar25, from {change}, wall");
        row(&what, Seconds(seconds), "an empty Lean file", empty);
    };
    let folder = bench.copy_of("ar25")?;
    let mut watch = Watch::start(&folder)?;
    // The first rule in the model's order, so that all the others are elaborated again.
    for (change, file) in
        [("saving a rule", "Rule/Act5Cycles.lean"), ("saving `Step.lean`", "Step.lean")]
    {
        let name = file.replace(['/', '.'], "");
        let edit = |round| format!("\ndef edit{name}{round} : Nat := {round}\n");
        report(change, watch.after_adding(&folder.join("copy").join(file), edit)?);
    }
    let Some(outside) = shared(OUTSIDE) else {
        return Ok(());
    };
    let mut all = Vec::new();
    for file in walkdir::WalkDir::new(outside).min_depth(2).sort_by_file_name() {
        all.extend(lines(file?.path())?);
    }
    let path = folder.join("copy/runs/long.jsonl");
    drop(watch);
    fs_err::write(&path, all[..5000].concat())?;
    let twenty = |round: usize| all[5000 + 20 * round..][..20].concat();
    report("20 steps added to 5,000", Watch::start(&folder)?.after_adding(&path, twenty)?);
    Ok(())
}

fn lines(packed: &Path) -> Result<Vec<String>> {
    let text = read_to_string(GzDecoder::new(fs_err::File::open(packed)?))?;
    Ok(text.split_inclusive('\n').map(str::to_owned).collect())
}

struct Watch {
    child: Child,
    reports: Lines<BufReader<ChildStdout>>,
}

impl Watch {
    /// Returns after the first verdict.
    fn start(folder: &Path) -> Result<Self> {
        let mut command = gen_lean(folder, &["check", "copy", "--quick", "--watch", "--json"]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
        let reports = BufReader::new(child.stdout.take().context("no stdout")?).lines();
        let mut watch = Self { child, reports };
        watch.verdict()?;
        Ok(watch)
    }

    fn verdict(&mut self) -> Result<()> {
        let report: Value = serde_json::from_str(&self.reports.next().context("no report")??)?;
        ensure!(report["verdict"] == "replayed", "{report}");
        Ok(())
    }

    /// The median time from adding text to a file to the verdict.
    fn after_adding(&mut self, file: &Path, text: impl Fn(usize) -> String) -> Result<f64> {
        let round = |round| {
            std::thread::sleep(Duration::from_millis(500));
            let (text, saved) = (text(round), Instant::now());
            fs_err::OpenOptions::new().append(true).open(file)?.write_all(text.as_bytes())?;
            self.verdict()?;
            Ok(saved.elapsed().as_secs_f64())
        };
        Ok(middle((0..5).map(round).collect::<Result<_>>()?))
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        let _ = kill_process(Pid::from_child(&self.child), Signal::INT);
        let _ = self.child.wait();
    }
}
