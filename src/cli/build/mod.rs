//! `gen-lean build`: proves `one` model and writes its archive, or does so for `all` that are built in.

mod all;
mod one;

use std::num::NonZero;
use std::path::PathBuf;

use clap::Args;

use super::Shared;
use super::check::Inputs;
use crate::author::archive::Aim;
use crate::base::Result;
use crate::model::Model;
use crate::show::page;
use crate::show::report::Report;

#[derive(Args)]
#[command(
    override_usage = "gen-lean build [OPTIONS] <GAME>\n       gen-lean build [OPTIONS] --all"
)]
pub struct Build {
    #[command(flatten)]
    inputs: Option<Inputs>,
    /// Build every built-in model into one static site, but for those that are there unchanged
    #[arg(long, conflicts_with_all = ["game", "runs", "parse"])]
    all: bool,
    /// The folder in which the archive's folder is made
    #[arg(long, value_name = "DIR", default_value = "archive")]
    out: PathBuf,
    #[command(flatten)]
    options: Options,
}

/// The flags that change what is written.
#[derive(Args, Debug)]
struct Options {
    /// Also write the archive as DIR/GAME.zip
    #[arg(long)]
    zip: bool,
    /// Write the archive after the replay, with nothing proved
    #[arg(long)]
    no_check: bool,
    /// Also seal the shortest win of each level for which it can be proved
    #[arg(long, conflicts_with = "no_check")]
    shortest: bool,
    /// The most moves that the proof of one level may check [default: 200000, and 10000 for a lower bound]
    #[arg(long, value_name = "MOVES", requires = "shortest")]
    effort: Option<NonZero<u32>>,
}

impl Options {
    fn aim(&self) -> Aim {
        if self.no_check { Aim::Replayed } else { Aim::Proved }
    }
}

pub fn run(args: &Build, shared: &Shared, report: &mut Report) -> Result<()> {
    let Some(inputs) = &args.inputs else {
        return all::run(args, shared, report);
    };
    let budget = shared.budget();
    let model = &Model::open(&inputs.game)?;
    let written = one::Job { args, shared, model, inputs }.run(budget, report)?;
    report.warnings.extend(page::write_listing(&args.out, &written.turn)?);
    Ok(())
}
