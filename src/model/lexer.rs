//! Just enough of Lean's lexical grammar to tell code from comments and strings.

use std::ops::Range;

use super::problem::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// A keyword or a dotted name, with any `#`, `.` or backtick that is glued to its front.
    Word,
    /// A string, or the part of an interpolated string between two holes.
    Text,
    Comment,
    Docstring,
    /// A number, a character literal, `:=`, `=>` or one character of punctuation.
    Other,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    pub start: usize,
    /// The line on which it starts, from 1.
    pub line: usize,
}

impl Token<'_> {
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub fn is_code(&self) -> bool {
        !matches!(self.kind, Kind::Comment | Kind::Docstring)
    }

    /// The components of a dotted name, without their «quotes».
    pub fn name_parts(&self) -> Vec<String> {
        let mut parts = vec![String::new()];
        let mut quoted = false;
        for c in self.text.chars() {
            match c {
                '«' if !quoted => quoted = true,
                '»' => quoted = false,
                '.' if !quoted => parts.push(String::new()),
                _ => parts.last_mut().into_iter().for_each(|part| part.push(c)),
            }
        }
        parts
    }
}

/// The words after which braces in a string hold code.
const INTERPOLATING: [&str; 6] = ["s!", "f!", "m!", "println!", "dbg_trace", "throwError"];

/// Fails on a comment, string or «name» that is never closed.
pub fn tokens(text: &str) -> Result<Vec<Token<'_>>, Problem> {
    let mut tokens: Vec<Token<'_>> = Vec::new();
    // For each hole of an interpolated string that we are in: its start, and the braces open in it.
    let mut holes: Vec<(usize, usize)> = Vec::new();
    let (mut start, mut line) = (0, 1);
    while let Some(first) = text[start..].chars().next() {
        let rest = &text[start..];
        if first.is_whitespace() {
            line += usize::from(first == '\n');
            start += first.len_utf8();
            continue;
        }
        let previous = tokens.last().map_or("", |token| token.text);
        let resumes = first == '}' && holes.pop_if(|(_, braces)| *braces == 0).is_some();
        let (kind, length, what) = if resumes || first == '"' {
            let length = string(rest, resumes || INTERPOLATING.contains(&previous));
            if length.is_some_and(|length| rest[..length].ends_with('{')) {
                holes.push((start, 0));
            }
            (Kind::Text, length, "string")
        } else if rest.starts_with("--") {
            (Kind::Comment, rest.lines().next().map(str::len), "comment")
        } else if rest.starts_with("/--") {
            (Kind::Docstring, block_comment(rest), "docstring")
        } else if rest.starts_with("/-") {
            (Kind::Comment, block_comment(rest), "comment")
        } else if let Some(hashes) = raw_opening(rest) {
            (Kind::Text, raw_string(rest, hashes), "string")
        } else if starts_name(rest.strip_prefix(['#', '.', '`']).unwrap_or(rest)) {
            (Kind::Word, word(rest), "name")
        } else {
            match (first, holes.last_mut()) {
                ('{', Some((_, braces))) => *braces += 1,
                ('}', Some((_, braces))) => *braces -= 1,
                _ => {}
            }
            (Kind::Other, Some(other(rest, first, previous)), "")
        };
        let length = length.ok_or_else(|| unclosed(what, start, first))?;
        let text = &rest[..length];
        tokens.push(Token { kind, text, start, line });
        line += text.matches('\n').count();
        start += length;
    }
    match holes.first() {
        Some(&(start, _)) => Err(unclosed("string", start, '"')),
        None => Ok(tokens),
    }
}

fn unclosed(what: &str, start: usize, first: char) -> Problem {
    let problem =
        Problem::new(start..start + first.len_utf8(), format!("this {what} is never closed"));
    match first {
        '/' => problem.help("end it with `-/`; comments nest, so each `/-` inside needs one too"),
        _ => problem,
    }
}

/// The length up to the closing quote or, with `holes`, up to the next `{`.
fn string(rest: &str, holes: bool) -> Option<usize> {
    let mut chars = rest.char_indices().skip(1);
    loop {
        match chars.next()? {
            (_, '\\') => drop(chars.next()),
            (at, '"') => return Some(at + 1),
            (at, '{') if holes => return Some(at + 1),
            _ => {}
        }
    }
}

