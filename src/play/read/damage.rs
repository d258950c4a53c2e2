//! Names the cause when a line cannot be read.

use std::sync::LazyLock;

use anyhow::anyhow;
use regex::bytes::Regex;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::entry::without_position;
use super::hex;

pub struct Damage {
    pub line: usize,
    pub cause: anyhow::Error,
    /// The line stops short and nothing follows it.
    pub cut_tail: bool,
    pub likeness: Likeness,
}

/// How much damaged text looks like a recording. In a folder, this decides between skipping the
/// file, skipping it with a warning, and an error.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    None,
    Some,
    StepLine,
}

/// The keys that make a line a step, whatever they hold.
#[derive(Deserialize)]
struct StepKeys {
    data: Option<Box<StepKeys>>,
    action_input: Option<IgnoredAny>,
    action_display: Option<IgnoredAny>,
}

impl StepKeys {
    fn present(self) -> bool {
        self.action_display.is_some() || self.data.is_some_and(|data| data.action_input.is_some())
    }
}

/// How such a file starts, and what to say of it.
pub const LFS_POINTER: (&str, &str) = (
    "version https://git-lfs",
    "this is a Git LFS pointer, and not the file itself; get that with `git lfs pull`",
);

/// What actions and grids look like as bare text: a key in JSON, Python or UTF-16, a table's column,
/// an action's name, and rows of numbers or of hexadecimal digits.
static PLAY: LazyLock<Regex> = LazyLock::new(|| {
    let key = r#"["']action(?:s|_\w+)?["']|"\x00a\x00c\x00t\x00i\x00o\x00n"#;
    let rows = r"(?:[0-9]{1,2}(?:\.0)?[, \t]+){63}[0-9]|^[0-9a-fA-F]{64}$";
    let (column, hex) = (r"(?:^|[,;\t])action(?:[,;\t]|$)", hex::ROWS_IN_JSON);
    Regex::new(&format!("(?-u){key}|{column}|ACTION[1-7]|{rows}|{hex}")).expect("it is valid")
});

/// Formats that can hold play and are not read, by their first bytes.
const PACKED: [(&[u8], &str); 8] = [
    (b"PK\x03\x04", "a zip, which is read only as a file of its own; unpack it"),
    (b"\xfd7zXZ\0", "packed with xz; unpack it"),
    (b"\x28\xb5\x2f\xfd", "packed with zstd; unpack it"),
    (b"BZh", "packed with bzip2; unpack it"),
    (b"7z\xbc\xaf", "packed with 7-Zip; unpack it"),
    (b"\x93NUMPY", "a NumPy array; write each step as a line of JSON"),
    (b"PAR1", "a Parquet table; write each step as a line of JSON"),
    (b"\x80\x04\x95", "a Python pickle; write each step as a line of JSON"),
];

pub fn looks_like_play(text: &[u8]) -> bool {
    PLAY.is_match(text)
}

impl Damage {
    /// The file cannot be read from `line` on, so there is no telling what it holds.
    pub fn of_file(line: usize, cause: anyhow::Error) -> Self {
        Self { line, cause, cut_tail: false, likeness: Likeness::Some }
    }

    /// `text` is the line as it stands, and `json` the line without its grids.
    pub fn of_line(line: usize, cause: anyhow::Error, text: &[u8], json: &[u8]) -> Self {
        let is_step = serde_json::from_slice(json).is_ok_and(StepKeys::present);
        let is_step = is_step && json.starts_with(b"{");
        let syntax = syntax_error(json);
        Self {
            line,
            cut_tail: json.starts_with(b"{") && syntax.as_ref().is_some_and(|e| e.is_eof()),
            cause: explain(text, syntax).unwrap_or(cause),
            likeness: if is_step { Likeness::StepLine } else { Likeness::None },
        }
    }

    /// For an item of a list, whose columns are not the file's, and which may have many lines.
    pub fn of_item(line: usize, cause: anyhow::Error, text: &[u8], json: &[u8]) -> Self {
        let damage = Self::of_line(line, cause, text, json);
        let is_object = text.starts_with(b"{") && !text.starts_with(b"{'");
        match syntax_error(json).and(syntax_error(text)).filter(|it| is_object && !it.is_eof()) {
            Some(error) => Self {
                line: line + error.line() - 1,
                cause: without_position(error).context("not valid JSON"),
                ..damage
            },
            None => damage,
        }
    }

    /// Only the first damage is reported, but any may show what the file was meant to be.
    pub fn note_in(self, first: &mut Option<Self>) {
        match first {
            Some(first) => {
                first.cut_tail = false;
                first.likeness = first.likeness.max(self.likeness);
            }
            none => *none = Some(self),
        }
    }
}

/// What a file is, if its first line shows that it is no text of ours.
pub fn other_format(text: &[u8]) -> Option<anyhow::Error> {
    if text.starts_with(LFS_POINTER.0.as_bytes()) {
        return Some(anyhow!(LFS_POINTER.1));
    } else if text.get(257..).is_some_and(|rest| rest.starts_with(b"ustar")) {
        return Some(anyhow!("this is a tar file; unpack it"));
    }
    let (_, format) = PACKED.iter().find(|(magic, _)| text.starts_with(magic))?;
    Some(anyhow!("this is {format}"))
}

fn syntax_error(json: &[u8]) -> Option<serde_json::Error> {
    serde_json::from_slice::<IgnoredAny>(json).err()
}

fn explain(text: &[u8], syntax: Option<serde_json::Error>) -> Option<anyhow::Error> {
    let is_utf8 = str::from_utf8(text).is_ok();
    Some(match text {
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] | [b'{', 0, ..] => {
            anyhow!("the text is UTF-16; save it as UTF-8")
        }
        [b'{', b'\'', ..] => anyhow!("this is a Python dict, not JSON; write it with `json.dumps`"),
        _ if !text.starts_with(b"{") && (text.contains(&0) || !is_utf8) => {
            anyhow!("this is not UTF-8 text")
        }
        _ if str::from_utf8(text).is_ok_and(hex::is_row) => {
            anyhow!("this is a screen as hexadecimal text, outside the folder of an attempt")
        }
        _ if !text.starts_with(b"{") => {
            anyhow!("not a JSON object; a recording has no titles, comments or other text")
        }
        [object @ .., b','] if syntax_error(object).is_none() => {
            anyhow!("a comma follows the JSON object; lines need none between them")
        }
        _ if syntax.as_ref().is_some_and(|error| error.is_eof()) => anyhow!("the line is cut off"),
        _ if !is_utf8 => anyhow!("the text is not UTF-8; save it as UTF-8"),
        _ => {
            syntax?;
            // The column must be one of the line as it stands.
            let error = syntax_error(text)?;
            let column = error.column().max(1);
            match text.get(column - 1) {
                Some(b'{') if error.to_string().starts_with("trailing") => anyhow!(
                    "a second JSON object starts at column {column}; \
                     end each with a line break (LF or CRLF)"
                ),
                Some(b'}' | b']') if text[..column - 1].trim_ascii_end().ends_with(b",") => {
                    anyhow!("not valid JSON at column {column}: a comma with nothing after it")
                }
                _ => without_position(error).context(format!("not valid JSON at column {column}")),
            }
        }
    })
}
