//! `gen-lean inspect`: describes recordings, and needs no Lean.

use std::io;
use std::path::PathBuf;

use clap::Args;

use crate::base::{Result, bail, ensure};
use crate::play;
use crate::show::report::Report;

#[derive(Args)]
pub struct Inspect {
    /// Files, or folders and zips to search
    #[arg(required = true, value_name = "RECORDING")]
    recordings: Vec<PathBuf>,
    /// Print each screen of one recording as a JSON line, for a parser to read
    #[arg(long)]
    screens: bool,
}

pub fn run(args: &Inspect, json: bool, report: &mut Report) -> Result<()> {
    if args.screens {
        return screens(&args.recordings, json, report);
    }
    let mut inspection = play::inspect(&args.recordings)?;
    report.warnings = std::mem::take(&mut inspection.warnings);
    report.add(&inspection, inspection.to_string())
}

/// Prints as it goes, since a long recording has hundreds of megabytes of screens.
fn screens(paths: &[PathBuf], json: bool, report: &mut Report) -> Result<()> {
    ensure!(!json, "--screens prints one JSON line for each screen, so it does not go with --json");
    let [path] = paths else {
        bail!("--screens takes one file, since each recording has readings of its own");
    };
    let recording = play::read(path)?;
    report.warnings.clone_from(&recording.warnings);
    match play::write_screens(&recording, io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
