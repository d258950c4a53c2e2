//! Writes `Game.lean`. The same inputs give the same bytes, and the seal is their SHA-256.

mod checks;
mod readings;
mod reference;
pub mod syntax;

use anyhow::Result;
pub use checks::{Kind, checks, guard_hits};
pub use readings::{Purpose, readings};
pub use reference::{FORMAT, OPTIONS, Reference, header};

use crate::digest::sha256;
use crate::model::{self, Model, library};
use crate::plan::Plan;

/// `verify` cuts a sealed file at these, so they are part of the format.
pub const LIBRARY_HEADING: &str = "\n/-! # The library -/\n";
pub const MODEL_HEADING: &str = "\n/-! # The model -/\n";

/// The parts of our library that come with a model, each without what an earlier one holds.
pub struct Library {
    /// What the model imports.
    pub imported: String,
    /// The lemmas that the checks use.
    pub lemmas: String,
    /// The replayer, which is not sealed.
    pub replayer: String,
}

impl Library {
    pub fn new(model: &Model) -> Result<Self> {
        let mut seen = std::collections::HashSet::new();
        let mut next = |roots: &[String]| -> Result<String> {
            let sources = library::sources(roots)?;
            let new = sources
                .iter()
                .filter(|source| seen.insert(source.path.clone()));
            Ok(model::join(new).text)
        };
        let parsed = model.manifest.parser.is_some();
        let (lemmas, replayer) = match parsed {
            true => ("GenLean.Check.Parsed", "GenLean.Replay.Parsed"),
            false => ("GenLean.Check.Claims", "GenLean.Replay.Pixels"),
        };
        next(&reference::contract_modules(parsed))?;
        Ok(Self {
            imported: next(&[vec!["GenLean".to_owned()], model.library_imports()].concat())?,
            lemmas: next(&[lemmas.to_owned()])?,
            replayer: next(&[replayer.to_owned()])?,
        })
    }
}

/// What `--shortest` adds: more of our library, and proofs that come after all else.
#[derive(Default)]
pub struct Appendix {
    pub lemmas: String,
    pub text: String,
}

pub struct Sealed {
    pub text: String,
    pub sha256: String,
    /// The number of lines before the model's text.
    pub model_offset: usize,
}

impl Sealed {
    pub fn new(
        model: &Model,
        plan: &Plan,
        reference: &Reference,
        library: &Library,
        checks: &str,
        appendix: &Appendix,
    ) -> Result<Self> {
        let mut text = header(&model.manifest.game, &model.files, plan)? + &reference.text();
        text += &format!("{LIBRARY_HEADING}{}{}", library.imported, library.lemmas);
        text += &appendix.lemmas;
        text += MODEL_HEADING;
        let model_offset = text.lines().count();
        text += &model::join(&model.sources).text;
        text += checks;
        text += &appendix.text;
        Ok(Self {
            sha256: sha256(text.as_bytes()),
            text,
            model_offset,
        })
    }
}
