//! Chooses the Lean to run, and installs one. No archive has a say here, and reports name the choice.

mod find;
pub mod setup;
mod version;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Budget, Cache, Lean};
use crate::base::Result;
use find::Toolchain;
pub use version::OLDEST;
use version::{KERNEL_FIXED, Version};

impl Lean {
    /// Uses `explicit` (a binary or a toolchain's folder), else the Lean that `setup` installed,
    /// else the one on `PATH`.
    pub fn find(explicit: Option<&Path>, budget: Arc<Budget>) -> Result<Self> {
        let folder = own_folder("XDG_CACHE_HOME", dirs::cache_dir());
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
            version: toolchain.version,
            budget,
            shared: cache.clone(),
            cache,
            turns: Arc::default(),
            sandbox: None,
        })
    }

    pub fn has_known_kernel_bugs(&self) -> bool {
        Version::parse(self.version()) < Version::parse(KERNEL_FIXED)
    }
}

/// Our folder under the one that an XDG variable names, on every system, or else under `usual`.
fn own_folder(variable: &str, usual: Option<PathBuf>) -> Option<PathBuf> {
    let named = std::env::var_os(variable).map(PathBuf::from);
    let base = named.filter(|path| path.is_absolute()).or(usual)?;
    Some(base.join("gen-lean"))
}
