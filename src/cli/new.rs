//! `gen-lean new`: starts a model folder.

use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use crate::author::scaffold;
use crate::base::Result;
use crate::show::picture;
use crate::show::report::Report;

#[derive(Args)]
pub struct New {
    /// The folder to make
    dir: PathBuf,
    /// A recording to start from, or a model to copy
    #[arg(long, value_name = "RECORDING|GAME", value_hint = clap::ValueHint::AnyPath)]
    from: String,
}

pub fn run(New { dir, from }: &New, report: &mut Report) -> Result<()> {
    let created = scaffold::create(dir, from, picture::screen)?;
    let folder = dir.display().to_string();
    let text = format!(
        "Made {folder}. {}\nNext: gen-lean check {} --quick\n",
        created.message,
        shlex::try_quote(&folder)?
    );
    report.about.game = Some(created.game);
    report.say(created.message);
    report.warnings = created.warnings;
    report.add(json!({ "folder": folder }), text)
}
