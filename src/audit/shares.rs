//! Runs the Lean side as several processes, and makes sure that together they checked everything.

use anyhow::Result;
use serde::Deserialize;
use serde::de::value::StrDeserializer;

use super::findings::Findings;
use super::verdict::{Kind, Refusal, written_name};
use crate::stop::Stop;
use crate::toolchain::{Lean, Program};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Planned(Plan),
    Checking(String),
    Stopped(Stopped),
    Found(Findings),
    Finished(()),
}

/// The list of all declarations, which every process must have seen alike.
#[derive(PartialEq, Deserialize)]
struct Plan {
    count: usize,
    digest: String,
}

#[derive(Deserialize)]
struct Stopped {
    /// A `Kind`, or `limit`.
    kind: String,
    declaration: Option<String>,
    reason: String,
}

/// What one process has said.
#[derive(Default)]
struct Share {
    plan: Option<Plan>,
    checked: usize,
    current: Option<String>,
    stopped: Option<Stopped>,
    findings: Option<Findings>,
    finished: bool,
}

pub fn run(lean: &Lean, program: &Program, count: usize) -> Result<Result<Findings, Refusal>> {
    let results: Vec<_> = std::thread::scope(|scope| {
        let spawn = |index| scope.spawn(move || run_one(lean, program, index, count));
        let threads: Vec<_> = (0..count).map(spawn).collect();
        let joined = threads.into_iter().map(|thread| thread.join());
        joined
            .map(|result| result.unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    // A refusal comes before a failure: the other processes were building on what it refused.
    let stops = results.iter().flatten().filter(|s| s.stopped.is_some());
    let earliest = stops.min_by_key(|share| share.checked);
    if let Some(stopped) = earliest.and_then(|share| share.stopped.as_ref()) {
        return stopped.refusal().map(Err);
    }
    let shares = results.into_iter().collect::<Result<Vec<Share>>>()?;
    let whole = are_whole(&shares);
    match shares.into_iter().find_map(|share| share.findings) {
        Some(findings) if whole => Ok(Ok(findings)),
        _ => Err(Stop::Unchecked("the auditor did not check every declaration".into()).into()),
    }
}

fn are_whole(shares: &[Share]) -> bool {
    let checked: usize = shares.iter().map(|share| share.checked).sum();
    shares.iter().all(|share| {
        let counted = share.plan.as_ref().is_some_and(|p| p.count == checked);
        share.finished && counted && share.plan == shares[0].plan
    })
}

fn run_one(lean: &Lean, program: &Program, index: usize, count: usize) -> Result<Share> {
    let own = [format!("share={index}"), format!("shares={count}")];
    let args = [&own, program.args].concat();
    let program = Program {
        args: &args,
        ..*program
    };
    let mut share = Share::default();
    let ended = lean.run(&program, &mut |line| share.hear(line));
    let place = share.current.as_deref().map_or_else(String::new, place);
    let cause = match ended {
        Ok(ended) if ended.success => return Ok(share),
        Ok(ended) => format!("the auditor failed: {}", ended.stderr.trim()),
        Err(error) => match error.downcast_ref() {
            Some(Stop::Unchecked(cause)) => cause.clone(),
            _ => return Err(error),
        },
    };
    Err(Stop::Unchecked(cause + &place).into())
}

/// A line that says what the kernel was doing. Our own declarations' names would tell a user nothing.
fn place(declaration: &str) -> String {
    let name = written_name(declaration);
    let work = match name.split('.').take(2).collect::<Vec<_>>()[..] {
        ["GenLean", "Checked"] => "running the model on the recorded steps".to_owned(),
        ["GenLean", "Solved"] => "checking a search's certificate".to_owned(),
        ["GenLean", _] => "checking gen-lean's library".to_owned(),
        _ => format!("checking `{name}`"),
    };
    format!("\nThe kernel was {work}.")
}

impl Share {
    /// A line that is no event is skipped: a missing event fails the audit in the end.
    fn hear(&mut self, line: &str) {
        match serde_json::from_str(line) {
            Ok(Event::Planned(plan)) => self.plan = Some(plan),
            Ok(Event::Checking(name)) => {
                self.checked += 1;
                self.current = Some(name);
            }
            Ok(Event::Stopped(stopped)) => self.stopped = Some(stopped),
            Ok(Event::Found(findings)) => self.findings = Some(findings),
            Ok(Event::Finished(())) => self.finished = true,
            Err(_) => {}
        }
    }
}

impl Stopped {
    fn refusal(&self) -> Result<Refusal> {
        let declaration = self.declaration.as_deref().map(written_name);
        let reason = &self.reason;
        let kind = Kind::deserialize(StrDeserializer::<serde_json::Error>::new(&self.kind));
        let Ok(kind) = kind else {
            let place = self.declaration.as_deref().map_or_else(String::new, place);
            return Err(Stop::Unchecked(format!("{reason}{place}")).into());
        };
        let reason = match &declaration {
            Some(name) => format!("the kernel refuses `{name}`: {reason}"),
            None => reason.clone(),
        };
        Ok(Refusal {
            declaration,
            reason,
            kind,
        })
    }
}
