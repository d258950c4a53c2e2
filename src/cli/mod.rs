//! The command line: one file a command, which runs the stages and reports what they return.

mod args;
mod build;
mod check;
mod completions;
mod diff;
mod examples;
mod games;
mod guide;
mod inspect;
mod list;
mod looking;
mod new;
mod play;
mod png;
mod probe;
mod serve;
mod setup;
mod show;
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
    if let Some(parent) = shared.end_with {
        interrupt::when_orphaned_by(parent);
    }
    let json = shared.json;
    ExitCode::from(match &cli.command {
        Command::Build(args) => reporting(json, |report| build::run(args, shared, report)),
        Command::Check(args) if args.watch => watch::run(args, shared),
        Command::Check(args) => reporting(json, |report| check::run(args, shared, report)),
        Command::Verify(args) => reporting(json, |report| verify::run(args, shared, report)),
        Command::Solve(args) => reporting(json, |report| solve::run(args, shared, report)),
        Command::Play(args) => reporting(json, |report| play::run(args, shared, report)),
        Command::Probe(args) => reporting(json, |report| probe::run(args, shared, report)),
        Command::Serve(args) => serve::run(args, shared),
        Command::Inspect(args) => reporting(json, |report| inspect::run(args, json, report)),
        Command::Show(args) => reporting(json, |report| show::run(args, json, report)),
        Command::Diff(args) => reporting(json, |report| diff::run(args, json, report)),
        Command::New(args) => reporting(json, |report| new::run(args, report)),
        Command::Guide { topic } => reporting(json, |report| guide::run(topic.as_deref(), report)),
        Command::List => reporting(json, list::run),
        Command::Setup { yes } => reporting(json, |report| setup::run(shared, *yes, report)),
        Command::Completions { shell } => {
            reporting(json, |report| completions::run(*shell, report))
        }
    })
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
