//! Runs the Lean side as several processes, and makes sure that together they checked everything.

use serde::Deserialize;

use super::findings::{Findings, Refusal, written_name};
use crate::base::{Result, Stop, parallel, unchecked};
use crate::lean::{Lean, Program, place};

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Event {
    Planned(Plan),
    Checking(String),
    Refused(Refusal),
    /// What the auditor could not get past, which says nothing of the file.
    Unable(String),
    Found(Findings),
    Finished(()),
}

/// The list of all declarations, which every process must have seen alike.
#[derive(PartialEq, Deserialize)]
struct Plan {
    count: usize,
    digest: String,
}

/// What one process has said.
#[derive(Default)]
pub struct Share {
    plan: Option<Plan>,
    checked: usize,
    current: Option<String>,
    refusal: Option<Refusal>,
    unable: Option<String>,
    findings: Option<Findings>,
    finished: bool,
}

pub fn run(lean: &Lean, program: &Program, count: usize) -> Result<Result<Findings, Refusal>> {
    let indices = Vec::from_iter(0..count);
    conclude(parallel::map(&indices, |&index| Ok(run_one(lean, program, index, count)))?)
}

pub fn conclude(mut results: Vec<Result<Share>>) -> Result<Result<Findings, Refusal>> {
    // A refusal comes before a failure: the other processes were building on what it refused.
    let refusing = results.iter_mut().flatten().filter(|share| share.refusal.is_some());
    let earliest = refusing.min_by_key(|share| share.checked);
    if let Some(refusal) = earliest.and_then(|share| share.refusal.take()) {
        return Ok(Err(match refusal.declaration.as_deref().map(written_name) {
            Some(name) => Refusal {
                by_kernel: true,
                ..Refusal::of(name, format!("the kernel refuses `{name}`: {}", refusal.reason))
            },
            None => refusal,
        }));
    }
    let shares = results.into_iter().collect::<Result<Vec<Share>>>()?;
    let whole = are_whole(&shares);
    match shares.into_iter().find_map(|share| share.findings) {
        Some(findings) if whole => Ok(Ok(findings)),
        _ => unchecked!("the auditor did not check every declaration"),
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
    let args = &[&own, program.args].concat();
    let mut share = Share::default();
    let ended = lean.run(&Program { args, ..*program }, &mut |line| share.hear(line));
    let cause = match (ended, share.unable.take()) {
        (Ok(_), Some(cause)) | (Err(Stop::Unchecked(cause)), _) => cause,
        (Ok(ended), _) if ended.status.success() => return Ok(share),
        (Ok(ended), _) => format!("the auditor failed: {}", ended.stderr.trim()),
        (Err(stop), _) => return Err(stop),
    };
    let at = share.current.as_deref().map(written_name).map_or_else(String::new, place);
    unchecked!("{cause}{at}")
}

impl Share {
    /// A line that is no event is skipped: a missing event fails the audit in the end.
    pub fn hear(&mut self, line: &str) {
        match serde_json::from_str(line) {
            Ok(Event::Planned(plan)) => self.plan = Some(plan),
            Ok(Event::Checking(name)) => {
                self.checked += 1;
                self.current = Some(name);
            }
            Ok(Event::Refused(refusal)) => self.refusal = Some(refusal),
            Ok(Event::Unable(cause)) => self.unable = Some(cause),
            Ok(Event::Found(findings)) => self.findings = Some(findings),
            Ok(Event::Finished(())) => self.finished = true,
            Err(_) => {}
        }
    }
}
