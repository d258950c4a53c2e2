//! A program that stays running and answers line by line: a model, interpreted or as native code, or
//! the bridge to the real game.
//!
//! No proof rests on what it says, so this is no part of the trusted core.

mod inbox;
mod native;
mod stderr;

use std::io::{self, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::job::Job;
use super::stops::{Exhausted, Family, usage};
use super::{Budget, Lean, Module, interrupt};
use crate::base::{Result, Stop};
pub use inbox::{Inbox, Next};
pub use native::{Executable, Part};

/// How often signals and limits are looked at.
pub const TICK: Duration = Duration::from_millis(100);
const MAX_LINE_BYTES: usize = 64 << 20;

pub struct Resident {
    name: &'static str,
    input: ChildStdin,
    output: Inbox<ChildStdout>,
    stderr: Option<JoinHandle<String>>,
    child: Child,
    family: Family,
    budget: Arc<Budget>,
    measured: Instant,
    /// What must stay on disk while it runs.
    _files: Box<dyn Send>,
}

/// Why no line came. The process is of no further use.
pub enum Silence {
    Late,
    OutOfMemory,
    OutOfStack,
    /// With the end of its stderr.
    Crashed(String),
    Interrupted,
}

impl Lean {
    /// The same Lean and limits, with the clock started again.
    pub fn afresh(&self) -> Self {
        Self { budget: Arc::new(Budget::new(self.budget.limits)), ..self.clone() }
    }

    /// Has the interpreter start on a file.
    pub fn interpret(&self, imports: &[&Module], text: &str) -> Result<Resident> {
        let job = Job::new(self, String::new(), imports)?;
        let mut command = job.command(None);
        command.arg(job.source("Main", "", text)?);
        let modules = Vec::from_iter(imports.iter().copied().cloned());
        Resident::of_lean(command, self, (job.folder, modules))
    }
}

impl Resident {
    fn of_lean(mut command: Command, lean: &Lean, files: impl Send + 'static) -> Result<Self> {
        command.env("LEAN_ABORT_ON_PANIC", "1").env("LEAN_BACKTRACE", "0");
        Self::start("Lean", command, &lean.budget, files)
    }

    /// `files` is kept for as long as the process runs.
    pub fn start(
        name: &'static str,
        mut command: Command,
        budget: &Arc<Budget>,
        files: impl Send + 'static,
    ) -> Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (family, mut child) = Family::spawn(&mut command).map_err(|error| {
            Stop::Unchecked(format!("cannot start {}: {error}", command.get_program().display()))
        })?;
        let stderr = child.stderr.take().expect("it is piped");
        Ok(Self {
            name,
            input: child.stdin.take().expect("it is piped"),
            output: Inbox::new(child.stdout.take().expect("it is piped")),
            stderr: Some(thread::spawn(|| stderr::last_lines(stderr))),
            child,
            family,
            budget: Arc::clone(budget),
            measured: Instant::now(),
            _files: Box::new(files),
        })
    }

    /// If the process has died, the next `line` says why.
    pub fn send(&mut self, text: impl AsRef<[u8]>) {
        let _ = self.input.write_all(text.as_ref());
    }

    /// The next line, without its end.
    pub fn line(&mut self, deadline: Duration) -> Result<String, Silence> {
        match self.answer(deadline, Inbox::next)? {
            line if line.ends_with(b"\n") => {
                Ok(String::from_utf8_lossy(line.trim_ascii_end()).into_owned())
            }
            _ => Err(self.why_it_ended()),
        }
    }

    /// The next bytes that come after their length.
    pub fn block(&mut self, deadline: Duration) -> Result<Vec<u8>, Silence> {
        self.answer(deadline, Inbox::next_block)
    }

    fn answer(
        &mut self,
        deadline: Duration,
        read: fn(&mut Inbox<ChildStdout>, Duration) -> io::Result<Next>,
    ) -> Result<Vec<u8>, Silence> {
        let asked = Instant::now();
        loop {
            let next = read(&mut self.output, TICK.min(deadline));
            if interrupt::check().is_err() || self.budget.is_cancelled() {
                return Err(Silence::Interrupted);
            } else if self.is_over_memory() {
                return Err(Silence::OutOfMemory);
            }
            match next {
                Ok(Next::Line(bytes)) => return Ok(bytes),
                Ok(Next::Pending(MAX_LINE_BYTES..)) => return Err(Silence::OutOfMemory),
                Ok(Next::Pending(_)) if asked.elapsed() >= deadline => return Err(Silence::Late),
                Ok(Next::Pending(_)) => {}
                _ => return Err(self.why_it_ended()),
            }
        }
    }

    fn is_over_memory(&mut self) -> bool {
        if self.measured.elapsed() < TICK {
            return false;
        }
        self.measured = Instant::now();
        self.budget.check_usage(usage::of_process(self.child.id()), 0, "").is_err()
    }

    /// Lean's own limit of memory may strike between two of our measurements.
    fn why_it_ended(&mut self) -> Silence {
        let said = self.last_words();
        match Exhausted::in_stderr(&said) {
            Some(Exhausted::Memory) => Silence::OutOfMemory,
            Some(Exhausted::Stack) => Silence::OutOfStack,
            _ => Silence::Crashed(said),
        }
    }

    fn last_words(&mut self) -> String {
        self.family.kill();
        let said = self.stderr.take().and_then(|thread| thread.join().ok()).unwrap_or_default();
        match (&*said, self.child.wait()) {
            ("", Ok(status)) => format!("{} stopped ({status})", self.name),
            (said, _) => said.to_owned(),
        }
    }
}

impl Drop for Resident {
    fn drop(&mut self) {
        self.family.kill();
        let _ = self.child.wait();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lean::Limits;

    #[test]
    fn an_end_at_leans_own_limit_of_memory_is_no_crash() {
        let budget = Arc::new(Budget::new(Limits { memory_mb: 1000, ..Limits::default() }));
        let lean = Lean { budget, ..Lean::for_tests() };
        let hoard = "def hoard (n : Nat) := n.fold (fun i _ all => 1 <<< (8000000 + i) :: all) []
#eval show IO Unit from do IO.println (hoard (4000 + (← IO.rand 0 1))).length";
        let mut process = lean.interpret(&[], hoard).unwrap();
        // Nothing measures it meanwhile.
        process.child.wait().unwrap();
        assert!(matches!(process.line(TICK), Err(Silence::OutOfMemory)));
    }

    #[test]
    fn the_words_of_libcxx_tell_a_limit_from_a_crash() {
        let end = |thrown: &str| {
            let said = format!("libc++abi: terminating due to uncaught exception of type {thrown}");
            let mut command = Command::new("sh");
            command.args(["-c", r#"echo "$0" >&2; exit 134"#, &said]);
            let budget = Arc::new(Budget::new(Limits::default()));
            Resident::start("Lean", command, &budget, ()).unwrap().line(Duration::MAX)
        };
        assert!(matches!(end("std::bad_alloc: std::bad_alloc"), Err(Silence::OutOfMemory)));
        let deep =
            "lean::throwable: deep recursion was detected\ninterpreter stacktrace:\n#1 f\n#2 f";
        assert!(matches!(end(deep), Err(Silence::OutOfStack)));
        assert!(matches!(end("lean::exception: unknown declaration"), Err(Silence::Crashed(_))));
    }
}
