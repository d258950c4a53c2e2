//! The command line: one file a command, which runs the stages and reports what they return.

mod args;
mod build;
mod check;
mod completions;
mod examples;
mod inspect;
mod list;
mod new;
mod setup;
mod solve;
mod verify;
mod watch;

use std::ffi::OsString;
use std::io::ErrorKind;
use std::process::ExitCode;
use std::time::Instant;

use args::{Cli, Command, Shared};

use crate::base::{Result, Stop};
use crate::lean::{Lean, interrupt};
use crate::show::report::{LeanUsed, Report};

/// Runs the `gen-lean` command. `args` starts with the program's name.
pub fn run(args: impl IntoIterator<Item = OsString>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().collect();
    let json = args.iter().any(|arg| arg == "--json");
    let cli = match Cli::read(args) {
        Ok(cli) => cli,
        Err(usage) if json && usage.use_stderr() => {
            return ExitCode::from(reporting(json, |_| Err(Stop::Invalid(usage.to_string()))));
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
        Command::Inspect(args) => inspect::run(args, shared.json, report),
        Command::New(args) => new::run(args, report),
        Command::List => list::run(report),
        Command::Setup { yes } => setup::run(shared, *yes, report),
        Command::Completions { shell } => completions::run(*shell, report),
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

/// Reports which Lean did `work` and what that cost, even if it fails.
fn with_lean<T>(
    lean: &Lean,
    report: &mut Report,
    work: impl FnOnce(&mut Report) -> Result<T>,
) -> Result<T> {
    let started = Instant::now();
    let result = work(report);
    report.lean = Some(LeanUsed::new(lean, started.elapsed().as_secs_f64()));
    result
}
