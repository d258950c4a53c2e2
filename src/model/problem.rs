//! Shows a place in an author's file the way rustc does.

use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::base::Stop;

/// Something wrong in one file.
#[derive(Debug)]
pub struct Problem {
    pub span: Range<usize>,
    pub title: String,
    pub note: Option<String>,
    pub help: Option<String>,
    /// Whether it makes a proof worthless, as `sorry` does, and is not just bad input.
    pub rejects: bool,
}

impl Problem {
    pub fn new(span: Range<usize>, title: impl Into<String>) -> Self {
        Self { span, title: title.into(), note: None, help: None, rejects: false }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub fn render(&self, path: &str, text: &str) -> String {
        let span =
            text.floor_char_boundary(self.span.start)..text.ceil_char_boundary(self.span.end);
        let pasted = text[span.start..].chars().next().and_then(pasted);
        let snippet =
            Snippet::source(text).path(path).annotation(AnnotationKind::Primary.span(span));
        let group = Level::ERROR
            .primary_title(&self.title)
            .element(snippet)
            .elements(self.note.iter().map(|note| Level::NOTE.message(note)))
            .elements(pasted.map(|note| Level::NOTE.message(note)))
            .elements(self.help.iter().map(|help| Level::HELP.message(help)));
        Renderer::plain().render(&[group])
    }

    pub fn into_error(self, path: &str, text: &str) -> Stop {
        let message = self.render(path, text);
        match self.rejects {
            true => Stop::Rejected(message),
            false => Stop::Invalid(message),
        }
    }
}

/// Names a character that comes with pasted text, and that looks like another or like nothing.
fn pasted(c: char) -> Option<String> {
    let (what, mend) = match c {
        '“' | '”' | '‘' | '’' => ("a curly quote", "type a straight one"),
        '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' | '\0' => ("invisible", "delete it"),
        _ if c.is_whitespace() && !c.is_ascii() => ("not an ordinary space", "type one"),
        _ => return None,
    };
    Some(format!("this character, U+{:04X}, is {what}; {mend}", u32::from(c)))
}

/// The bytes of a line, counted from 1, without its ending. Past the end it is the last line.
pub fn line_span(text: &str, line: usize) -> Range<usize> {
    let mut span = 0..0;
    let mut start = 0;
    for content in text.split_inclusive('\n').take(line.max(1)) {
        span = start..start + content.trim_end().len();
        start += content.len();
    }
    span
}

/// The candidate that `name` is most likely a slip for.
pub fn closest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.to_lowercase();
    candidates
        .into_iter()
        .map(|other| (strsim::damerau_levenshtein(&name, &other.to_lowercase()), other))
        .filter(|&(distance, _)| distance <= 2)
        .min()
        .map(|(_, other)| other)
}
