//! Cuts a sealed file into the reference, the library, the model and the checks.
//!
//! Each is then compiled as a module of its own. So no comment, string or scope that one leaves
//! open can swallow the next, and nothing in the checks can change what the model is.

use std::collections::BTreeMap;

use anyhow::Result;

use super::{header, rejected};
use crate::archive::SEALED;
use crate::model::{self, Source, library};
use crate::seal::{LIBRARY_HEADING, MODEL_HEADING};

pub struct Sections<'a> {
    pub library: Section<'a>,
    pub model: Section<'a>,
    pub checks: Section<'a>,
}

pub struct Section<'a> {
    pub text: &'a str,
    /// The number of lines of the sealed file before it.
    pub offset: usize,
}

impl<'a> Sections<'a> {
    /// Requires that `sealed` opens with `reference`, and holds each of `sources` once.
    pub fn cut(sealed: &'a str, reference: &str, sources: &[Source]) -> Result<Self> {
        // The number of whole lines before a tail of the file.
        let offset = |tail: &str| sealed[..sealed.len() - tail.len()].matches('\n').count();
        let (_, body) = header::split(sealed);
        let opening = format!("{reference}{LIBRARY_HEADING}");
        let Some(from_library) = body.strip_prefix(&opening) else {
            let pairs = body.split('\n').zip(opening.split('\n'));
            let line = offset(body) + pairs.take_while(|(a, b)| a == b).count() + 1;
            return Err(rejected(format!(
                "{SEALED}:{line}: the claims or the recorded play differ from the reference, \
                 as rebuilt from runs/"
            )));
        };
        let Some((library, from_model)) = from_library.split_once(MODEL_HEADING) else {
            return Err(rejected(format!("{SEALED} has no section for the model")));
        };
        let mut waiting: BTreeMap<&str, &Source> =
            sources.iter().map(|file| (&*file.path, file)).collect();
        let checks = after_files(from_model, |path| Some(joined(waiting.remove(path)?)));
        // A file whose text differs is no longer waiting, but it is what comes next.
        let changed = next_file(checks).filter(|path| sources.iter().any(|s| s.path == *path));
        if let Some(path) = changed.or(waiting.into_keys().next()) {
            return Err(rejected(format!(
                "{SEALED}:{}: the model here is not the one in model/: \
                 the text of model/{path} is changed or missing",
                offset(checks) + 1
            )));
        }
        let section = |text: &'a str, tail: &str| Section {
            text,
            offset: offset(tail),
        };
        Ok(Self {
            library: section(library, from_library),
            model: section(&from_model[..from_model.len() - checks.len()], from_model),
            checks: section(checks, checks),
        })
    }

    /// The line of the sealed file from which its library is not made of this release's files.
    pub fn library_differs_at(&self) -> Option<usize> {
        let Section { text, offset } = self.library;
        let rest = after_files(text, |path| Some(joined(&library::source(path).ok()?)));
        let known = &text[..text.len() - rest.len()];
        (!rest.is_empty()).then(|| offset + known.matches('\n').count() + 1)
    }
}

/// Passes over files for as long as they have the text that `expected` gives for their path. They
/// may come in any order, since releases may sort them differently.
fn after_files(mut text: &str, mut expected: impl FnMut(&str) -> Option<String>) -> &str {
    while let Some(file) = next_file(text).and_then(&mut expected)
        && let Some(rest) = text.strip_prefix(&file)
    {
        text = rest;
    }
    text
}

fn next_file(text: &str) -> Option<&str> {
    text.lines().next()?.strip_prefix("section -- ")
}

/// The reference is joined in this way too, so it never changes for a released format.
fn joined(source: &Source) -> String {
    model::join([source]).text
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Later releases will see this library as a stranger's.
    #[test]
    fn the_library_has_no_construct_that_verify_refuses() {
        for (path, text) in library::files() {
            if path.starts_with("GenLean") {
                model::check_constructs(&path, text).unwrap();
            }
        }
    }
}
