//! The section that asks a model from Python. `asking.py` does the timing.

use std::env;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::bench::Bench;
use crate::measure::once;
use crate::table::Figure::{Megabytes, PerSecond, Seconds};
use crate::table::row;

/// Runs a script of this folder in an empty one, with our package and the real games' folder.
pub fn script(bench: &Bench, name: &str) -> Result<Option<Command>> {
    let (Some(python), Some(games)) =
        (env::var_os("GEN_LEAN_PYTHON"), env::var_os("GEN_LEAN_GAMES"))
    else {
        eprintln!("skipped: set GEN_LEAN_PYTHON and GEN_LEAN_GAMES");
        return Ok(None);
    };
    let (root, folder) = (Path::new(env!("CARGO_MANIFEST_DIR")), bench.folder()?);
    let ours = Path::new(env!("CARGO_BIN_EXE_gen-lean")).parent().context("no folder")?;
    let usual = env::var_os("PATH").unwrap_or_default();
    let mut command = Command::new(which::which(python)?);
    command.arg(root.join("benches/speed").join(name)).arg(std::path::absolute(games)?);
    command.env(
        "PATH",
        env::join_paths([ours.to_owned()].into_iter().chain(env::split_paths(&usual)))?,
    );
    command.env("PYTHONPATH", root.join("python")).env("XDG_CACHE_HOME", folder.join("cache"));
    command.current_dir(folder);
    Ok(Some(command))
}

pub fn from_python(bench: &mut Bench) -> Result<()> {
    let Some(mut command) = script(bench, "asking.py")? else { return Ok(()) };
    let printed = once(&mut command)?.stdout;
    let figures: Value = serde_json::from_str(printed.lines().last().unwrap_or_default())?;
    let figure = |name: &str| figures[name].as_f64().with_context(|| format!("no figure `{name}`"));

    let empty = Seconds(bench.empty()?.wall);
    row("Python, tu93, `load` and `start`", Seconds(figure("load")?), "an empty Lean file", empty);
    for (name, what) in [
        ("step", "`step`"),
        ("screen", "`step` and `screen`"),
        ("many", "`step_many`"),
        ("many_screens", "`step_many` with screens"),
    ] {
        let (ours, real) = (PerSecond(figure(name)?), PerSecond(figure("real")?));
        row(&format!("Python, tu93, {what}"), ours, "the real game's `env.step`", real);
    }
    for (name, what) in [("walk", "a million steps"), ("chain", "a million steps in one attempt")] {
        let [late, early] = [name.to_owned(), format!("{name}_early")].map(|name| figure(&name));
        row(
            &format!("Python, tu93, memory after {what}"),
            Megabytes(late?),
            "100,000",
            Megabytes(early?),
        );
    }
    let (ours, theirs) = (Seconds(figure("record")?), Seconds(figure("toolkit_record")?));
    row("`record`, tu93, time added to a step", ours, "the toolkit's recorder", theirs);
    Ok(())
}
