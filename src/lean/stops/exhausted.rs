//! Which of Lean's ways of ending are about resources, and not about the file.

use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::Signal;

use super::Budget;
use crate::base::Stop;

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

/// Whether something outside ended the process. bubblewrap reports a signal as a shell does.
pub fn was_killed(status: ExitStatus, sandboxed: bool) -> bool {
    let signal = status.signal().or(status.code().filter(|_| sandboxed).map(|code| code - 128));
    let from_outside = [Signal::KILL, Signal::TERM, Signal::INT, Signal::HUP, Signal::XCPU];
    signal.is_some_and(|signal| from_outside.map(Signal::as_raw).contains(&signal))
}
