//! What Lean says about a file, and which of its complaints are about resources, not the file.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
    #[serde(alias = "information")]
    Info,
}

/// Lines count from 1, and columns from 0, in characters.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Message {
    pub severity: Severity,
    pub line: usize,
    pub column: usize,
    pub end: Option<(usize, usize)>,
    pub text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Printed {
    severity: Severity,
    pos: Position,
    end_pos: Option<Position>,
    data: String,
}

#[derive(Deserialize)]
struct Position {
    line: usize,
    column: usize,
}

impl Message {
    /// Reads a line of `lean --json`. Any other line was printed by the file itself.
    pub(super) fn parse(line: &str) -> Option<Self> {
        let printed: Printed = serde_json::from_str(line).ok()?;
        Some(Self {
            severity: printed.severity,
            line: printed.pos.line,
            column: printed.pos.column,
            end: printed.end_pos.map(|end| (end.line, end.column)),
            text: printed.data,
        })
    }

    pub(super) fn about_whole_file(text: String) -> Self {
        Self {
            severity: Severity::Error,
            line: 1,
            column: 0,
            end: None,
            text,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Memory,
    Stack,
    KernelSteps,
}

impl Exhausted {
    /// Recognises the words with which Lean's kernel and runtime give up. They must open a line,
    /// as an ordinary error may quote a user's text.
    pub fn in_text(text: &str) -> Option<Self> {
        const OPENINGS: [(&str, Exhausted); 8] = [
            ("excessive memory consumption detected", Exhausted::Memory),
            ("out of memory", Exhausted::Memory),
            ("std::bad_alloc", Exhausted::Memory),
            ("failed to create thread", Exhausted::Memory),
            ("deep recursion detected", Exhausted::Stack),
            ("deep recursion was detected", Exhausted::Stack),
            ("Stack overflow detected", Exhausted::Stack),
            ("deterministic timeout", Exhausted::KernelSteps),
        ];
        const SOURCES: [&str; 4] = [
            "uncaught exception:",
            "INTERNAL PANIC:",
            "what():",
            "(kernel)",
        ];
        text.lines().find_map(|line| {
            let line = SOURCES.iter().fold(line.trim_start(), |line, source| {
                line.trim_start_matches(source).trim_start()
            });
            let found = OPENINGS.iter().find(|(words, _)| line.starts_with(words));
            found.map(|(_, exhausted)| *exhausted)
        })
    }
}
