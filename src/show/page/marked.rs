//! Authors' text, cut into pieces that the template escapes one by one.

use std::sync::LazyLock;

use askama::Template;
use askama::filters::HtmlSafe;
use regex::Regex;

use crate::model::lexer::{self, Kind};

const LEAN_KEYWORDS: &str = "abbrev at by class decreasing_by def deriving do else end example \
    export extends for fun have if import in include inductive instance let match matches mut \
    mutual namespace noncomputable open opaque partial private protected return section show \
    structure termination_by then theorem universe unless variable where with λ ∀ ∃";
const PYTHON_KEYWORDS: &str = "and as assert async await break class continue def del elif else \
    except finally for from global if import in is lambda nonlocal not or pass raise return try \
    while with yield";

static PYTHON_TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let long = r#"(?s:"""(?:\\.|.)*?"""|'''(?:\\.|.)*?''')"#;
    let short = r#""(?:\\(?s:.)|[^"\\\n])*"|'(?:\\(?s:.)|[^'\\\n])*'"#;
    let pattern = format!(
        r"(?<comment>#.*)|(?<long>[rR]?{long})|(?<short>{short})|[0-9A-Z_a-z[^\x00-\x7f]]+"
    );
    Regex::new(&pattern).expect("the pattern is valid")
});

#[derive(Default, Template)]
#[template(path = "page/marked.html")]
pub struct Marked {
    pieces: Vec<(Mark, String)>,
}

impl HtmlSafe for Marked {}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mark {
    Plain,
    /// Code within a sentence.
    Code,
    Keyword,
    Type,
    Literal,
}

impl Marked {
    /// A sentence, with `code` between backticks.
    pub fn prose(text: &str) -> Self {
        let mut marked = Self::default();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`')
        {
            marked.push(Mark::Plain, before);
            marked.push(Mark::Code, code);
            rest = after;
        }
        marked.push(Mark::Plain, rest);
        marked
    }

    pub fn paragraphs(text: &str) -> Vec<Self> {
        let paragraphs = text.split("\n\n").map(str::trim);
        let written = paragraphs.filter(|paragraph| !paragraph.is_empty());
        written.map(Self::prose).collect()
    }

    /// Lean code, without its comments.
    pub fn lean(code: &str) -> Self {
        let tokens = lexer::tokens(code).unwrap_or_default();
        let tokens = tokens.iter().map(|token| {
            let mark = match token.kind {
                Kind::Comment | Kind::Docstring => None,
                Kind::Text => Some(Mark::Literal),
                Kind::Word | Kind::Other => Some(mark_of(token.text, LEAN_KEYWORDS)),
            };
            (token.span(), mark)
        });
        Self::code(code, tokens)
    }

    /// Python code without its comments and docstrings, and the first docstring.
    pub fn python(code: &str) -> (Self, Option<&str>) {
        let mut doc = None;
        let (mut depth, mut end) = (0_usize, 0);
        let tokens = PYTHON_TOKEN.captures_iter(code).map(|found| {
            let token = found.get_match();
            let gap = &code[end..token.start()];
            depth += gap.matches(['(', '[', '{']).count();
            depth = depth.saturating_sub(gap.matches([')', ']', '}']).count());
            let opens_line = end == 0 || gap.contains('\n');
            end = token.end();
            let last_line = gap.rsplit('\n').next().unwrap_or_default();
            let alone = depth == 0 && opens_line && last_line.trim().is_empty();
            let mark = if found.name("comment").is_some() {
                None
            } else if found.name("long").is_some() && alone {
                let quoted = token.as_str().trim_start_matches(['r', 'R']);
                doc.get_or_insert(quoted[3..quoted.len() - 3].trim());
                None
            } else if found.name("long").or(found.name("short")).is_some() {
                Some(Mark::Literal)
            } else {
                Some(mark_of(token.as_str(), PYTHON_KEYWORDS))
            };
            (token.range(), mark)
        });
        (Self::code(code, tokens), doc)
    }

    /// Tokens with no mark are left out, and so are the lines that they alone fill.
    fn code(
        code: &str,
        tokens: impl Iterator<Item = (std::ops::Range<usize>, Option<Mark>)>,
    ) -> Self {
        let mut marked = Self::default();
        let mut gap = String::new();
        let mut end = 0;
        for (span, mark) in tokens {
            let mut before = &code[end..span.start];
            end = span.end;
            if gap.ends_with('\n') {
                before = before.strip_prefix('\n').unwrap_or(before);
            }
            gap += before;
            let Some(mark) = mark else {
                gap.truncate(gap.trim_end_matches([' ', '\t']).len());
                continue;
            };
            while gap.contains("\n\n\n") {
                gap = gap.replace("\n\n\n", "\n\n");
            }
            let first = marked.pieces.is_empty();
            marked.push(Mark::Plain, if first { gap.trim_start() } else { &gap });
            marked.push(mark, &code[span]);
            gap.clear();
        }
        marked.push(Mark::Plain, (gap + &code[end..]).trim_end());
        marked
    }

    fn push(&mut self, mark: Mark, text: &str) {
        match self.pieces.last_mut() {
            _ if text.is_empty() => {}
            Some((last, earlier)) if *last == mark => *earlier += text,
            _ => self.pieces.push((mark, text.to_owned())),
        }
    }
}

fn mark_of(token: &str, keywords: &str) -> Mark {
    let last = token.rsplit('.').next().unwrap_or(token);
    if keywords.split(' ').any(|keyword| keyword == token) {
        Mark::Keyword
    } else if token.starts_with(|c: char| c.is_ascii_digit())
        || matches!(token, "true" | "false" | "True" | "False" | "None")
    {
        Mark::Literal
    } else if last.starts_with(char::is_uppercase) {
        Mark::Type
    } else {
        Mark::Plain
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text(marked: &Marked) -> String {
        marked.pieces.iter().map(|(_, text)| &**text).collect()
    }

    #[test]
    fn lean_loses_its_comments_and_keeps_its_strings() {
        let code = "/-! Top. -/\n\nstructure A where\n  /-- Doc. -/\n  x : Nat -- why\n\n\
                    /-- More. -/\ndef b /- c -/ := \"-- <i>\"\n";
        let marked = Marked::lean(code);
        assert_eq!(text(&marked), "structure A where\n  x : Nat\n\ndef b := \"-- <i>\"");
        let html = marked.to_string();
        assert!(html.starts_with("<b>structure</b> <var>A</var>"), "{html}");
        assert!(!html.contains("<i>"), "{html}");
    }

    #[test]
    fn python_loses_its_docstrings_and_keeps_other_strings() {
        let code = "# Top.\n\"\"\"What it's for.\"\"\"\n\ndef f(a):\n    '''Doc.'''\n    \
                    return g(\n        '''kept''', \"# too\")  # gone\n";
        let (marked, doc) = Marked::python(code);
        assert_eq!(doc, Some("What it's for."));
        assert_eq!(text(&marked), "def f(a):\n    return g(\n        '''kept''', \"# too\")");
    }

    #[test]
    fn a_lone_backtick_stays() {
        let html = Marked::prose("`a` and ` b").to_string();
        assert_eq!(html, "<code>a</code> and ` b");
    }
}
