//! Runs a Lean program in the interpreter.

use std::path::Path;

use anyhow::Result;

use super::job::Job;
use super::{Lean, Module};

pub struct Program<'a> {
    /// In a user's words, for a message that says "while ...".
    pub doing: &'a str,
    /// A short Lean file with a `main`.
    pub text: &'a str,
    pub imports: &'a [&'a Module],
    /// Other files that it may read. It runs in a folder of its own, so give absolute paths.
    pub reads: &'a [&'a Path],
    pub args: &'a [String],
}

#[derive(Debug)]
pub struct Finished {
    pub success: bool,
    pub stderr: String,
}

impl Lean {
    /// Hands over the program's stdout line by line. `on_line` must not start another Lean job.
    pub fn run(&self, program: &Program, on_line: &mut dyn FnMut(&str)) -> Result<Finished> {
        let mut job = Job::new(self, program.doing.to_owned(), program.imports)?;
        for path in program.reads {
            job.allow_reading(path)?;
        }
        let mut command = job.command(None);
        command.arg("--run").arg(job.source("Main", program.text)?);
        let ended = job.run(command.args(program.args), on_line)?;
        Ok(Finished {
            success: ended.status.success(),
            stderr: ended.stderr,
        })
    }
}