fn raw_opening(rest: &str) -> Option<usize> {
    let after = rest.strip_prefix('r')?;
    let body = after.trim_start_matches('#');
    body.starts_with('"').then_some(after.len() - body.len())
}

fn raw_string(rest: &str, hashes: usize) -> Option<usize> {
    let closing = format!("\"{}", "#".repeat(hashes));
    let body = hashes + 2;
    Some(body + rest[body..].find(&closing)? + closing.len())
}

fn block_comment(rest: &str) -> Option<usize> {
    // Lean skips the character after the opening `/-`, whatever it is.
    let (mut at, mut depth) = (3, 1);
    while depth > 0 {
        match rest.as_bytes().get(at..at + 2)? {
            b"/-" => (at, depth) = (at + 2, depth + 1),
            b"-/" => (at, depth) = (at + 2, depth - 1),
            _ => at += 1,
        }
    }
    Some(at)
}

fn is_letter(c: char) -> bool {
    c == '_' || (c.is_alphabetic() && !matches!(c, 'λ' | 'Π' | 'Σ'))
}

fn starts_name(rest: &str) -> bool {
    rest.starts_with(|c| is_letter(c) || c == '«')
}

fn word(rest: &str) -> Option<usize> {
    let mut tail = rest.strip_prefix(['#', '.', '`']).unwrap_or(rest);
    loop {
        tail = match tail.strip_prefix('«') {
            Some(quoted) => quoted.split_once('»')?.1,
            None => tail.trim_start_matches(|c: char| {
                is_letter(c) || c.is_numeric() || matches!(c, '\'' | '!' | '?')
            }),
        };
        match tail.strip_prefix('.') {
            Some(next) if starts_name(next) => tail = next,
            _ => return Some(rest.len() - tail.len()),
        }
    }
}

fn other(rest: &str, first: char, previous: &str) -> usize {
    if first.is_ascii_digit() {
        return rest.len() - rest.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).len();
    }
    if rest.starts_with(":=") || rest.starts_with("=>") {
        return 2;
    }
    // In `xs[i]'h` the quote starts no character.
    let literal =
        (first == '\'' && (previous != "]" || rest.starts_with("'\"'"))).then(|| character(rest));
    literal.flatten().unwrap_or(first.len_utf8())
}

fn character(rest: &str) -> Option<usize> {
    // The longest is `'\u0041'`.
    let (skip, window) = if rest.starts_with("'\\") { (3, 5) } else { (2, 1) };
    let mut chars = rest.char_indices().skip(skip).take(window);
    chars.find(|&(_, c)| c == '\'').map(|(at, _)| at + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(text: &str) -> Vec<&str> {
        let tokens = tokens(text).unwrap().into_iter();
        tokens.filter(|token| token.kind == Kind::Word).map(|token| token.text).collect()
    }

    #[test]
    fn comments_and_strings_hold_no_words() {
        assert_eq!(words("a /- b /- c -/ d -/ e -- f\ng /-- h -/ i"), ["a", "e", "g", "i"]);
        assert_eq!(words(r##"a "b \" /- c" d r#"e " f"# g r"\" h"##), ["a", "d", "g", "h"]);
        assert_eq!(words(r#"a '"' b '\'' c' '\u0041' xs[i]'h"#), ["a", "b", "c'", "xs", "i", "h"]);
    }

    #[test]
    fn the_holes_of_an_interpolated_string_are_code() {
        assert_eq!(words(r#"s!"a {f {b} "c"} \{d} {e}" "{g" h"#), ["s!", "f", "b", "e", "h"]);
    }

    #[test]
    fn a_name_is_one_word() {
        assert_eq!(words("A.«b -- c».d₁ (x).end #eval!"), ["A.«b -- c».d₁", "x", ".end", "#eval!"]);
        assert_eq!(tokens("A.«b.c»").unwrap()[0].name_parts(), ["A", "b.c"]);
    }

    #[test]
    fn what_is_never_closed_is_refused_where_it_opens() {
        for text in ["a /- /- -/", "a /--/", "a \"b\\\"", "a r#\"b\"", "a «b", "s!\"{b"] {
            assert_eq!(tokens(text).unwrap_err().span.start, 2, "{text}");
        }
    }
}
