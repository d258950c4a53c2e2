//! Drops from our library what a model cannot use, since every check of a sealed file elaborates it.
//!
//! It goes by names, and so keeps too much: without types, `w.move` could be any `move`. Whole
//! paragraphs go, which is how the judge still knows the rest for ours.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use crate::format::Kind;
use crate::format::v1::reference;
use crate::model::{Source, lexer};
use crate::verify::modules::declares;

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"[\p{L}_][\w'!?]*").expect("it is valid"));
/// The words of a proof that may use a lemma without its name.
static AUTOMATION: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^(d?simp|grind|lia$|termination_by|decreasing_|(exact|apply|rw|try)\?)")
        .expect("it is valid")
});

/// How Lean finds a paragraph's declaration.
#[derive(Clone, Copy, PartialEq)]
enum Found {
    /// It declares nothing, and stays if anything in its file does.
    Frame,
    ByName,
    /// An instance, or what is run in place of a definition.
    Unasked,
    ByAutomation,
}

struct Paragraph<'a> {
    file: usize,
    text: &'a str,
    found: Found,
    /// The components of each name that it declares.
    names: Vec<Vec<&'a str>>,
    is_theorem: bool,
    words: Vec<&'a str>,
    /// How many of those come before its body.
    head: usize,
    is_kept: bool,
}

/// What is left of `library` for a text that comes after it.
pub fn shaken(library: &[Source], kind: Kind, user: &str) -> Vec<Source> {
    let files = library.iter().enumerate();
    let mut all = Vec::from_iter(files.flat_map(|(file, source)| paragraphs(file, source)));
    // The reference's types are namespaces that need no mention: `mask.move` is `Mask.move`.
    let given = words(reference::claims(kind)).filter(|word| word.starts_with(char::is_uppercase));
    let given = HashSet::from_iter(given);
    let mut mentioned = given.clone();
    mentioned.extend(words(user));
    loop {
        let mut next = needed(&all, &mentioned);
        if next.is_empty() {
            next.extend(for_a_namespace(&all, &mentioned, &given));
        }
        if next.is_empty() {
            break;
        }
        for at in next {
            all[at].is_kept = true;
            mentioned.extend(all[at].names.iter().flatten().chain(&all[at].words));
        }
    }
    let kept = all.chunk_by(|a, b| a.file == b.file).filter_map(|file| {
        let mut source = library[file[0].file].clone();
        source.text = String::from_iter(file.iter().filter(|it| it.is_kept).map(|it| it.text));
        (!source.text.is_empty()).then_some(source)
    });
    kept.collect()
}

/// The paragraphs that are not yet kept, and must be.
fn needed(all: &[Paragraph], mentioned: &HashSet<&str>) -> Vec<usize> {
    let defined = |only_kept: bool| {
        let paragraphs = all.iter().filter(|it| !it.is_theorem && (it.is_kept || !only_kept));
        HashSet::<&&str>::from_iter(paragraphs.flat_map(|it| &it.names).flat_map(|it| it.last()))
    };
    let (ours, kept) = (defined(false), defined(true));
    let files = HashSet::<usize>::from_iter(all.iter().filter(|it| it.is_kept).map(|it| it.file));
    let automates = mentioned.iter().any(|word| AUTOMATION.is_match(word));
    let is_needed = |it: &Paragraph| {
        let is_own = |word: &&str| it.names.iter().any(|name| name.last() == Some(word));
        let about = it.words[..it.head].iter().filter(|word| ours.contains(word) && !is_own(word));
        let applies = about.clone().next().is_none() || about.clone().any(|it| kept.contains(it));
        it.names.iter().any(|name| name.iter().all(|part| mentioned.contains(part)))
            || match it.found {
                Found::Frame => files.contains(&it.file),
                Found::ByName => false,
                Found::Unasked => applies,
                Found::ByAutomation => applies && automates,
            }
    };
    (0..all.len()).filter(|&at| !all[at].is_kept && is_needed(&all[at])).collect()
}

