//! Chooses the Lean to run, and installs one. No archive has a say here, and reports name the choice.

mod elan;
mod find;
mod folders;
mod os;
pub mod setup;
mod version;

use std::path::Path;
use std::sync::Arc;

use super::{Budget, Cache, Lean};
use crate::base::Result;
use find::Toolchain;
use folders::Folders;
pub(super) use os::Os;
use version::{KERNEL_FIXED, PATCHED, Version};

impl Lean {
    /// Uses `explicit` (a binary or a toolchain's folder), else the Lean that `setup` installed,
    /// else the one on `PATH`.
    pub fn find(explicit: Option<&Path>, budget: Arc<Budget>) -> Result<Self> {
        let folder = Folders::here().cache();
        let cache = folder.map_or_else(Cache::temporary, |folder| Cache::at(&folder));
        Self::with_cache(explicit, budget, cache)
    }

    pub(super) fn with_cache(
        explicit: Option<&Path>,
        budget: Arc<Budget>,
        cache: Cache,
    ) -> Result<Self> {
        let toolchain = Toolchain::find(explicit, &budget, &cache)?;
        let cache = cache.keyed_by(&toolchain.banner);
        Ok(Self {
            prefix: toolchain.prefix,
            version: toolchain.version.to_string(),
            budget,
            shared: cache.clone(),
            cache,
            turns: Arc::default(),
            sandbox: None,
        })
    }

    /// Whether what compiled with Lean `named` must compile with this one.
    pub fn stands_for(&self, named: &str) -> bool {
        version::stands_for(self.version(), named)
    }

    /// What the reader of a stranger's proof should know, if this kernel has known bugs.
    pub fn kernel_warning(&self) -> Option<String> {
        let used = Version::parse(self.version()).ok().filter(|used| *used < KERNEL_FIXED)?;
        Some(format!(
            "releases after Lean {used} fix soundness bugs in its kernel; \
             if you distrust the author, give {KERNEL_FIXED} or newer with --lean"
        ))
    }
}

/// The toolchain that `setup` has elan install, as a `lean-toolchain` file names it.
pub fn elan_toolchain() -> String {
    elan::name_of(&PATCHED)
}
