//! Tells the two things in `Solve/` apart: proved `help` for the solver, and `hints` for the planner.

use std::collections::BTreeSet;

use super::{Declaration, Layer, Model, Source};

pub const HINTS_MODULE: &str = "GenLean.Solve.Hints";

impl Model {
    pub fn help_definition(&self) -> Option<&Declaration> {
        self.defined_for_solving("help")
    }

    /// Without the import, the name is the author's to use for anything.
    pub fn hints_definition(&self) -> Option<&Declaration> {
        let mut imports = self.help.iter().flat_map(|source| &source.imports);
        let is_meant = imports.any(|import| import.module == HINTS_MODULE);
        self.defined_for_solving("hints").filter(|_| is_meant)
    }

    /// The file with the hints, after those of `Proof/` and `Solve/` that it needs.
    pub fn hint_sources(&self) -> Vec<&Source> {
        self.needed_beyond_the_rules(self.hints_definition().map(|hints| &*hints.path))
    }

    /// The same model, with only those files of `Solve/` and `Proof/` that its help needs.
    pub fn for_solving(&self) -> Self {
        let hinting = Vec::from_iter(self.hint_sources().iter().map(|source| &*source.path));
        let helping = self.help_definition().map(|help| &*help.path);
        let roots = self.help.iter().map(|source| &*source.path).filter(|path| {
            Some(*path) == helping
                || !hinting.contains(path) && (helping.is_some() || hinting.is_empty())
        });
        let needed = self.needed_beyond_the_rules(roots);
        let is_kept = |source: &Source| {
            source.layer < Layer::Proofs || needed.iter().any(|kept| kept.path == source.path)
        };
        let mut model = self.clone();
        model.files.retain(|path, _| self.source(path).is_none_or(is_kept));
        model.sources.retain(is_kept);
        model.help.retain(is_kept);
        model
    }

    fn defined_for_solving(&self, name: &str) -> Option<&Declaration> {
        let declarations = self.help.iter().flat_map(|source| &source.declarations);
        let named = declarations.filter(|d| d.short_name() == name && !d.private);
        named.min_by_key(|found| found.name.len())
    }

    /// In import order.
    fn needed_beyond_the_rules<'a>(
        &'a self,
        roots: impl IntoIterator<Item = &'a str>,
    ) -> Vec<&'a Source> {
        let (mut wanted, mut needed) = (BTreeSet::from_iter(roots), Vec::new());
        // A file comes after all that it imports.
        for source in self.sources.iter().chain(&self.help).rev() {
            if source.layer >= Layer::Proofs && wanted.contains(&*source.path) {
                wanted.extend(source.imports.iter().map(|import| &*import.path));
                needed.insert(0, source);
            }
        }
        needed
    }
}
