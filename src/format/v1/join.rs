//! How a Lean file stands in a sealed file: without its imports, in a section of its own.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// One component of a name.
const PART: &str = r"(?:«[^»\n]*»|[\w\p{N}'!?]+)";

static NAME: LazyLock<Regex> = LazyLock::new(|| pattern(format!(r"^{PART}(?:\.{PART})*")));
/// The ends of the scopes that a file leaves open, and that of its section.
static ENDS: LazyLock<Regex> = LazyLock::new(|| pattern(format!(r"^(end( {PART})?\n)*end\n\n")));
/// Lean skips comments at the start of a docstring, and any `-/` in them. So imports end at such a one.
static ODD_DOCSTRING: LazyLock<Regex> = LazyLock::new(|| pattern(r"^/-[-!]\s*[-/]-".to_owned()));

fn pattern(text: String) -> Regex {
    Regex::new(&text).expect("the pattern is valid")
}

/// The `import` commands that open a file: the bytes of each, and the module that it names.
pub fn imports(text: &str) -> impl Iterator<Item = (Range<usize>, &str)> {
    let mut rest = text;
    std::iter::from_fn(move || {
        let command = after_comments(rest)?;
        let keyword = NAME.find(command).filter(|word| word.as_str() == "import")?;
        let named = after_comments(&command[keyword.end()..])?;
        let module = NAME.find(named)?.as_str();
        rest = &named[module.len()..];
        Some((text.len() - command.len()..text.len() - rest.len(), module))
    })
}

fn after_comments(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start();
        if text.starts_with("--") {
            text = text.split_once('\n')?.1;
        } else if text.starts_with("/-") && !ODD_DOCSTRING.is_match(text) {
            // Lean skips the character after the opening `/-`, whatever it is.
            let (mut at, mut depth) = (3, 1);
            while depth > 0 {
                match text.as_bytes().get(at..at + 2)? {
                    b"/-" => (at, depth) = (at + 2, depth + 1),
                    b"-/" => (at, depth) = (at + 2, depth - 1),
                    _ => at += 1,
                }
            }
            text = &text[at..];
        } else {
            return Some(text);
        }
    }
}

/// A file's section up to its `end`s, and the number of blank lines dropped from its top. All else
/// keeps its line and column.
pub fn opened(path: &str, text: &str) -> (String, usize) {
    let (mut body, mut copied) = (String::new(), 0);
    for (span, _) in imports(text) {
        body += &text[copied..span.start];
        copied = span.end;
        let gap = (!text[copied..].starts_with('\n')).then_some(' ');
        body.extend(text[span].chars().filter_map(|c| if c == '\n' { Some(c) } else { gap }));
    }
    body += &text[copied..];
    let lines = body.trim_end().lines();
    let dropped = lines.clone().take_while(|line| line.trim().is_empty()).count();
    let kept = String::from_iter(lines.skip(dropped).flat_map(|line| [line, "\n"]));
    (format!("section -- {path}\n\n{kept}\n"), dropped)
}

/// The path of the file whose section opens `joined`.
pub fn next_path(joined: &str) -> Option<&str> {
    Some(joined.strip_prefix("section -- ")?.split_once('\n')?.0)
}

/// What follows the section of this file, if `joined` opens with that.
pub fn after_file<'a>(joined: &'a str, path: &str, text: &str) -> Option<&'a str> {
    let ends = joined.strip_prefix(&opened(path, text).0)?;
    Some(&ends[ENDS.find(ends)?.end()..])
}
