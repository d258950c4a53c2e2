//! The commands that need no Lean.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use clap::CommandFactory;
use serde_json::json;

use super::Cli;
use crate::model::builtin;
use crate::report::Report;
use crate::{readings, recording, scaffold};

pub fn inspect(paths: &[PathBuf], report: &mut Report) -> Result<()> {
    let mut inspection = recording::inspect(paths)?;
    report.warnings = std::mem::take(&mut inspection.warnings);
    report.add(&inspection, inspection.to_string())
}

/// Prints as it goes, since a long recording has hundreds of megabytes of screens.
pub fn screens(paths: &[PathBuf], json: bool, report: &mut Report) -> Result<()> {
    ensure!(
        !json,
        "--screens prints one JSON line for each screen, so it does not go with --json"
    );
    let path = match paths {
        [path] if !path.is_dir() => path,
        _ => bail!("--screens takes one file, since each recording has readings of its own"),
    };
    let recording = recording::read(&path.display().to_string(), fs_err::File::open(path)?)?;
    report.warnings.clone_from(&recording.warnings);
    match readings::write_screens(&recording, io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

pub fn new(dir: &Path, from: &str, report: &mut Report) -> Result<()> {
    let created = scaffold::create(dir, from)?;
    let folder = dir.display().to_string();
    let text = format!(
        "Made {folder}. {}\nNext: gen-lean check {} --quick\n",
        created.message,
        shlex::try_quote(&folder)?
    );
    report.game = Some(created.game);
    report.message = Some(created.message);
    report.warnings = created.warnings;
    report.add(json!({ "folder": folder }), text)
}

pub fn list(report: &mut Report) -> Result<()> {
    let models = builtin::list();
    let width = models.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let lines = models
        .iter()
        .map(|(name, about)| format!("{name:width$}  {}\n", about.summary.trim()));
    let games = models.iter().map(|(name, about)| {
        json!({ "name": name, "game_id": about.game, "summary": about.summary.trim() })
    });
    report.add(
        json!({ "games": Vec::from_iter(games) }),
        String::from_iter(lines),
    )
}

pub fn completions(shell: clap_complete::Shell, report: &mut Report) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "gen-lean", &mut script);
    // For bash, clap_complete spells a program's hyphen in two ways, and then completes no flag.
    let script = String::from_utf8(script)?.replace("gen__subcmd__lean", "gen__lean");
    report.add(json!({ "script": script }), script)
}
