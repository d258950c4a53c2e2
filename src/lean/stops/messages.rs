//! What Lean says about a file.

use serde::Deserialize;

/// An error. Lines count from 1, and columns from 0, in characters.
#[derive(Clone, Debug)]
pub struct Message {
    pub line: usize,
    pub column: usize,
    pub end: Option<(usize, usize)>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Printed {
    severity: String,
    pos: Position,
    end_pos: Option<Position>,
    data: String,
}

#[derive(Deserialize)]
struct Position {
    line: u32,
    column: usize,
}

impl Message {
    /// Reads a line of `lean --json`, about a source that has one line before its text.
    pub(in crate::lean) fn error_in(line: &str) -> Option<Self> {
        let printed: Printed = serde_json::from_str(line).ok()?;
        let in_text = |at: &Position| at.line.max(2) as usize - 1;
        (printed.severity == "error").then(|| Self {
            line: in_text(&printed.pos),
            column: printed.pos.column,
            end: printed.end_pos.map(|end| (in_text(&end), end.column)),
            text: printed.data,
        })
    }
}
