//! `gen-lean serve`: a running model, as JSON lines on stdin and stdout. `docs/serve.md` has them.

mod details;
mod held;
mod messages;
mod server;

use std::io::{self, ErrorKind, Write};
use std::time::Duration;

use clap::Args;

use super::Shared;
use super::check::Inputs;
use crate::author::running::Running;
use crate::author::runs::{Firsts, Parsing};
use crate::base::{Result, Stop, ensure};
use crate::format::Kind;
use crate::lean::resident::{Inbox, Next, TICK};
use crate::lean::{Lean, interrupt};
use crate::model::Model;
use crate::play::{self, Recording};
use crate::show::report::Report;
use messages::Answer;
use server::Server;

/// A million steps in one request take 20 MB.
const MAX_REQUEST_BYTES: usize = 64 << 20;

/// A model to run.
#[derive(Args)]
pub struct Asked {
    #[command(flatten)]
    inputs: Inputs,
    /// Time for one step, drawing or other call of the model
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    deadline: Duration,
}

impl Asked {
    pub fn name(&self) -> &str {
        &self.inputs.game
    }

    pub fn load(&self, shared: &Shared, report: &mut Report) -> Result<(Model, Firsts)> {
        self.load_with_runs(shared, report).map(|(model, firsts, _)| (model, firsts))
    }

    pub fn load_with_runs(
        &self,
        shared: &Shared,
        report: &mut Report,
    ) -> Result<(Model, Firsts, Vec<Recording>)> {
        self.inputs.load_firsts(shared, report)
    }

    /// Those of `--runs`.
    pub fn added_runs(&self, game: &str) -> Result<Vec<Recording>> {
        Ok(play::gather(&self.inputs.runs, game)?
            .runs
            .into_iter()
            .map(|run| run.recording)
            .collect())
    }

    /// The parser of a model that has one, since no readings lie beside fresh play.
    pub fn parsing_for_real_screens<'a>(
        &self,
        model: &'a Model,
        shared: &Shared,
    ) -> Result<Option<Parsing<'a>>> {
        let is_parsed = model.manifest.kind() == Kind::Parsed;
        ensure!(
            self.inputs.parse || !is_parsed,
            "{} has its own parser, which must read the real game's screens; let it run with --parse",
            model.name
        );
        is_parsed.then(|| Parsing::new(model, shared.limits().timeout)).transpose()
    }

    pub fn deadline(&self, shared: &Shared) -> Duration {
        self.deadline.min(shared.limits().timeout)
    }
}

/// Prints a report only if the model cannot start, or the server is stopped.
pub fn run(args: &Asked, shared: &Shared) -> u8 {
    let mut report = Report::default();
    match serve(args, shared, &mut report) {
        Ok(()) => 0,
        Err(stop) => super::reporting(true, |ended| {
            *ended = report;
            Err(stop)
        }),
    }
}

fn serve(args: &Asked, shared: &Shared, report: &mut Report) -> Result<()> {
    let (model, firsts) = args.load(shared, report)?;
    let lean = &Lean::find(shared.lean(), shared.budget())?;
    let mut running = Running::start_up(lean, model, firsts, args.deadline(shared))?;
    running.build_native();
    let (mut server, mut requests) = (Server::new(running), Inbox::new(io::stdin()));
    let (mut answer, mut is_too_long) = (Some(server.greeting()), false);
    loop {
        interrupt::check()?;
        if let Some(answer) = answer.take() {
            match say(&answer) {
                Err(error) if error.kind() == ErrorKind::BrokenPipe => return Ok(()),
                said => said?,
            }
        }
        match requests.next(TICK)? {
            Next::End => return Ok(()),
            Next::Line(_) if std::mem::take(&mut is_too_long) => {
                let cause =
                    format!("the line is longer than the limit of {} MiB", MAX_REQUEST_BYTES >> 20);
                answer = Some(Answer::failed(&Stop::Invalid(cause)));
            }
            Next::Line(line) => answer = server.answer(&line),
            Next::Pending(MAX_REQUEST_BYTES..) => {
                requests.discard();
                is_too_long = true;
            }
            Next::Pending(_) => {}
        }
    }
}

fn say(answer: &Answer) -> io::Result<()> {
    let mut line = serde_json::to_vec(answer)?;
    line.push(b'\n');
    io::stdout().write_all(&line)
}

fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.filter(|time| !time.is_zero()).ok_or("give a number of seconds above 0".to_owned())
}
