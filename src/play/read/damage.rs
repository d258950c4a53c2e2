//! Names the cause when a line cannot be read.

use anyhow::anyhow;
use memchr::memmem;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::entry::without_position;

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

/// The same keys as bare text, in UTF-8 and in UTF-16.
const KEYS: [&[u8]; 3] = [b"\"action_input\"", b"\"action_display\"", b"\"\0a\0c\0t\0i\0o\0n\0_\0"];

impl Damage {
    /// The file cannot be read from `line` on, so there is no telling what it holds.
    pub fn of_file(line: usize, cause: anyhow::Error) -> Self {
        Self { line, cause, cut_tail: false, likeness: Likeness::Some }
    }

    /// `text` is the line as it stands, and `json` the line without its grids.
    pub fn of_line(line: usize, cause: anyhow::Error, text: &[u8], json: &[u8]) -> Self {
        let is_step = serde_json::from_slice(json).is_ok_and(StepKeys::present);
        let likeness = if is_step && json.starts_with(b"{") {
            Likeness::StepLine
        } else if KEYS.iter().any(|key| memmem::find(text, key).is_some()) {
            Likeness::Some
        } else {
            Likeness::None
        };
        let syntax = syntax_error(json);
        Self {
            line,
            cut_tail: json.starts_with(b"{") && syntax.as_ref().is_some_and(|e| e.is_eof()),
            cause: explain(text, syntax).unwrap_or(cause),
            likeness,
        }
    }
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
        [b'P', b'K', 3, 4, ..] => anyhow!("this is a zip file; unpack it"),
        b"{" => anyhow!("the JSON is spread over many lines; `jq -c .` puts each object on one"),
        b"[" | [b'[', b'{', ..] => {
            anyhow!("this is a JSON list; `jq -c '.[]'` puts each of its items on a line")
        }
        [b'{', b'\'', ..] => anyhow!("this is a Python dict, not JSON; write it with `json.dumps`"),
        _ if !text.starts_with(b"{") && (text.contains(&0) || !is_utf8) => {
            anyhow!("this is not UTF-8 text; unpack anything but a single gzipped file")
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
