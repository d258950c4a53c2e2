//! Finds Lean and runs it: within limits, in a sandbox where asked, and never twice for one input.

mod budget;
mod cache;
mod compile;
mod find;
pub mod interrupt;
mod job;
mod messages;
mod module;
mod process;
mod program;
mod sandbox;
pub mod setup;
#[cfg(test)]
mod tests;
mod version;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::Result;

use budget::Budget;
pub use budget::Limits;
pub use cache::Cache;
pub use compile::{Compiled, Unit};
use find::Toolchain;
pub use messages::{Message, Severity};
pub use module::Module;
pub use process::filter;
pub use program::Program;
use sandbox::Sandbox;
pub use version::OLDEST;

/// A Lean toolchain. Its clones share one clock and one allowance of processes.
#[derive(Clone)]
pub struct Lean {
    toolchain: Toolchain,
    budget: Arc<Budget>,
    cache: Cache,
    /// The cache that lasts, even where `cache` does not.
    shared: Cache,
    /// A lock for each module, by its key.
    turns: Arc<Mutex<HashMap<String, Arc<Mutex<()>>>>>,
    sandbox: Option<Sandbox>,
    trusted: bool,
}

impl Lean {
    /// Uses `explicit` (a binary or a toolchain's folder), else the Lean that `setup` installed,
    /// else the one on `PATH`.
    pub fn find(explicit: Option<&Path>, limits: Limits) -> Result<Self> {
        Self::with_cache(explicit, limits, Cache::shared())
    }

    fn with_cache(explicit: Option<&Path>, limits: Limits, cache: Cache) -> Result<Self> {
        let budget = Arc::new(Budget::new(limits));
        let toolchain = Toolchain::find(explicit, &budget, &cache)?;
        let cache = cache.keyed_by(&toolchain.banner);
        Ok(Self {
            shared: cache.clone(),
            cache,
            toolchain,
            budget,
            turns: Arc::default(),
            sandbox: None,
            trusted: true,
        })
    }

    /// The same Lean, for a stranger's code: nothing that it makes reaches the shared cache.
    pub fn untrusted(&self) -> Self {
        Self {
            cache: Cache::temporary(),
            trusted: false,
            ..self.clone()
        }
    }

    /// As `untrusted`, and every process runs in bubblewrap.
    pub fn sandboxed(&self) -> Result<Self> {
        Ok(Self {
            sandbox: Some(Sandbox::start(&self.toolchain, &self.budget)?),
            ..self.untrusted()
        })
    }

    /// The same Lean, for text of our own. That may use the shared cache, unless it imports a
    /// stranger's module.
    pub fn for_ours(&self, imports: &[&Module]) -> Self {
        if !imports.iter().all(|module| module.is_trusted()) {
            return self.clone();
        }
        Self {
            cache: self.shared.clone(),
            trusted: true,
            ..self.clone()
        }
    }

    pub fn has_known_kernel_bugs(&self) -> bool {
        version::Version::parse(self.version()) < version::Version::parse(version::KERNEL_FIXED)
    }

    pub fn is_sandboxed(&self) -> bool {
        self.sandbox.is_some()
    }

    /// Such as `4.33.0`.
    pub fn version(&self) -> &str {
        &self.toolchain.version
    }

    pub fn binary(&self) -> PathBuf {
        self.toolchain.binary()
    }

    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    pub fn jobs(&self) -> usize {
        self.budget.jobs()
    }

    /// The most memory that any one process has used.
    pub fn peak_mb(&self) -> u64 {
        self.budget.peak_mb()
    }
}

/// Our folder under the one that an XDG variable names, on every system, or else under `usual`.
fn own_folder(variable: &str, usual: Option<PathBuf>) -> Option<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from);
    let base = named.filter(|path| path.is_absolute()).or(usual)?;
    Some(base.join("gen-lean"))
}
