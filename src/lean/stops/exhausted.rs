//! Which of Lean's ways of ending are about resources, and not about the file.

use std::iter;
use std::os::unix::process::ExitStatusExt;
use std::process::ExitStatus;

use rustix::process::Signal;

use super::{Budget, Message};
use crate::base::{Result, Stop, unchecked};
use crate::lean::process::Ended;
use crate::lean::{Lean, Unit};

const NO_THREAD: &str = "Resource temporarily unavailable";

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

    /// As `in_text`, and also the words of the C++ library as it ends a process. Only stderr has those.
    pub fn in_stderr(stderr: &str) -> Option<Self> {
        let by_library = || {
            let mut lines = stderr.lines().peekable();
            iter::from_fn(|| Some(uncaught(lines.next()?, lines.peek().copied())))
                .flatten()
                .find_map(|(kind, what)| Self::of_exception(kind, what))
        };
        Self::in_text(stderr).or_else(by_library)
    }

    fn of_exception(kind: &str, what: &str) -> Option<Self> {
        match kind {
            "std::bad_alloc" | "lean::memory_exception" => Some(Self::Memory),
            "lean::stack_space_exception" => Some(Self::Stack),
            // What `std::thread` throws where the system has no room for another.
            _ if kind.ends_with("::system_error") && what.ends_with(NO_THREAD) => {
                Some(Self::Memory)
            }
            _ => Self::in_text(what),
        }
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

/// The type and the message of an exception that nothing caught. conda-forge's Lean has libstdc++,
/// which takes two lines for them. Lean's own releases have libc++, whose words vary with its age.
fn uncaught<'a>(line: &'a str, next: Option<&'a str>) -> Option<(&'a str, &'a str)> {
    if let Some(kind) = line.strip_prefix("terminate called after throwing an instance of ") {
        let what = next.and_then(|next| next.strip_prefix("  what():  "));
        return Some((kind.trim_matches('\''), what.unwrap_or_default()));
    }
    let after = |line: &'a str, words: [&str; 2]| words.iter().find_map(|it| line.strip_prefix(it));
    let line = after(line, ["libc++abi: ", "libc++abi.dylib: "]).unwrap_or(line);
    let line = after(line, ["terminating due to ", "terminating with "])?;
    let thrown = line.strip_prefix("uncaught exception of type ")?;
    Some(thrown.split_once(": ").unwrap_or((thrown, "")))
}

/// Fails if a process ended in a way that says nothing about its file.
pub fn require_own_end(ended: &Ended, lean: &Lean, doing: &str) -> Result<()> {
    if ended.status.success() {
        return Ok(());
    } else if lean.is_sandboxed() && ended.stderr.starts_with("bwrap: ") {
        // No advice: the sandbox has started before, and a stranger's code can print these words.
        let said = ended.stderr.lines().next().unwrap_or_default();
        unchecked!("the sandbox failed while {doing} ({said:.500})");
    } else if let Some(exhausted) = Exhausted::in_stderr(&ended.stderr) {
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

#[cfg(test)]
mod tests {
    use super::Exhausted::{KernelSteps, Memory, Stack};
    use super::*;

    /// How each C++ library reports an exception.
    fn wordings(kind: &str, what: &str) -> [String; 5] {
        let thrown = format!("uncaught exception of type {kind}: {what}\n");
        [
            format!("libc++abi: terminating due to {thrown}"),
            format!("libc++abi: terminating with {thrown}"),
            format!("libc++abi.dylib: terminating with {thrown}"),
            format!("terminating with {thrown}"),
            format!("terminate called after throwing an instance of '{kind}'\n  what():  {what}\n"),
        ]
    }

    #[test]
    fn every_library_gives_the_same_cause() {
        let no_thread = &*format!("thread constructor failed: {NO_THREAD}");
        for (kind, what, cause) in [
            (
                "lean::memory_exception",
                "excessive memory consumption detected at 'a'",
                Some(Memory),
            ),
            ("std::bad_alloc", "std::bad_alloc", Some(Memory)),
            ("St9bad_alloc", "std::bad_alloc", Some(Memory)),
            ("lean::exception", "failed to create thread", Some(Memory)),
            ("std::__1::system_error", no_thread, Some(Memory)),
            ("std::system_error", NO_THREAD, Some(Memory)),
            ("lean::stack_space_exception", "deep recursion was detected at 'a'", Some(Stack)),
            ("lean::throwable", "deep recursion was detected at 'interpreter'", Some(Stack)),
            ("lean::throwable", "deterministic timeout", Some(KernelSteps)),
            ("std::system_error", "Invalid argument", None),
            ("lean::exception", "unknown declaration 'a: out of memory'", None),
        ] {
            for said in wordings(kind, what) {
                assert_eq!(Exhausted::in_stderr(&format!("a trace\n{said}")), cause, "{said}");
            }
        }
        let bare =
            "libc++abi: terminating due to uncaught exception of type lean::memory_exception";
        assert_eq!(Exhausted::in_stderr(bare), Some(Memory));
    }

    #[test]
    fn a_model_that_quotes_the_words_has_not_run_out() {
        for said in wordings("std::bad_alloc", "std::bad_alloc") {
            let line = said.lines().next().unwrap();
            assert_eq!(Exhausted::in_text(line), None, "{line}");
            assert_eq!(Exhausted::in_stderr(&format!("PANIC at step Model:3:2: {line}")), None);
        }
    }
}