/// `open Kit` fails unless something is left in that namespace.
fn for_a_namespace(
    all: &[Paragraph],
    mentioned: &HashSet<&str>,
    given: &HashSet<&str>,
) -> Option<usize> {
    let kept = Vec::from_iter(all.iter().filter(|it| it.is_kept).flat_map(|it| &it.names));
    let is_missing = |space: &[&str]| {
        space.iter().all(|part| mentioned.contains(part))
            && space.iter().any(|part| !given.contains(part))
            && !kept.iter().any(|name| name.starts_with(space))
    };
    let fills = |name: &Vec<&str>| (1..name.len()).any(|length| is_missing(&name[..length]));
    let candidates = (0..all.len()).filter(|&at| all[at].names.iter().any(fills));
    candidates.min_by_key(|&at| (all[at].is_theorem, all[at].words.len()))
}

fn paragraphs(file: usize, source: &Source) -> impl Iterator<Item = Paragraph<'_>> {
    let code = lexer::tokens(&source.text).unwrap_or_default();
    let mut end = 0;
    source.text.split_inclusive("\n\n").map(move |text| {
        let span = end..end + text.len();
        end = span.end;
        let own = source.declarations.iter().filter(|it| span.contains(&it.name_span.start));
        let is_own = |token: &&lexer::Token| token.is_code() && span.contains(&token.start);
        let tokens = Vec::from_iter(code.iter().filter(is_own).map(|token| token.text));
        let marks = match tokens[..] {
            ["@", "[", ..] => tokens.iter().position(|&token| token == "]").unwrap_or(0),
            _ => 0,
        };
        let is_theorem = tokens.contains(&"theorem");
        let found = match () {
            () if !declares(text) => Found::Frame,
            () if tokens.contains(&"instance") || tokens.contains(&"csimp") => Found::Unasked,
            () if is_theorem && marks > 0 => Found::ByAutomation,
            () => Found::ByName,
        };
        let skipped = if text.starts_with("import ") { tokens.len() } else { marks };
        let words = Vec::from_iter(tokens[skipped..].iter().flat_map(|it| words_of(it)));
        let head = tokens[skipped..].iter().take_while(|it| !matches!(**it, ":=" | "where"));
        Paragraph {
            names: own.map(|found| found.name.split('.').collect()).collect(),
            head: head.flat_map(|it| words_of(it)).count(),
            is_kept: false,
            file,
            text,
            found,
            is_theorem,
            words,
        }
    })
}

/// The components of all names in some code.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let code = lexer::tokens(text).unwrap_or_default().into_iter().filter(lexer::Token::is_code);
    code.flat_map(|token| words_of(token.text))
}

fn words_of(token: &str) -> impl Iterator<Item = &str> {
    WORD.find_iter(token).map(|word| word.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::library;

    fn library(root: &str) -> Vec<Source> {
        let sources = library::sources(&[root.to_owned()]).unwrap().into_iter();
        sources.filter(|source| !source.path.contains("Reference")).collect()
    }

    #[test]
    fn a_name_keeps_what_it_needs_and_no_more() {
        let kept = shaken(&library("GenLean"), Kind::Drawn, "def m := Mask.ofRows 1 [1] -- scale");
        let text = String::from_iter(kept.iter().map(|source| &*source.text));
        for needed in ["def ofRows", "def flipX", "def swapBlocks", "theorem fold_eq_runFold"] {
            assert!(text.contains(needed), "{needed}");
        }
        for unused in ["def scale", "def flipY", "theorem all_eq", "Regions"] {
            assert!(!text.contains(unused), "{unused}");
        }
    }

    /// The judge takes a library for ours even without such paragraphs. To leave one out must not
    /// change what the others mean, as that of an `open` or a `variable` could.
    #[test]
    fn a_paragraph_that_can_go_holds_only_declarations() {
        let scoping =
            r"(?m)^(open|variable|namespace|section|end|set_option|attribute|export|universe)\b";
        let scoping = Regex::new(scoping).unwrap();
        for (path, text) in library::files_for_authors() {
            for paragraph in text.split_inclusive("\n\n").filter(|it| declares(it)) {
                assert!(!scoping.is_match(paragraph), "{path}: {paragraph}");
            }
        }
        assert!(!declares("open Fast\n\n") && !declares("end GenLean\n\n"));
    }
}
