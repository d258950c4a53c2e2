//! The parts of our Lean library that come with a model.

use std::collections::HashSet;

use super::shake::shaken;
use crate::base::Result;
use crate::format::Kind;
use crate::model::{self, Model, Source, library};

/// The namespace of the lemmas that the checks use.
pub const LEMMAS: &str = "GenLean.Check";
/// Their namespace in a module of their own, on which checks can follow a library of any release.
pub const LEMMAS_APART: &str = "GenLean.Checked.Apart";

/// How much of the library that a model imports is sealed with it.
#[derive(Clone, Copy)]
pub enum Extent {
    Used,
    /// For a model that needs more than its words suggest.
    Imported,
}

/// Texts, each without the files that it may rest on.
pub struct Library {
    /// What the model imports.
    pub imported: String,
    /// The files in that text and in the reference.
    held: HashSet<String>,
}

impl Library {
    pub fn new(model: &Model) -> Result<Self> {
        let mut library = Self::reference(model.manifest.kind())?;
        library.imported = library.next("GenLean", model.library_imports())?;
        Ok(library)
    }

    /// What stands before the model in a sealed file.
    pub fn sealed(model: &Model, extent: Extent) -> Result<String> {
        let kind = model.manifest.kind();
        let mut sources = Self::reference(kind)?.unheld("GenLean", model.library_imports())?;
        if let Extent::Used = extent {
            sources = shaken(&sources, kind, &model::join(&model.sources).text);
        }
        Ok(model::join(&sources).text + &Self::lemmas(kind, LEMMAS)?)
    }

    /// The lemmas that the checks use, which need the reference alone.
    pub fn lemmas(kind: Kind, namespace: &str) -> Result<String> {
        let root = match kind {
            Kind::Drawn => "GenLean.Check.Claims",
            Kind::Parsed => "GenLean.Check.Parsed",
        };
        Ok(Self::reference(kind)?.next(root, Vec::new())?.replace(LEMMAS, namespace))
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

    /// For native code: what the model imports, and the planner's part.
    pub fn native(model: &Model) -> Result<Self> {
        let mut library = Self::new(model)?;
        let planner = library.next("GenLean.Serve.Plan", Vec::new())?;
        library.imported += &planner;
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
        let mut library = Self { imported: String::new(), held: HashSet::new() };
        let claims = match kind {
            Kind::Drawn => "GenLean.Reference.Claims",
            Kind::Parsed => "GenLean.Reference.Parsed",
        };
        library.next(claims, vec!["GenLean.Reference.Packing".to_owned()])?;
        Ok(library)
    }

    /// These modules and all that they import, but for the files of earlier texts.
    pub fn next(&mut self, root: &str, more: Vec<String>) -> Result<String> {
        Ok(model::join(&self.unheld(root, more)?).text)
    }

    fn unheld(&mut self, root: &str, mut more: Vec<String>) -> Result<Vec<Source>> {
        more.push(root.to_owned());
        let mut sources = library::sources(&more)?;
        sources.retain(|source| self.held.insert(source.path.clone()));
        Ok(sources)
    }
}
