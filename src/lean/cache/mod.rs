//! Results kept between runs, keyed by their inputs, by Lean's version and by gen-lean's own code.
//!
//! Trouble with the cache is never an error: the result is made again, or kept somewhere else.

mod entry;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use anyhow::Context;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use entry::{Entry, still_at};

use super::stops::{Scratch, trim};
use crate::base::Result;
use crate::base::digest;

/// Trimming looks at every entry, so only a run's first store does it, and then one in so many.
const STORES_BETWEEN_TRIMS: usize = 32;

#[derive(Clone)]
pub struct Cache {
    /// `None` where not even a temporary folder can be made.
    root: Option<Arc<Root>>,
    /// What every key includes.
    versions: String,
}

struct Root {
    path: PathBuf,
    stores: AtomicUsize,
    temporary: Option<Scratch>,
}

impl Cache {
    pub(super) fn at(folder: &Path) -> Self {
        match fs::create_dir_all(folder).and_then(|()| tempfile::tempfile_in(folder)) {
            Ok(_) => Self::new(Some(folder.to_owned()), None),
            Err(_) => Self::temporary(),
        }
    }

    /// A cache that goes when its last user does.
    pub(super) fn temporary() -> Self {
        let folder = Scratch::new().ok();
        Self::new(folder.as_ref().map(|made| made.path().to_owned()), folder)
    }

    fn new(path: Option<PathBuf>, temporary: Option<Scratch>) -> Self {
        let root = path.map(|path| Root { path, stores: AtomicUsize::new(0), temporary });
        // A hash from `build.rs`, which leaves out the built-in models and the manual.
        Self { root: root.map(Arc::new), versions: env!("GEN_LEAN_CODE").to_owned() }
    }

    /// The same cache, with one more version in every key.
    pub(super) fn keyed_by(&self, version: &str) -> Self {
        Self { root: self.root.clone(), versions: format!("{}\n{version}", self.versions) }
    }

    /// The value kept under this key, or else what `make` gives. Errors are not kept.
    pub fn json<T: Serialize + DeserializeOwned>(
        &self,
        key_parts: &[&[u8]],
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        if let Some(value) = self.value(key_parts) {
            return Ok(value);
        }
        let value = make()?;
        let _ = self.store_here(key_parts, &value, &[]);
        Ok(value)
    }

    pub fn value<T: DeserializeOwned>(&self, key_parts: &[&[u8]]) -> Option<T> {
        self.load(key_parts).map(|(_, value)| value)
    }

    /// Whether it outlives this command.
    pub fn lasts(&self) -> bool {
        self.root.as_ref().is_some_and(|root| root.temporary.is_none())
    }

    /// An entry that is there and undamaged, with its value.
    pub(super) fn load<T: DeserializeOwned>(&self, key_parts: &[&[u8]]) -> Option<(Entry, T)> {
        let entry = Entry::open(self.root.as_ref()?, self.key(key_parts)).ok()?;
        let value = entry.read()?;
        Some((entry, value))
    }

    /// Keeps a value and its files, in a temporary folder if the cache cannot take them.
    pub(super) fn store(
        &self,
        key_parts: &[&[u8]],
        value: &impl Serialize,
        files: &[(String, Vec<u8>)],
    ) -> Result<Entry> {
        self.store_here(key_parts, value, files)
            .or_else(|_| Self::temporary().store_here(key_parts, value, files))
    }

    pub fn store_here(
        &self,
        key_parts: &[&[u8]],
        value: &impl Serialize,
        files: &[(String, Vec<u8>)],
    ) -> Result<Entry> {
        let root = self.root.as_ref().context("cannot make a temporary folder")?;
        let entry = Entry::create(root, self.key(key_parts))?;
        entry.write(value, files)?;
        let stores = root.stores.fetch_add(1, Ordering::Relaxed);
        if stores.is_multiple_of(STORES_BETWEEN_TRIMS) {
            trim::trim(&root.path, &trim::BOUNDS);
        }
        Ok(entry)
    }

    fn key(&self, parts: &[&[u8]]) -> String {
        digest::of_parts(parts.iter().copied().chain([self.versions.as_bytes()]))
    }
}
