//! Compiles Lean text to an executable, through C and the toolchain's `leanc`.

use std::fs::Permissions;
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use std::process::Command;
use std::sync::Arc;
use std::{env, iter};

use super::Resident;
use crate::base::{Result, digest, unchecked};
use crate::lean::cache::Entry;
use crate::lean::job::Job;
use crate::lean::stops::require_disk_space;
use crate::lean::{Lean, Message, Module, Scratch};

const DOING: &str = "compiling the model to native code";
const EXECUTABLE: &str = "model";
const OBJECT: &str = "object.o";

/// A module that imports the one before it. The last has `main`.
#[derive(Clone)]
pub struct Part {
    pub name: &'static str,
    pub text: String,
}

#[derive(Clone)]
pub struct Executable {
    entry: Arc<Entry>,
    key: String,
}

impl Executable {
    pub fn cached(lean: &Lean, parts: &[Part]) -> Option<Self> {
        let key = key(parts);
        let (entry, ()) = lean.cache.load(&[b"executable", key.as_bytes()])?;
        Some(Self { entry: Arc::new(entry), key })
    }

    /// Keeps the executable only if it starts, and passes `trial`.
    pub fn build(
        lean: &Lean,
        parts: &[Part],
        trial: impl FnOnce(Resident) -> Result<()>,
    ) -> Result<Self> {
        let mut modules: Vec<Module> = Vec::new();
        for count in 1..=parts.len() {
            modules.push(object(lean, &parts[..count], modules.last())?);
        }
        let out = Scratch::new()?;
        let linked = out.path().join(EXECUTABLE);
        let mut command = leanc(lean, out.path())?;
        command.args(modules.iter().map(|module| module.entry.path(OBJECT)));
        command.arg("-s").arg("-o").arg(&linked);
        succeed(&Job::new(lean, DOING.to_owned(), &[])?, command, out.path())?;
        trial(Resident::of_lean(program(&linked), lean, ())?)?;
        let files = [(EXECUTABLE.to_owned(), fs_err::read(linked)?)];
        let key = key(parts);
        let entry = lean.cache.store(&[b"executable", key.as_bytes()], &(), &files)?;
        Ok(Self { entry: Arc::new(entry), key })
    }

    /// Tells it from every other.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// Runs it with one more variable in its environment.
    pub fn start(&self, lean: &Lean, (name, value): (&str, &str)) -> Result<Resident> {
        let path = self.entry.path(EXECUTABLE);
        fs_err::set_permissions(&path, Permissions::from_mode(0o700))?;
        let mut command = program(&path);
        command.env(name, value);
        Resident::of_lean(command, lean, self.clone())
    }
}

fn program(path: &Path) -> Command {
    let mut command = Command::new(path);
    command.current_dir("/");
    command
}

fn key(parts: &[Part]) -> String {
    digest::of_parts(parts.iter().flat_map(|part| [part.name.as_bytes(), part.text.as_bytes()]))
}

/// The last of `parts`, with its object file. An edit leaves those before it cached.
fn object(lean: &Lean, parts: &[Part], below: Option<&Module>) -> Result<Module> {
    let (Part { name, text }, key) = (&parts[parts.len() - 1], key(parts));
    let key_parts = [b"object", key.as_bytes()];
    let entry = match lean.cache.load(&key_parts) {
        Some((entry, ())) => entry,
        None => {
            let (job, out) = (Job::new(lean, DOING.to_owned(), below.as_slice())?, Scratch::new()?);
            let names = [format!("{name}.olean"), OBJECT.to_owned()];
            let mut command = job.command(Some(out.path()));
            command.args(["--json", "-Ddebug.skipKernelTC=true"]);
            command.arg("-o").arg(out.path().join(&names[0]));
            command.arg("-c").arg(out.path().join("code.c")).arg(job.source(name, "", text)?);
            succeed(&job, command, out.path())?;
            let mut command = leanc(lean, out.path())?;
            command.args(["-c", "-O2", "-DNDEBUG", "-w", "code.c", "-o", OBJECT]);
            succeed(&job, command, out.path())?;
            let read = |name: String| Ok((name.clone(), fs_err::read(out.path().join(name))?));
            lean.cache.store(
                &key_parts,
                &(),
                &names.into_iter().map(read).collect::<Result<Vec<_>>>()?,
            )?
        }
    };
    let imports = below.into_iter().cloned().collect();
    Ok(Module { name: (*name).to_owned(), key, imports, entry: Arc::new(entry) })
}

fn leanc(lean: &Lean, folder: &Path) -> Result<Command> {
    // It looks for the toolchain's C compiler on `PATH`.
    let (bin, usual) = (lean.prefix.join("bin"), env::var_os("PATH").unwrap_or_default());
    let mut command = Command::new(bin.join("leanc"));
    command.env("PATH", env::join_paths(iter::once(bin).chain(env::split_paths(&usual)))?);
    command.env("LEAN_SYSROOT", &lean.prefix).env("TMPDIR", folder).current_dir(folder);
    Ok(command)
}

fn succeed(job: &Job, command: Command, writes: &Path) -> Result<()> {
    let mut error = None;
    let ended = job.run(command, Some(writes), &mut |line| {
        error = error.take().or_else(|| Message::error_in(line));
    })?;
    require_disk_space()?;
    if !ended.status.success() {
        let said = error.map_or(ended.stderr, |error| error.text);
        unchecked!("{DOING} failed ({}): {:.500}", ended.status, said.trim());
    }
    Ok(())
}
