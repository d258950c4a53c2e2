//! The command line: one file a command, each of which fills a `Report`.

mod args;
mod build;
mod check;
mod examples;
mod setup;
mod small;
mod solve;
mod verify;
mod watch;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, anyhow};
use args::{Cli, Command, Shared};

use crate::report::Report;
use crate::toolchain::{Lean, interrupt};

/// Runs the `gen-lean` command. `args` starts with the program's name.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().collect();
    let json = args.iter().any(|arg| arg == "--json");
    let cli = match Cli::read(args) {
        Ok(cli) => cli,
        Err(usage) if json && usage.use_stderr() => {
            return ExitCode::from(reporting(json, |_| Err(anyhow!("{usage}"))));
        }
        Err(usage) => {
            let _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    interrupt::install();
    let shared = &cli.shared;
    if let Command::Check(args @ check::Check { watch: true, .. }) = &cli.command {
        return ExitCode::from(watch::run(args, shared));
    }
    ExitCode::from(reporting(shared.json, |report| match &cli.command {
        Command::Build(args) => build::run(args, shared, report),
        Command::Check(args) => check::run(args, shared, report),
        Command::Verify(args) => verify::run(args, shared, report),
        Command::Solve(args) => solve::run(args, shared, report),
        Command::Inspect {
            recordings,
            screens: true,
        } => small::screens(recordings, shared.json, report),
        Command::Inspect { recordings, .. } => small::inspect(recordings, report),
        Command::New { dir, from } => small::new(dir, from, report),
        Command::List => small::list(report),
        Command::Setup { yes } => setup::run(shared, *yes, report),
        Command::Completions { shell } => small::completions(*shell, report),
    }))
}

/// Runs a command, prints its report however it ends, and returns its exit code.
fn reporting(json: bool, command: impl FnOnce(&mut Report) -> Result<()>) -> u8 {
    let mut report = Report::default();
    if let Err(error) = command(&mut report) {
        // A process that Ctrl-C ended can look like any other failure.
        report.stop(&interrupt::check().err().unwrap_or(error));
    }
    match report.print(json) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => report.exit_code().max(2),
        _ => report.exit_code(),
    }
}

/// Finds Lean for `work`, and reports which it was and what the work cost, even if it fails.
fn with_lean<T>(
    shared: &Shared,
    report: &mut Report,
    work: impl FnOnce(&Lean, &mut Report) -> Result<T>,
) -> Result<T> {
    let started = Instant::now();
    let lean = Lean::find(shared.lean(), shared.limits())?;
    let result = work(&lean, report);
    report.note_lean(&lean);
    report.seconds = Some((started.elapsed().as_secs_f64() * 100.0).round() / 100.0);
    result
}
