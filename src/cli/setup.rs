//! `gen-lean setup`: installs Lean where there is none, once the user has said yes.

use std::io::{IsTerminal, Write, stderr, stdin};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use serde_json::json;

use super::Shared;
use crate::author::progress;
use crate::base::Result;
use crate::base::Stop;
use crate::lean::install::setup;
use crate::lean::{Lean, interrupt};
use crate::show::report::Report;

/// `scripts/tools.sh` reads Lean's path from the line that this prints.
pub fn run(shared: &Shared, yes: bool, report: &mut Report) -> Result<()> {
    let lean = find_or_install(shared, yes)?;
    let (version, binary) = (lean.version(), lean.binary());
    let binary = binary.display().to_string();
    report.add(
        json!({ "lean_version": version, "lean": binary }),
        format!("Lean {version} is ready: {binary}\n"),
    )
}

fn find_or_install(shared: &Shared, yes: bool) -> Result<Lean> {
    let found = Lean::find(shared.lean(), shared.budget());
    // A Lean that the user names would hide the one that we install.
    if found.is_ok() || shared.lean().is_some() {
        return found;
    }
    interrupt::check()?;
    let installers = setup::installers()?;
    if !yes {
        let commands: Vec<String> = installers.iter().map(ToString::to_string).collect();
        confirm(&format!(
            "Installing Lean, which takes up to 4 GB of disk, would run:\n  {}",
            commands.join("\nand if that fails:\n  ")
        ))?;
    }
    setup::install(&installers, shared.limits().timeout, progress::stage)
}

fn confirm(plan: &str) -> Result<()> {
    let declined = "Nothing was downloaded. To go ahead, run `gen-lean setup --yes`.";
    if !stdin().is_terminal() {
        return Err(Stop::Unchecked(format!("{plan}\n{declined}")));
    }
    write!(stderr(), "{plan}\nGo ahead? [y/N] ")?;
    match answer()?.trim().to_lowercase().as_str() {
        "y" | "yes" => Ok(()),
        _ => Err(Stop::Unchecked(declined.to_owned())),
    }
}

/// Reads a line on another thread, since Ctrl-C does not end a read.
fn answer() -> Result<String> {
    let (sender, line) = channel();
    thread::spawn(move || sender.send(stdin().lines().next()));
    loop {
        interrupt::check()?;
        match line.recv_timeout(Duration::from_millis(100)) {
            Ok(Some(line)) => return Ok(line?),
            Err(RecvTimeoutError::Timeout) => {}
            _ => return Ok(String::new()),
        }
    }
}
