//! Runs Lean: within limits, in a sandbox where asked, and never twice for one input.

mod cache;
mod compile;
pub mod install;
mod job;
mod module;
pub mod process;
pub mod resident;
mod sandbox;
mod stops;
#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use include_dir::{Dir, include_dir};

use crate::base::Result;
pub use cache::Cache;
pub use compile::{Kernel, Unit};
pub use job::Program;
pub use module::{Module, Trusted};
use sandbox::Sandbox;
pub use stops::{Budget, Limited, Limits, Message, Scratch, interrupt, place};

/// Our Lean files: the library, the auditor and the other programs.
pub static SOURCES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lean");

/// A Lean toolchain. Its clones share one budget.
#[derive(Clone)]
pub struct Lean {
    prefix: PathBuf,
    version: String,
    budget: Arc<Budget>,
    cache: Cache,
    /// The cache that lasts, even where `cache` does not.
    shared: Cache,
    /// A lock for each module, by its key.
    turns: Arc<Mutex<HashMap<String, Arc<Mutex<()>>>>>,
    sandbox: Option<Sandbox>,
}

impl Lean {
    /// The same Lean, for a stranger's code: nothing that it makes reaches the shared cache.
    pub fn for_stranger(&self) -> Self {
        Self { cache: Cache::temporary(), ..self.clone() }
    }

    /// As `for_stranger`, and every process runs in bubblewrap.
    pub fn sandboxed(&self) -> Result<Self> {
        let sandbox = Some(Sandbox::start(&self.prefix, &self.budget)?);
        Ok(Self { sandbox, ..self.for_stranger() })
    }

    pub fn is_sandboxed(&self) -> bool {
        self.sandbox.is_some()
    }

    /// Such as `4.33.0`.
    pub fn version(&self) -> &str {
        &self.version
    }

    pub fn binary(&self) -> PathBuf {
        self.prefix.join("bin/lean")
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Only for what no stranger's code had a part in making.
    pub fn shared_cache(&self) -> &Cache {
        &self.shared
    }

    pub fn budget(&self) -> &Budget {
        &self.budget
    }
}

/// The text of one of our Lean files, by the one spelling of its path under `lean/`.
pub fn source(path: &str) -> Option<&'static str> {
    SOURCES.get_file(path).filter(|file| file.path().as_os_str() == path)?.contents_utf8()
}
