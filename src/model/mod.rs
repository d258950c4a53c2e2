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
pub mod signed;
mod solving;
mod source;
mod traps;
mod uses;

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use diagnose::{diagnose, diagnose_at};
pub use folder::{archive_downloads, belongs, is_litter, name_in, plain_text};
pub use join::{Joined, join};
pub use manifest::Manifest;
pub use outline::Declaration;
use problem::Problem;
pub use problem::closest;

use crate::base::{Result, Stop, bail, ensure};
use crate::format::{self, Files};
use crate::lean::Scratch;
pub use solving::HINTS_MODULE;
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
    unpacked: Option<Arc<Scratch>>,
}

impl Model {
    /// Opens a folder or, if there is no model at that path, the built-in model of that name.
    pub fn open(game: &str) -> Result<Self> {
        let path = Path::new(game);
        if builtin::files(game).is_some() && !path.join(manifest::FILE).exists() {
            return Self::builtin(game);
        }
        if !path.exists() {
            bail!(
                "`{game}` is neither a folder nor a built-in model; {}",
                builtin::suggestion(game)
            );
        }
        ensure!(path.is_dir(), "{game} is a file; give the folder that holds model.toml");
        let absolute = fs_err::canonicalize(path)?;
        let name = absolute.file_name().unwrap_or_default().to_string_lossy();
        let model = Self::from_folder(path, &name)?;
        uses::check_rules_are_listed(&model)?;
        Ok(model)
    }

    pub fn builtin(name: &str) -> Result<Self> {
        let Some(files) = builtin::files(name) else { bail!("`{name}` is not a built-in model") };
        let unpacked = Scratch::new()?;
        builtin::unpack(files, unpacked.path())?;
        let model = Self::from_folder(unpacked.path(), name)?;
        Ok(Self { unpacked: Some(Arc::new(unpacked)), ..model })
    }

    pub fn from_folder(folder: &Path, name: &str) -> Result<Self> {
        for needed in [manifest::FILE, MODEL_FILE] {
            ensure!(
                folder.join(needed).is_file(),
                "{} has no {needed}; `gen-lean new` starts a model folder",
                folder.display()
            );
        }
        let files = folder::read(folder)?;
        let text = text_of(&files, manifest::FILE);
        let manifest = Manifest::parse(&text)
            .map_err(|problem| problem.into_error(&shown(folder, manifest::FILE), &text))?;
        let mut model = Self {
            name: name.to_owned(),
            folder: folder.to_owned(),
            manifest,
            files,
            sources: Vec::new(),
            help: Vec::new(),
            model_name: String::new(),
            unpacked: None,
        };
        model.read_sources()?;
        model.spell_as_imported()?;
        link::check_imports(&model)?;
        link::check_names(&model)?;
        model.model_name = link::find_model(&model)?;
        Ok(model)
    }

    /// The `model/` of an archive that has passed. Its text serves only to cite rules and files, so
    /// where our lexer cannot read it, nothing is cited.
    pub fn of_archive(files: &Files, manifest: &format::v1::Manifest, model_name: &str) -> Self {
        let own = format::files_in(files, "model/");
        let own = own.map(|(path, bytes)| (path["model/".len()..].to_owned(), bytes.clone()));
        let mut model = Self {
            name: manifest.game.clone(),
            folder: "model".into(),
            manifest: Manifest::of_archive(manifest, &text_of(files, "model/model.toml")),
            files: own.collect(),
            sources: Vec::new(),
            help: Vec::new(),
            model_name: model_name.to_owned(),
            unpacked: None,
        };
        if folder::is_within_limits(&model.files) {
            let _ = model.read_sources();
        }
        model
    }

