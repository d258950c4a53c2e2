//! Which of Lean's ways of ending are about resources, and not about the file.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::Signal;

use super::{Budget, Message, no_sandbox};
use crate::base::{Result, Stop, unchecked};
use crate::lean::process::Ended;
use crate::lean::{Lean, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Memory,
    Stack,
    KernelSteps,
}

impl Exhausted {
    /// Recognises the words with which Lean's kernel and runtime give up. They must open a line,
    /// as an ordinary error may quote a user's text.
    pub fn in_text(text: &str) -> Option<Self> {
        const OPENINGS: [(&str, Exhausted); 8] = [
            ("excessive memory consumption detected", Exhausted::Memory),
            ("out of memory", Exhausted::Memory),
            ("std::bad_alloc", Exhausted::Memory),
            ("failed to create thread", Exhausted::Memory),
            ("deep recursion detected", Exhausted::Stack),
            ("deep recursion was detected", Exhausted::Stack),
            ("Stack overflow detected", Exhausted::Stack),
            ("deterministic timeout", Exhausted::KernelSteps),
        ];
        const SOURCES: [&str; 4] =
            ["uncaught exception:", "INTERNAL PANIC:", "what():", "(kernel)"];
        text.lines().find_map(|line| {
            let line = SOURCES.iter().fold(line.trim_start(), |line, source| {
                line.trim_start_matches(source).trim_start()
            });
            let found = OPENINGS.iter().find(|(words, _)| line.starts_with(words));
            found.map(|(_, exhausted)| *exhausted)
        })
    }

    pub fn stop(self, doing: &str, budget: &Budget) -> Stop {
        match self {
            Self::Memory => budget.out_of_memory("Lean", doing),
            Self::Stack => Stop::Unchecked(format!(
                "Lean ran out of stack while {doing}: some recursion goes too deep"
            )),
            Self::KernelSteps => Stop::Unchecked(format!(
                "Lean's kernel ran out of time while {doing}: it reached `maxHeartbeats`"
            )),
        }
    }
}

/// Fails if a process ended in a way that says nothing about its file.
pub fn require_own_end(ended: &Ended, lean: &Lean, doing: &str) -> Result<()> {
    if ended.status.success() {
        return Ok(());
    } else if lean.is_sandboxed() && ended.stderr.starts_with("bwrap: ") {
        return Err(no_sandbox::cannot_start(&ended.stderr));
    } else if let Some(exhausted) = Exhausted::in_text(&ended.stderr) {
        return Err(exhausted.stop(doing, lean.budget()));
    } else if was_killed(ended.status, lean.is_sandboxed()) {
        let guess = "perhaps because the system ran out of memory";
        unchecked!("Lean was killed while {doing}, {guess}");
    }
    Ok(())
}

/// Fails if one of a module's errors says nothing about its text.
pub fn require_own_errors(errors: &[Message], unit: &Unit, budget: &Budget) -> Result<()> {
    for error in errors {
        if let Some(exhausted) = Exhausted::in_text(&error.text) {
            let line = unit.text.lines().nth(error.line - 1).unwrap_or_default();
            let doing = format!("compiling {}, at `{:.60}`", unit.what, line.trim());
            return Err(exhausted.stop(&doing, budget));
        }
    }
    Ok(())
}

/// Whether something outside ended the process. bubblewrap reports a signal as a shell does.
fn was_killed(status: ExitStatus, sandboxed: bool) -> bool {
    let signal = status.signal().or(status.code().filter(|_| sandboxed).map(|code| code - 128));
    let from_outside = [Signal::KILL, Signal::TERM, Signal::INT, Signal::HUP, Signal::XCPU];
    signal.is_some_and(|signal| from_outside.map(Signal::as_raw).contains(&signal))
}
