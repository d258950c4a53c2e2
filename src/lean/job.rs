//! One Lean process on one file: its folders, its flags, and what its way of ending means.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::process::{self, Ended, Task};
use super::sandbox::Mounts;
use super::stops::require_own_end;
use super::{Lean, Module, Scratch};
use crate::base::Result;

/// A program for Lean's interpreter.
#[derive(Clone, Copy)]
pub struct Program<'a> {
    /// In a user's words, for a message that says "while ...".
    pub doing: &'a str,
    pub imports: &'a [&'a Module],
    /// A short Lean file with a `main`.
    pub text: &'a str,
    /// Other files that it may read. It runs in a folder of its own, so give absolute paths.
    pub reads: &'a [PathBuf],
    pub args: &'a [String],
}

impl Lean {
    /// Hands over the program's stdout line by line. `on_line` must not start another Lean job.
    pub fn run(&self, program: &Program, on_line: &mut dyn FnMut(&str)) -> Result<Ended> {
        let mut run = || {
            let mut job = Job::new(self, program.doing.to_owned(), program.imports)?;
            job.readable.extend_from_slice(program.reads);
            let mut command = job.command(None);
            command.arg("--run").arg(job.source("Main", "", program.text)?).args(program.args);
            job.run(command, None, on_line)
        };
        run().map_err(|stop| stop.not_the_input(program.doing))
    }
}

pub struct Job<'a> {
    lean: &'a Lean,
    /// Reads like "compiling the rules".
    doing: String,
    /// Holds the source, and a link to each import. Lean runs here.
    pub folder: Scratch,
    imports: String,
    readable: Vec<PathBuf>,
}

impl<'a> Job<'a> {
    pub fn new(lean: &'a Lean, doing: String, imports: &[&Module]) -> Result<Self> {
        let folder = Scratch::new()?;
        let mut readable = vec![folder.path().to_owned()];
        for module in Module::closure(imports) {
            let link = folder.path().join(format!("{}.olean", module.name));
            fs_err::os::unix::fs::symlink(module.olean(), link)?;
            readable.push(module.olean());
        }
        let imports = imports.iter().map(|module| format!("import {} ", module.name)).collect();
        Ok(Self { lean, doing, folder, imports, readable })
    }

    /// Writes the source, with one line before `text`, and returns the name by which Lean knows it.
    pub fn source(&self, module: &str, head: &str, text: &str) -> Result<String> {
        let (name, head) = (format!("{module}.lean"), head.replace('\n', " "));
        fs_err::write(self.folder.path().join(&name), format!("{}{head}\n{text}", self.imports))?;
        Ok(name)
    }

    pub fn command(&self, writable: Option<&Path>) -> Command {
        let (readable, current) = (&self.readable, self.folder.path());
        let mut command = match &self.lean.sandbox {
            Some(sandbox) => {
                sandbox.lean(&self.lean.prefix, &Mounts { readable, writable, current })
            }
            None => Command::new(self.lean.binary()),
        };
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"LEAN_") {
                command.env_remove(name);
            }
        }
        command
            .current_dir(current)
            .env("LEAN_PATH", ".")
            .env("LEAN_SYSROOT", &self.lean.prefix)
            // A panic would otherwise carry on with a default value.
            .env("LEAN_ABORT_ON_PANIC", "1")
            // The kernel checks one declaration at a time, so threads only add memory.
            .args(["-j1", "-DElab.async=false"])
            .arg(format!("-M{}", self.lean.budget.limits.memory_mb));
        command
    }

    /// Runs the command. An end that says nothing about the file is `Stop::Unchecked`.
    pub fn run(
        &self,
        command: Command,
        writes: Option<&Path>,
        on_line: &mut dyn FnMut(&str),
    ) -> Result<Ended> {
        let doing = &self.doing;
        let task = Task { writes, ..Task::new(command, doing) };
        let ended = process::run(task, &self.lean.budget, on_line)?;
        require_own_end(&ended, self.lean, doing)?;
        Ok(ended)
    }
}