    fn read_sources(&mut self) -> Result<()> {
        let parse = |path: &String| {
            let text = self.text(path);
            refuse::check(&text)
                .and_then(|()| Source::parse(path, &text))
                .map_err(|problem| self.error(path, problem))
        };
        let paths = self.files.keys().filter(|path| path.ends_with(".lean"));
        let sources = order::by_imports(paths.map(parse).collect::<Result<_>>()?)
            .map_err(|cycle| self.error(&cycle.0.path, cycle.1))?;
        let is_help = |source: &Source| source.path.starts_with("Solve/");
        (self.help, self.sources) = sources.into_iter().partition(is_help);
        Ok(())
    }

    /// macOS can encode the accents in a file's name otherwise than the text that imports it.
    fn spell_as_imported(&mut self) -> Result<()> {
        let imports = self.every_source().flat_map(|source| &source.imports);
        let imported = BTreeSet::from_iter(imports.map(|import| import.path.clone()));
        crate::verify::unpack::journey::respell(&mut self.files, &imported);
        if self.every_source().any(|source| !self.files.contains_key(&source.path)) {
            self.read_sources()?;
        }
        Ok(())
    }

    /// Whether any of its Lean files has this text, in code or not.
    pub fn mentions(&self, text: &str) -> bool {
        let mut lean = self.files.iter().filter(|(path, _)| path.ends_with(".lean"));
        lean.any(|(_, bytes)| memchr::memmem::find(bytes, text.as_bytes()).is_some())
    }

    /// The full Lean name of `Model.lean`'s `model`.
    pub fn model_name(&self) -> String {
        self.model_name.clone()
    }

    /// The modules of our library that the model imports, sorted.
    pub fn library_imports(&self) -> Vec<String> {
        let imports = self.sources.iter().flat_map(|source| &source.imports);
        let ours = imports.filter(|import| !self.files.contains_key(&import.path));
        Vec::from_iter(ours.map(|import| import.module.clone()).collect::<BTreeSet<_>>())
    }

    /// The named declarations, in the order of the joined text.
    pub fn declarations(&self) -> Vec<Declaration> {
        self.sources.iter().flat_map(|source| source.declarations.clone()).collect()
    }

    /// The declaration with this full name, however either is quoted.
    pub fn declaration(&self, name: &str) -> Option<&Declaration> {
        let bare = |name: &str| name.replace(['«', '»'], "");
        let (name, mut all) =
            (bare(name), self.every_source().flat_map(|source| &source.declarations));
        all.find(|found| bare(&found.name) == name)
    }

    /// Where the rule with this `name` field is defined, if its text spells the name out.
    pub fn rule(&self, name: &str) -> Option<&Declaration> {
        let mut all = self.sources.iter().flat_map(|source| &source.declarations);
        let quoted = format!("{name:?}");
        let defines = all.clone().find(|found| found.rule_name.as_deref() == Some(name));
        defines.or_else(|| all.find(|found| found.code.contains(&quoted)))
    }

    /// The definition that one of `model`'s fields is set to, or else `model` itself.
    pub fn field(&self, field: &str) -> Option<&Declaration> {
        uses::field(self, field)
    }

    /// The tests that `step` has in common with the guards of these rules.
    pub fn shared_tests<'a>(&self, rules: impl Iterator<Item = &'a str>) -> Vec<&Declaration> {
        uses::shared_with_step(self, &Vec::from_iter(rules.filter_map(|name| self.rule(name))))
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
        shown(if self.is_builtin() { Path::new(&self.name) } else { &self.folder }, path)
    }

    fn text(&self, path: &str) -> Cow<'_, str> {
        text_of(&self.files, path)
    }

    fn error(&self, path: &str, problem: Problem) -> Stop {
        problem.into_error(&self.shown(path), &self.text(path))
    }
}

fn text_of<'a>(files: &'a BTreeMap<String, Vec<u8>>, path: &str) -> Cow<'a, str> {
    String::from_utf8_lossy(files.get(path).map_or(&[], Vec::as_slice))
}

fn shown(folder: &Path, path: &str) -> String {
    let whole = folder.join(path);
    whole.strip_prefix(".").unwrap_or(&whole).display().to_string()
}

#[cfg(test)]
mod tests;
