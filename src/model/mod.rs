//! Loads a model folder, checks what can be checked without Lean, and joins its files.

pub mod builtin;
mod diagnose;
mod folder;
mod hints;
mod join;
pub(crate) mod lexer;
pub mod library;
mod link;
pub mod manifest;
mod order;
mod outline;
mod problem;
mod refuse;
mod source;
mod traps;
mod uses;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use tempfile::TempDir;

pub use diagnose::{diagnose, diagnose_at};
pub use folder::{belongs, is_litter, plain_text};
pub use join::{Joined, join};
use link::Library;
pub use manifest::Manifest;
pub use outline::Declaration;
use problem::Problem;
pub use source::{Layer, Source};
pub use traps::{why_panics, why_slow, why_stuck};

const MODEL_FILE: &str = "Model.lean";

#[derive(Clone, Debug)]
pub struct Model {
    pub name: String,
    pub folder: PathBuf,
    pub manifest: Manifest,
    /// Every file but the runs, an editor's project files and litter, by its `/` path.
    pub files: BTreeMap<String, Vec<u8>>,
    /// The core, then the rules, then the proofs, each in import order.
    pub sources: Vec<Source>,
    /// The files of `Solve/`, in import order. They are no part of the model's sealed text.
    pub help: Vec<Source>,
    model_name: String,
    /// Holds the files of a built-in model for as long as it is in use.
    unpacked: Option<Arc<TempDir>>,
}

impl Model {
    /// Opens a folder or, if there is no model at that path, the built-in model of that name.
    pub fn open(game: &str) -> Result<Self> {
        let path = Path::new(game);
        if let Some(files) = builtin::files(game).filter(|_| !path.join(manifest::FILE).exists()) {
            let unpacked = tempfile::Builder::new().prefix("gen-lean-").tempdir()?;
            builtin::unpack(files, unpacked.path())?;
            let model = Self::from_folder(unpacked.path(), game)?;
            return Ok(Self {
                unpacked: Some(Arc::new(unpacked)),
                ..model
            });
        }
        if !path.exists() {
            bail!(
                "`{game}` is neither a folder nor a built-in model; {}",
                builtin::suggestion(game)
            );
        }
        ensure!(
            path.is_dir(),
            "{game} is a file; give the folder that holds model.toml"
        );
        let absolute = fs_err::canonicalize(path)?;
        let name = absolute.file_name().unwrap_or_default().to_string_lossy();
        let model = Self::from_folder(path, &name)?;
        uses::check_rules_are_listed(&model)?;
        Ok(model)
    }

    pub fn from_folder(folder: &Path, name: &str) -> Result<Self> {
        Self::load(folder, name, Library::Ours)
    }

    /// The `model/` of an archive, which may import modules that only another release has.
    pub fn from_archive(folder: &Path, name: &str) -> Result<Self> {
        Self::load(folder, name, Library::Sealed)
    }

    fn load(folder: &Path, name: &str, library: Library) -> Result<Self> {
        for needed in [manifest::FILE, MODEL_FILE] {
            ensure!(
                folder.join(needed).is_file(),
                "{} has no {needed}; `gen-lean new` starts a model folder",
                folder.display()
            );
        }
        let files = folder::read(folder)?;
        let text = |path: &str| text_of(&files, path);
        let error =
            |path: &str, problem: Problem| problem.into_error(&shown(folder, path), &text(path));
        let manifest = Manifest::parse(&text(manifest::FILE))
            .map_err(|problem| error(manifest::FILE, problem))?;
        let parse = |path: &String| {
            let text = text(path);
            refuse::check(&text)
                .and_then(|()| Source::parse(path, &text))
                .map_err(|problem| error(path, problem))
        };
        let sources = files
            .keys()
            .filter(|path| path.ends_with(".lean"))
            .map(parse)
            .collect::<Result<_>>()?;
        let sources = order::by_imports(sources).map_err(|cycle| error(&cycle.0.path, cycle.1))?;
        let is_help = |source: &Source| source.path.starts_with("Solve/");
        let (help, sources) = sources.into_iter().partition(is_help);
        let mut model = Self {
            name: name.to_owned(),
            folder: folder.to_owned(),
            manifest,
            files,
            sources,
            help,
            model_name: String::new(),
            unpacked: None,
        };
        link::check_imports(&model, library)?;
        link::check_names(&model)?;
        model.model_name = link::find_model(&model)?;
        Ok(model)
    }

    /// The full Lean name of `Model.lean`'s `model`.
    pub fn model_name(&self) -> String {
        self.model_name.clone()
    }

    /// The modules of our library that the model imports, sorted.
    pub fn library_imports(&self) -> Vec<String> {
        let imports = self.sources.iter().flat_map(|source| &source.imports);
        let ours = imports.filter(|import| !self.files.contains_key(&import.path));
        Vec::from_iter(
            ours.map(|import| import.module.clone())
                .collect::<BTreeSet<_>>(),
        )
    }

    /// The named declarations, in the order of the joined text.
    pub fn declarations(&self) -> Vec<Declaration> {
        self.sources
            .iter()
            .flat_map(|source| source.declarations.clone())
            .collect()
    }

    /// Where the rule with this `name` field is defined, if its text spells the name out.
    pub fn rule(&self, name: &str) -> Option<&Declaration> {
        let mut all = self.sources.iter().flat_map(|source| &source.declarations);
        let quoted = format!("{name:?}");
        let defines = all
            .clone()
            .find(|found| found.rule_name.as_deref() == Some(name));
        defines.or_else(|| all.find(|found| found.code.contains(&quoted)))
    }

    /// The definition that one of `model`'s fields is set to, or else `model` itself.
    pub fn field(&self, field: &str) -> Option<&Declaration> {
        uses::field(self, field)
    }

    /// The tests that `step` has in common with the guards of these rules.
    pub fn shared_tests<'a>(&self, rules: impl Iterator<Item = &'a str>) -> Vec<&Declaration> {
        uses::shared_with_step(
            self,
            &Vec::from_iter(rules.filter_map(|name| self.rule(name))),
        )
    }

    pub fn source(&self, path: &str) -> Option<&Source> {
        self.every_source().find(|source| source.path == path)
    }

    fn every_source(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().chain(&self.help)
    }

    pub fn is_builtin(&self) -> bool {
        self.unpacked.is_some()
    }

    /// How a message names one of the model's files: as the user would type it.
    pub fn shown(&self, path: &str) -> String {
        shown(
            if self.is_builtin() {
                Path::new(&self.name)
            } else {
                &self.folder
            },
            path,
        )
    }

    fn text(&self, path: &str) -> Cow<'_, str> {
        text_of(&self.files, path)
    }

    fn error(&self, path: &str, problem: Problem) -> anyhow::Error {
        problem.into_error(&self.shown(path), &self.text(path))
    }
}

/// Refuses Lean text that has a construct which a model may not use.
pub fn check_constructs(path: &str, text: &str) -> Result<()> {
    refuse::check(text).map_err(|problem| problem.into_error(path, text))
}

fn text_of<'a>(files: &'a BTreeMap<String, Vec<u8>>, path: &str) -> Cow<'a, str> {
    String::from_utf8_lossy(files.get(path).map_or(&[], Vec::as_slice))
}

fn shown(folder: &Path, path: &str) -> String {
    let whole = folder.join(path);
    whole
        .strip_prefix(".")
        .unwrap_or(&whole)
        .display()
        .to_string()
}

#[cfg(test)]
mod tests;
