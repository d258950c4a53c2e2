//! The model as it is read on the page: a card for each object type and rule, and then its files.

use super::Build;
use super::marked::Marked;
use crate::model::{Declaration, Layer, Model, plain_text};

/// Longer code is mostly data, and gets only its link.
const MOST_CODE_BYTES: usize = 12_000;
/// Of whole files together. Marked up, code takes about twice its size.
const MOST_FILE_BYTES: usize = 150_000;

pub struct Cards {
    pub types: Vec<Card>,
    /// In the order of the model's `rules`, each with its hits.
    pub rules: Vec<(Card, usize)>,
    pub python: Vec<Card>,
    /// For a model with its own parser, what a reading holds.
    pub reading: Option<Marked>,
    pub files: Vec<File>,
}

pub struct Card {
    pub title: String,
    pub sentences: Vec<Marked>,
    pub code: Option<Marked>,
    /// Under the archive's `model/`.
    pub path: String,
}

pub struct File {
    pub path: String,
    /// Why Lean has not seen this code, even in a proved archive.
    pub caution: Option<&'static str>,
    pub code: Option<Marked>,
}

impl Cards {
    pub fn new(build: &Build) -> Self {
        let model = build.model;
        let sources = model.sources.iter();
        let types = sources
            .filter(|source| source.layer != Layer::Proofs)
            .flat_map(|source| &source.declarations)
            .filter(|found| is_type(found));
        let rules = build.figures.rules.iter();
        let python = model.files.keys();
        Self {
            types: types.map(|found| Card::of(&found.name, found)).collect(),
            rules: Vec::from_iter(rules.map(|rule| (Card::rule(model, &rule.name), rule.hits))),
            python: Vec::from_iter(python.filter_map(|path| Card::python(model, path))),
            reading: build.report.about.reading_type.as_deref().map(Marked::lean),
            files: files(build),
        }
    }
}

impl Card {
    fn of(title: &str, found: &Declaration) -> Self {
        Self {
            title: title.to_owned(),
            sentences: Marked::paragraphs(found.doc.as_deref().unwrap_or_default()),
            code: (found.code.len() <= MOST_CODE_BYTES).then(|| Marked::lean(&found.code)),
            path: found.path.clone(),
        }
    }

    /// A rule whose name is computed cannot be found in the text.
    fn rule(model: &Model, name: &str) -> Self {
        let unplaced = || Self {
            title: name.to_owned(),
            sentences: Vec::new(),
            code: None,
            path: "Model.lean".to_owned(),
        };
        (model.rule(name)).map_or_else(unplaced, |found| Self::of(name, found))
    }

    fn python(model: &Model, path: &str) -> Option<Self> {
        let name = path.strip_prefix("Rule/")?.strip_suffix(".py")?;
        if path.ends_with("/__init__.py") {
            return None;
        }
        let text = text(model, path);
        let (code, doc) = Marked::python(&text);
        Some(Self {
            title: name.to_owned(),
            sentences: Marked::paragraphs(doc.unwrap_or_default()),
            code: (text.len() <= MOST_CODE_BYTES).then_some(code),
            path: path.to_owned(),
        })
    }
}

/// Lean's convention is that types, unlike values, have capitals.
fn is_type(found: &Declaration) -> bool {
    let name = found.short_name();
    match found.keyword.as_str() {
        "structure" | "inductive" => true,
        "abbrev" => name.starts_with(char::is_uppercase),
        _ => false,
    }
}

fn files(build: &Build) -> Vec<File> {
    let model = build.model;
    let solved = build.proved.is_some_and(|proved| !proved.shortest.is_empty());
    let mut room = MOST_FILE_BYTES;
    let file = |(path, bytes): (&String, &Vec<u8>)| {
        let is_python = path.ends_with(".py");
        let is_code = is_python || path.ends_with(".lean");
        let code = (is_code && bytes.len() <= room.min(MOST_CODE_BYTES)).then(|| {
            room -= bytes.len();
            let text = text(model, path);
            if is_python { Marked::python(&text).0 } else { Marked::lean(&text) }
        });
        let caution = if is_python {
            Some("Python: not checked by Lean")
        } else {
            (is_code && !solved && path.starts_with("Solve/")).then_some("not used by this proof")
        };
        File { path: path.clone(), caution, code }
    };
    model.files.iter().map(file).collect()
}

fn text(model: &Model, path: &str) -> String {
    plain_text(&String::from_utf8_lossy(&model.files[path]))
}
