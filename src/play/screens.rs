//! The screens of a recording that need a reading, as a parser gets them.

use std::io::{self, Write};

use serde::Serialize;

use super::{Frame, Recording};

#[derive(Serialize)]
struct Screen<'a> {
    /// A clearing action's line holds two screens: the solved board, and the next level's first.
    line: usize,
    digest: String,
    /// From 1.
    level: usize,
    /// From 1, through the whole recording.
    attempt: usize,
    /// What led to the screen. The first screen of an attempt has none.
    action: Option<String>,
    grid: Vec<&'a [u8]>,
}

/// Each attempt's first screen, and then those that its steps recorded.
fn screens(recording: &Recording) -> impl Iterator<Item = Screen<'_>> {
    (recording.attempts.iter().zip(1..)).flat_map(|(attempt, number)| {
        let steps = (attempt.steps.iter())
            .filter_map(|step| Some((step.line, Some(step.action), step.screen.as_ref()?)));
        let all = std::iter::once((attempt.line, None, &attempt.first)).chain(steps);
        all.map(move |(line, action, frame)| Screen {
            line,
            digest: frame.digest(),
            level: attempt.level + 1,
            attempt: number,
            action: action.map(|action| action.to_string()),
            grid: frame.pixels().chunks(Frame::SIDE).collect(),
        })
    })
}

/// Writes one JSON line for each screen.
pub fn write_screens(recording: &Recording, out: impl Write) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    for screen in screens(recording) {
        serde_json::to_writer(&mut out, &screen)?;
        out.write_all(b"\n")?;
    }
    out.flush()
}
