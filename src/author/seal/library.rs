//! The parts of our Lean library that come with a model.

use std::collections::HashSet;

use crate::base::Result;
use crate::format::Kind;
use crate::model::{self, Model, Source, library};

/// Texts, each without the files that it may rest on.
pub struct Library {
    /// What the model imports, and the lemmas that the checks use.
    pub sealed: String,
    /// The files in that text and in the reference.
    held: HashSet<String>,
}

impl Library {
    pub fn new(model: &Model) -> Result<Self> {
        let kind = model.manifest.kind();
        let mut library = Self::reference(kind)?;
        library.sealed = library.next("GenLean", model.library_imports())?;
        let lemmas = match kind {
            Kind::Drawn => "GenLean.Check.Claims",
            Kind::Parsed => "GenLean.Check.Parsed",
        };
        let lemmas = library.next(lemmas, Vec::new())?;
        library.sealed += &lemmas;
        Ok(library)
    }

    /// The replayer, which needs the reference alone.
    pub fn replayer(kind: Kind) -> Result<String> {
        let root = match kind {
            Kind::Drawn => "GenLean.Replay.Pixels",
            Kind::Parsed => "GenLean.Replay.Parsed",
        };
        Self::reference(kind)?.next(root, Vec::new())
    }

    /// The server, which needs the reference alone.
    pub fn server(kind: Kind) -> Result<String> {
        let root = match kind {
            Kind::Drawn => "GenLean.Serve.Run",
            Kind::Parsed => "GenLean.Serve.Parsed",
        };
        Self::reference(kind)?.next(root, Vec::new())
    }

    /// For native code: what the model imports and the planner's part, without the lemmas for checks.
    pub fn native(model: &Model) -> Result<Self> {
        let mut library = Self::reference(model.manifest.kind())?;
        library.sealed = library.next("GenLean", model.library_imports())?;
        let planner = library.next("GenLean.Serve.Plan", Vec::new())?;
        library.sealed += &planner;
        Ok(library)
    }

    /// As `next`, with the modules of ours that some of the model's files import.
    pub fn next_for<'a>(
        &mut self,
        root: &str,
        model: &Model,
        sources: impl IntoIterator<Item = &'a Source>,
    ) -> Result<String> {
        let imports = sources.into_iter().flat_map(|source| &source.imports);
        let ours = imports.filter(|import| model.source(&import.path).is_none());
        self.next(root, ours.map(|import| import.module.clone()).collect())
    }

    /// The format has its own text of `GenLean/Reference`.
    fn reference(kind: Kind) -> Result<Self> {
        let mut library = Self { sealed: String::new(), held: HashSet::new() };
        let claims = match kind {
            Kind::Drawn => "GenLean.Reference.Claims",
            Kind::Parsed => "GenLean.Reference.Parsed",
        };
        library.next(claims, vec!["GenLean.Reference.Packing".to_owned()])?;
        Ok(library)
    }

    /// These modules and all that they import, but for the files of earlier texts.
    pub fn next(&mut self, root: &str, mut more: Vec<String>) -> Result<String> {
        more.push(root.to_owned());
        let sources = library::sources(&more)?;
        let new = sources.iter().filter(|source| self.held.insert(source.path.clone()));
        Ok(model::join(new).text)
    }
}
