//! A compiled Lean module, which stays on disk for as long as a handle to it lives.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::cache::Entry;

#[derive(Clone)]
pub struct Module(Arc<Parts>);

struct Parts {
    name: String,
    key: String,
    imports: Vec<Module>,
    entry: Entry,
    trusted: bool,
}

impl Module {
    pub(super) fn new(
        name: &str,
        key: String,
        imports: &[&Module],
        entry: Entry,
        trusted: bool,
    ) -> Self {
        Self(Arc::new(Parts {
            name: name.to_owned(),
            key,
            imports: imports.iter().copied().cloned().collect(),
            entry,
            trusted,
        }))
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// A digest of its text and of all that it imports.
    pub fn key(&self) -> &str {
        &self.0.key
    }

    /// Whether no stranger's code had a part in making it.
    pub(super) fn is_trusted(&self) -> bool {
        self.0.trusted
    }

    pub fn olean(&self) -> PathBuf {
        self.0.entry.path(&olean_name(self.name()))
    }

    /// `roots` and all that they import. Of two modules with one name, the first is kept.
    pub(super) fn closure<'a>(roots: &[&'a Module]) -> Vec<&'a Module> {
        let mut found: Vec<&Module> = Vec::new();
        let mut waiting = std::collections::VecDeque::from(roots.to_vec());
        while let Some(module) = waiting.pop_front() {
            if found.iter().all(|known| known.name() != module.name()) {
                found.push(module);
                waiting.extend(&module.0.imports);
            }
        }
        found
    }
}

impl fmt::Debug for Module {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "Module({})", self.name())
    }
}

pub fn olean_name(module: &str) -> String {
    format!("{module}.olean")
}
