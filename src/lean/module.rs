//! A compiled Lean module, which stays on disk for as long as a handle to it lives.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;

use super::cache::Entry;

#[derive(Clone)]
pub struct Module {
    pub(super) name: String,
    pub(super) key: String,
    pub(super) imports: Arc<[Module]>,
    pub(super) entry: Arc<Entry>,
}

/// A module made of our own text alone, which the kernel has checked.
#[derive(Clone)]
pub struct Trusted(pub(super) Module);

impl std::ops::Deref for Trusted {
    type Target = Module;

    fn deref(&self) -> &Module {
        &self.0
    }
}

impl Module {
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A digest of its text and of all that it imports.
    pub fn key(&self) -> &str {
        &self.key
    }

    pub fn olean(&self) -> PathBuf {
        self.entry.path(&format!("{}.olean", self.name))
    }

    /// `roots` and all that they import. Of two modules with one name, the first is kept.
    pub(super) fn closure<'a>(roots: &[&'a Module]) -> Vec<&'a Module> {
        let mut found: Vec<&Module> = Vec::new();
        let mut waiting = VecDeque::from(roots.to_vec());
        while let Some(module) = waiting.pop_front() {
            if found.iter().all(|known| known.name != module.name) {
                found.push(module);
                waiting.extend(&*module.imports);
            }
        }
        found
    }
}
