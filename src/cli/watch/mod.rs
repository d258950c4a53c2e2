//! `gen-lean check --watch`: checks again whenever the model or its recordings change.

mod changes;
mod session;

use std::io::{IsTerminal, Write, stderr, stdout};
use std::path::Path;
use std::time::Duration;

use super::check::{Check, Inputs};
use super::{Shared, reporting};
use crate::base::{Result, bail};
use crate::lean::interrupt;
use crate::model::Model;
use crate::show::report::Report;
use changes::{Watch, is_folder};
use session::Session;

/// How often a folder that has gone is looked for.
const RETRY: Duration = Duration::from_millis(250);

/// Prints one report for each check, until Ctrl-C or until nobody reads them. Returns the exit code.
pub fn run(args: &Check, shared: &Shared) -> u8 {
    match keep_checking(args, shared) {
        Ok(code) => code,
        Err(_) if interrupt::check().is_err() => 130,
        Err(error) => reporting(shared.json, |_| Err(error)),
    }
}

fn keep_checking(args: &Check, shared: &Shared) -> Result<u8> {
    let game = &args.inputs.game;
    if !is_folder(game) {
        Model::open(game)?;
        bail!(
            "`{game}` is a built-in model, which never changes; \
             watch a copy from `gen-lean new DIR --from {game}`"
        );
    }
    let here = std::env::current_dir()?;
    // It starts before the check, so that a change during that is not lost.
    let mut watch = Ok(Watch::start(&args.inputs)?);
    let mut session = Session::new(args, shared);
    loop {
        let mut report = Report::default();
        let changed = match watch {
            Ok(watch) => session.round(watch, &mut report)?,
            Err(gone) => {
                report.stop(&gone);
                let is_read = print(&report, shared);
                is_read.then(|| wait_for(&args.inputs, &here).map(|()| game.into())).transpose()?
            }
        };
        let Some(changed) = changed else {
            return Ok(report.exit_code());
        };
        if stdout().is_terminal() && stderr().is_terminal() {
            note(&"─".repeat(80));
        }
        note(&format!("Changed: {}", changed.display()));
        watch = restart(&args.inputs, &here);
    }
}

/// Returns whether anybody reads the report.
fn print(report: &Report, shared: &Shared) -> bool {
    report.print(shared.json).inspect(|()| note("Watching for changes. Ctrl-C stops.")).is_ok()
}

/// Any folder may have been replaced, even the one that we are in.
fn restart(inputs: &Inputs, here: &Path) -> Result<Watch> {
    // While that is gone, paths that do not lead through it still work.
    let _ = std::env::set_current_dir(here);
    Watch::start(inputs)
}

fn wait_for(inputs: &Inputs, here: &Path) -> Result<()> {
    while restart(inputs, here).is_err() {
        std::thread::sleep(RETRY);
        interrupt::check()?;
    }
    Ok(())
}

fn note(text: &str) {
    // A closed stderr is no reason to stop.
    let _ = writeln!(anstream::stderr(), "\n{}", text.replace(char::is_control, "?"));
}
