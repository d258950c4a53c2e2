//! The commands that need no Lean.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::CommandFactory;
use serde_json::json;

use super::Cli;
use crate::model::builtin;
use crate::report::Report;
use crate::{recording, scaffold};

pub fn inspect(paths: &[PathBuf], report: &mut Report) -> Result<()> {
    let mut inspection = recording::inspect(paths)?;
    report.warnings = std::mem::take(&mut inspection.warnings);
    report.add(&inspection, inspection.to_string())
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
    let script = String::from_utf8(script)?;
    report.add(json!({ "script": script }), script)
}
