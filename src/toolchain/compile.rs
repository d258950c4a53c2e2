//! Compiles one module, or takes it from the cache.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rustix::fs::{Mode, OFlags};

use super::job::{Job, scratch};
use super::messages::{Exhausted, Message};
use super::module::{Module, olean_name};
use super::{Lean, interrupt};
use crate::digest;

/// Errors and other messages each get this much, so that chatter cannot crowd out an error.
const MAX_MESSAGE_BYTES: usize = 8 << 20;
const MAX_OLEAN_BYTES: u64 = 1 << 30;

pub struct Unit<'a> {
    /// A module's name, without dots.
    pub name: &'a str,
    /// What a user knows it as, for a message that says "while compiling ...".
    pub what: &'a str,
    /// Starts with its own `import` lines.
    pub text: &'a str,
    pub imports: &'a [&'a Module],
    /// Off only where the auditor puts the module through the kernel afterwards.
    pub kernel: bool,
}

#[derive(Debug)]
pub struct Compiled {
    /// `None` after errors, of which `messages` then has at least one.
    pub module: Option<Module>,
    pub messages: Vec<Message>,
}

impl Lean {
    /// Only successes are cached, since a failure may be the machine's and not the text's.
    pub fn compile(&self, unit: &Unit) -> Result<Compiled> {
        interrupt::check()?;
        let flags = [u8::from(unit.kernel), u8::from(self.trusted)];
        let own = [unit.name.as_bytes(), unit.text.as_bytes(), &flags];
        let imported = unit.imports.iter().map(|module| module.key().as_bytes());
        let key = digest::of_parts(own.into_iter().chain(imported));
        let key_parts = [b"module", key.as_bytes()];

        let turn = self.turn(&key);
        let _turn = turn.lock().unwrap_or_else(PoisonError::into_inner);
        let (entry, messages) = match self.cache.load(&key_parts) {
            Some(cached) => cached,
            None => match self.compile_afresh(unit)? {
                (Some(olean), messages) => {
                    let files = [(olean_name(unit.name), olean)];
                    (self.cache.store(&key_parts, &messages, &files)?, messages)
                }
                (None, messages) => {
                    return Ok(Compiled {
                        module: None,
                        messages,
                    });
                }
            },
        };
        Ok(Compiled {
            module: Some(Module::new(
                unit.name,
                key,
                unit.imports,
                entry,
                self.trusted,
            )),
            messages,
        })
    }

    /// Threads that want one module take turns, so that all but the first find it in the cache.
    fn turn(&self, key: &str) -> Arc<Mutex<()>> {
        let mut turns = self.turns.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(turns.entry(key.to_owned()).or_default())
    }

    fn compile_afresh(&self, unit: &Unit) -> Result<(Option<Vec<u8>>, Vec<Message>)> {
        let job = Job::new(self, format!("compiling {}", unit.what), unit.imports)?;
        let out = scratch()?;
        let olean = out.path().join(olean_name(unit.name));
        let mut command = job.command(Some(out.path()));
        if !unit.kernel {
            command.arg("-Ddebug.skipKernelTC=true");
        }
        command.args(["--json", "-o"]).arg(&olean);
        command.arg(job.source(unit.name, unit.text)?);

        let mut messages = Vec::new();
        let mut bytes = [0, 0];
        let ended = job.run(&mut command, &mut |line| {
            let Some(message) = Message::parse(line) else {
                return;
            };
            let used = &mut bytes[usize::from(message.is_error())];
            if *used < MAX_MESSAGE_BYTES {
                *used += line.len();
                messages.push(message);
            }
        })?;

        for error in messages.iter().filter(|message| message.is_error()) {
            if let Some(exhausted) = Exhausted::in_text(&error.text) {
                let declaration = declaration_at(unit.text, error.line);
                return Err(job.gave_up(exhausted, declaration).into());
            }
        }
        if messages.iter().any(Message::is_error) {
            return Ok((None, messages));
        }
        let olean = ended.status.success().then(|| read_plain_file(&olean));
        let olean = olean.flatten();
        if olean.is_none() {
            let text = format!(
                "Lean stopped ({}) and left no compiled module\n{}",
                ended.status, ended.stderr
            );
            messages.push(Message::about_whole_file(text.trim_end().to_owned()));
        }
        Ok((olean, messages))
    }
}

/// The file being compiled can write to the output folder, so we take one regular file from
/// there and nothing else: no link, no pipe, and no sibling that Lean would load with it.
pub(super) fn read_plain_file(path: &Path) -> Option<Vec<u8>> {
    let flags = OFlags::RDONLY | OFlags::NOFOLLOW | OFlags::NONBLOCK | OFlags::CLOEXEC;
    let mut file = File::from(rustix::fs::open(path, flags, Mode::empty()).ok()?);
    let facts = file.metadata().ok()?;
    if !facts.is_file() || facts.len() > MAX_OLEAN_BYTES {
        return None;
    }
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

/// The name of the last definition or theorem that starts at or before `line`.
fn declaration_at(text: &str, line: usize) -> Option<&str> {
    let names = text.lines().take(line).filter_map(|line| {
        let is_modifier = |word: &&str| matches!(*word, "private" | "noncomputable");
        let mut words = line.split(' ').skip_while(is_modifier);
        matches!(words.next()?, "def" | "theorem" | "abbrev").then(|| words.next())?
    });
    names.last()
}
