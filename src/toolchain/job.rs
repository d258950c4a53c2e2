//! One Lean process on one file: its folders, its flags, and what its way of ending means.

use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use rustix::process::Signal;
use tempfile::TempDir;

use super::Lean;
use super::messages::Exhausted;
use super::module::{Module, olean_name};
use super::process::{self, Ended};
use super::sandbox::{self, Mounts};
use crate::stop::Stop;

pub struct Job<'a> {
    lean: &'a Lean,
    /// Reads like "compiling the rules".
    doing: String,
    /// Holds the source, and a link to each import. Lean runs here.
    folder: TempDir,
    readable: Vec<PathBuf>,
}

impl<'a> Job<'a> {
    pub fn new(lean: &'a Lean, doing: String, imports: &[&Module]) -> Result<Self> {
        let folder = scratch()?;
        let mut readable = vec![folder.path().to_owned()];
        for module in Module::closure(imports) {
            let link = folder.path().join(olean_name(module.name()));
            fs_err::os::unix::fs::symlink(module.olean(), link)?;
            readable.push(module.olean());
        }
        Ok(Self {
            lean,
            doing,
            folder,
            readable,
        })
    }

    /// Writes the source, and returns the name by which Lean knows it.
    pub fn source(&self, module: &str, text: &str) -> Result<String> {
        let name = format!("{module}.lean");
        fs_err::write(self.folder.path().join(&name), text)?;
        Ok(name)
    }

    pub fn allow_reading(&mut self, path: &Path) -> Result<()> {
        self.readable.push(std::path::absolute(path)?);
        Ok(())
    }

    pub fn command(&self, writable: Option<&Path>) -> Command {
        let toolchain = &self.lean.toolchain;
        let mut command = match &self.lean.sandbox {
            Some(sandbox) => {
                let mounts = Mounts {
                    readable: &self.readable,
                    writable,
                    current: self.folder.path(),
                };
                sandbox.lean(toolchain, &mounts)
            }
            None => Command::new(toolchain.binary()),
        };
        for (name, _) in std::env::vars_os() {
            if name.as_encoded_bytes().starts_with(b"LEAN_") {
                command.env_remove(name);
            }
        }
        command
            .current_dir(self.folder.path())
            .env("LEAN_PATH", ".")
            .env("LEAN_SYSROOT", &toolchain.prefix)
            // A panic would otherwise carry on with a default value.
            .env("LEAN_ABORT_ON_PANIC", "1")
            // The kernel checks one declaration at a time, so threads only add memory.
            .args(["-j1", "-DElab.async=false"])
            .arg(format!("-M{}", self.lean.budget.memory_mb()));
        command
    }

    /// Runs the command. An end that says nothing about the file is `Stop::Unchecked`.
    pub fn run(&self, command: &mut Command, on_line: &mut dyn FnMut(&str)) -> Result<Ended> {
        let ended = process::run(command, &self.lean.budget, &self.doing, on_line)?;
        if ended.status.success() {
            return Ok(ended);
        }
        if self.lean.is_sandboxed() && ended.stderr.starts_with("bwrap: ") {
            return Err(sandbox::cannot_start(&ended.stderr).into());
        }
        if let Some(exhausted) = Exhausted::in_text(&ended.stderr) {
            return Err(self.gave_up(exhausted, None).into());
        }
        if self.was_killed(&ended) {
            return Err(Stop::Unchecked(format!(
                "Lean was killed while {}, perhaps because the system ran out of memory",
                self.doing
            ))
            .into());
        }
        Ok(ended)
    }

    /// `declaration` is the one that Lean was working on, if known.
    pub fn gave_up(&self, exhausted: Exhausted, declaration: Option<&str>) -> Stop {
        let place = declaration.map(|name| format!(", at `{name}`"));
        let doing = format!("{}{}", self.doing, place.unwrap_or_default());
        match exhausted {
            Exhausted::Memory => self.lean.budget.out_of_memory(&doing),
            Exhausted::Stack => Stop::Unchecked(format!(
                "Lean ran out of stack while {doing}: some recursion goes too deep"
            )),
            Exhausted::KernelSteps => Stop::Unchecked(format!(
                "Lean's kernel ran out of time while {doing}: it reached `maxHeartbeats`"
            )),
        }
    }

    fn was_killed(&self, ended: &Ended) -> bool {
        // bubblewrap reports a signal as a shell does.
        let relayed = ended.status.code().filter(|_| self.lean.is_sandboxed());
        let signal = ended.status.signal().or(relayed.map(|code| code - 128));
        [
            Signal::KILL,
            Signal::TERM,
            Signal::INT,
            Signal::HUP,
            Signal::XCPU,
        ]
        .iter()
        .any(|from_outside| Some(from_outside.as_raw()) == signal)
    }
}

/// An empty folder that is removed when dropped.
pub fn scratch() -> std::io::Result<TempDir> {
    TempDir::with_prefix("gen-lean-")
}
