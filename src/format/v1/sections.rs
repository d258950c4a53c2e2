//! Cuts a sealed file into the reference, the library, the model and the checks.
//!
//! Each is then compiled as a module of its own. So no comment, string or scope that one leaves
//! open can swallow the next, and nothing in the checks can change what the model is.

use std::collections::{BTreeMap, BTreeSet};

use super::{header, join};
use crate::base::{Result, reject};
use crate::format::{Files, SEALED, files_in};
use crate::lean::Budget;

pub const LIBRARY_HEADING: &str = "\n/-! # The library -/\n";
pub const MODEL_HEADING: &str = "\n/-! # The model -/\n";

pub struct Sections {
    pub library: Section,
    /// Each Lean file of `model/` but those in `Solve/`, with its path there.
    pub model: Vec<(String, Section)>,
    pub checks: Section,
}

#[derive(Clone)]
pub struct Section {
    pub text: String,
    /// The number of lines of the sealed file before it.
    pub offset: usize,
}

impl Sections {
    /// Requires that `sealed` opens with `reference`, and holds each file of the model once. Releases
    /// may sort them differently, but a file follows its imports, and `Proof/` follows `Model.lean`.
    pub(super) fn cut(
        sealed: &str,
        reference: &str,
        files: &Files,
        budget: &Budget,
    ) -> Result<Self> {
        let (header, body) = header::split(sealed);
        let opening = format!("{reference}{LIBRARY_HEADING}");
        let Some(from_library) = body.strip_prefix(&opening) else {
            let pairs = body.split('\n').zip(opening.split('\n'));
            let line = lines(header) + pairs.take_while(|(a, b)| a == b).count() + 1;
            let what = "the claims or the recorded play";
            reject!("{SEALED}:{line}: {what} differ from the reference, as rebuilt from runs/");
        };
        let Some((library, mut rest)) = from_library.split_once(MODEL_HEADING) else {
            reject!("{SEALED} has no section for the model");
        };
        let section = |text: &str, offset| Section { text: text.to_owned(), offset };
        let library = section(library, lines(header) + lines(&opening));
        let mut offset = library.offset + lines(&library.text) + lines(MODEL_HEADING);

        let paths = files_in(files, "model/").map(|(path, _)| &path["model/".len()..]);
        let mut waiting = BTreeSet::from_iter(paths.filter(|path| path.ends_with(".lean")));
        // `A/B.lean` and `A.B.lean` are both the module `A.B`, so an import waits for all such files.
        let (mut to_come, mut model) = (BTreeMap::<_, usize>::new(), Vec::new());
        waiting.iter().for_each(|path| *to_come.entry(path.replace('/', ".")).or_default() += 1);
        waiting.retain(|path| !path.starts_with("Solve/"));
        while let Some(&first) = waiting.first() {
            let path = join::next_path(rest).filter(|path| waiting.contains(path)).unwrap_or(first);
            let text = super::text(files, &format!("model/{path}"))?;
            budget.afford(3 * text.len() as u64)?;
            let Some(after) = join::after_file(rest, path, text) else {
                let why = format!("the text of model/{path} is changed or missing");
                reject!("{SEALED}:{}: the model here is not the one in model/: {why}", offset + 1);
            };
            for (_, module) in join::imports(text) {
                let left = to_come.get(&(module.replace(['«', '»'], "") + ".lean"));
                if left.map_or(module.split('.').next() != Some("GenLean"), |&left| left > 0) {
                    reject!("model/{path} imports an unknown module, or a later one: `{module}`");
                }
            }
            let is_early = path.starts_with("Proof/") && waiting.contains("Model.lean");
            if is_early || path.split('/').any(|name| name.starts_with('.')) {
                reject!("model/{path} is hidden, or is a proof that stands before the model");
            }
            to_come.entry(path.replace('/', ".")).and_modify(|left| *left -= 1);
            let whole = &rest[..rest.len() - after.len()];
            model.push((path.to_owned(), section(whole, offset)));
            waiting.remove(path);
            (rest, offset) = (after, offset + lines(whole));
        }
        Ok(Self { library, model, checks: section(rest, offset) })
    }
}

fn lines(text: &str) -> usize {
    text.matches('\n').count()
}
