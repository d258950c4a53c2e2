//! What Lean says about a file, and where the kernel stopped.

use serde::Deserialize;

use super::Exhausted;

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
    pub fn error_in(line: &str) -> Option<Self> {
        let printed: Printed = serde_json::from_str(line).ok()?;
        let in_text = |at: &Position| at.line.max(2) as usize - 1;
        (printed.severity == "error").then(|| Self {
            line: in_text(&printed.pos),
            column: printed.pos.column,
            end: printed.end_pos.map(|end| (in_text(&end), end.column)),
            text: printed.data,
        })
    }

    /// The same error, in a text that has so many more lines above it.
    pub fn below(self, lines: usize) -> Self {
        let end = self.end.map(|(line, column)| (line + lines, column));
        Self { line: self.line + lines, end, ..self }
    }

    /// Whether it says that Lean ran out of something, and so nothing of the text.
    pub fn is_about_a_limit(&self) -> bool {
        Exhausted::in_text(&self.text).is_some()
    }
}

/// A line that says what the kernel was doing. Our own declarations' names would tell a user nothing.
pub fn place(name: &str) -> String {
    let work = match name.split('.').take(2).collect::<Vec<_>>()[..] {
        ["GenLean", "Checked"] => "running the model on the recorded steps".to_owned(),
        ["GenLean", "Solved"] => "checking a search's certificate".to_owned(),
        ["GenLean", _] => "checking gen-lean's library".to_owned(),
        _ => format!("checking `{name}`"),
    };
    format!("\nThe kernel was {work}.")
}
