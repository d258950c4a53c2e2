//! Compiles one module, or takes it from the cache.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, PoisonError};

use rustix::fs::{Mode, OFlags};

use super::cache::Entry;
use super::job::Job;
use super::stops::{Message, require_disk_space, require_own_errors};
use super::{Lean, Module, Scratch, Trusted};
use crate::base::{Result, digest, unchecked};

const MAX_ERROR_BYTES: usize = 8 << 20;

#[derive(Clone, Copy)]
pub struct Unit<'a> {
    /// A module's name, without dots.
    pub name: &'a str,
    /// What a user knows it as, for a message that says "while compiling ...".
    pub what: &'a str,
    pub imports: &'a [&'a Module],
    /// Commands that come before the text, and do not count as its lines.
    pub head: &'a str,
    pub text: &'a str,
    pub kernel: Kernel,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kernel {
    Now,
    /// Only where the auditor puts the module through the kernel afterwards.
    Later,
}

/// A module, or else at least one error.
pub type Compiled = Result<Module, Vec<Message>>;

impl Lean {
    /// Only successes are cached, since a failure may be the machine's and not the text's.
    pub fn compile(&self, unit: &Unit) -> Result<Compiled> {
        let kernel = [u8::from(unit.kernel == Kernel::Now)];
        let own = [unit.name, unit.head, unit.text].into_iter();
        let parts = own.chain(unit.imports.iter().map(|module| module.key()));
        let key = digest::of_parts(parts.map(str::as_bytes).chain([&kernel[..]]));

        // Threads that want one module take turns, so that all but the first find it in the cache.
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        let turn = Arc::clone(turns.entry(key.clone()).or_default());
        drop(turns);
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = match self.cached(&key) {
            Some(entry) => entry,
            None => {
                let store = |olean| {
                    let files = [(format!("{}.olean", unit.name), olean)];
                    self.cache.store(&[b"module", key.as_bytes()], &(), &files).map(Ok)
                };
                let made = self.compile_afresh(unit);
                let stored =
                    made.and_then(|made| made.map_or_else(|errors| Ok(Err(errors)), store));
                match stored.map_err(|stop| stop.not_the_input("compiling"))? {
                    Ok(entry) => entry,
                    Err(errors) => return Ok(Err(errors)),
                }
            }
        };
        Ok(Ok(Module {
            name: unit.name.to_owned(),
            imports: unit.imports.iter().copied().cloned().collect(),
            entry: Arc::new(entry),
            key,
        }))
    }

    /// The file of a module that was compiled before, which is kept while the entry lives.
    pub fn cached(&self, key: &str) -> Option<Entry> {
        self.cache.load(&[b"module", key.as_bytes()]).map(|(entry, ())| entry)
    }

    /// Compiles text of our own. It may use the shared cache, and an error means an unfit Lean.
    pub fn ours(
        &self,
        name: &str,
        what: &str,
        imports: &[&Trusted],
        text: &str,
    ) -> Result<Trusted> {
        let (cache, kernel) = (self.shared.clone(), Kernel::Now);
        let imports = &Vec::from_iter(imports.iter().map(|module| &module.0));
        let unit = Unit { name, what, imports, head: "", text, kernel };
        match (Self { cache, ..self.clone() }).compile(&unit)? {
            Ok(module) => Ok(Trusted(module)),
            Err(errors) => {
                unchecked!("Lean {} cannot compile {what}: {}", self.version, errors[0].text)
            }
        }
    }

    fn compile_afresh(&self, unit: &Unit) -> Result<Result<Vec<u8>, Vec<Message>>> {
        let job = Job::new(self, format!("compiling {}", unit.what), unit.imports)?;
        let out = Scratch::new()?;
        let olean = out.path().join(format!("{}.olean", unit.name));
        let mut command = job.command(Some(out.path()));
        if unit.kernel == Kernel::Later {
            command.arg("-Ddebug.skipKernelTC=true");
        }
        command.args(["--json", "-o"]).arg(&olean);
        command.arg(job.source(unit.name, unit.head, unit.text)?);

        let (mut errors, mut bytes) = (Vec::new(), 0);
        let ended = job.run(command, Some(out.path()), &mut |line| {
            if let Some(error) = Message::error_in(line).filter(|_| bytes < MAX_ERROR_BYTES) {
                bytes += line.len();
                errors.push(error);
            }
        })?;
        // On a full disk Lean may cut the module off, and say nothing.
        require_disk_space()?;
        require_own_errors(&errors, unit, &self.budget)?;
        if !errors.is_empty() {
            return Ok(Err(errors));
        } else if !ended.status.success() {
            let (status, said) = (ended.status, ended.stderr.trim_end());
            unchecked!("Lean stopped ({status}) while compiling {}\n{said}", unit.what);
        }
        let text = "Lean stopped early, and left no compiled module".to_owned();
        let missing = || vec![Message { line: 1, column: 0, end: None, text }];
        Ok(read_plain_file(&olean, self)?.ok_or_else(missing))
    }
}

/// The file being compiled can write to the output folder, so we take one regular file from
/// there and nothing else: no link, no pipe, and no sibling that Lean would load with it.
pub(super) fn read_plain_file(path: &Path, lean: &Lean) -> Result<Option<Vec<u8>>> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let file = rustix::fs::open(path, flags, Mode::empty()).map(File::from);
    let Some(mut file) = file.ok().filter(|file| file.metadata().is_ok_and(|it| it.is_file()))
    else {
        return Ok(None);
    };
    lean.budget.afford(file.metadata()?.len())?;
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    Ok(Some(bytes))
}
