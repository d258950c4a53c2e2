//! The last words of a program, out of a stderr of any length.

use std::io::{BufRead, BufReader, Read};

const LAST_LINES: usize = 3;
const KEPT_BYTES: usize = 4 << 10;
/// Lean's interpreter lists every frame after this line, which would push out the cause before it.
const FRAMES_FOLLOW: &[u8] = b"interpreter stacktrace:\n";

/// Reads to the end, since a model that traces would otherwise block.
pub fn last_lines(pipe: impl Read) -> String {
    let (mut pipe, mut line, mut kept) = (BufReader::new(pipe), Vec::new(), Vec::new());
    let mut in_frames = false;
    while let Ok(1..) = pipe.by_ref().take(KEPT_BYTES as u64).read_until(b'\n', &mut line) {
        in_frames = line == FRAMES_FOLLOW || (in_frames && line.starts_with(b"#"));
        if !in_frames {
            kept.extend_from_slice(&line);
            kept.drain(..kept.len().saturating_sub(KEPT_BYTES));
        }
        line.clear();
    }
    let said = String::from_utf8_lossy(&kept);
    // What comes before is the model's own tracing.
    let last = said.trim_end().rmatch_indices('\n').nth(LAST_LINES - 1).map_or(0, |(at, _)| at);
    said[last..].trim().to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cause_outlasts_the_frames_and_tracing_does_not() {
        let frames = "#1 count\n".repeat(KEPT_BYTES);
        let said = format!("a\n#b\nc\nthe cause\ninterpreter stacktrace:\n{frames}\n");
        assert_eq!(last_lines(said.as_bytes()), "#b\nc\nthe cause");
        assert_eq!(last_lines("x".repeat(3 * KEPT_BYTES).as_bytes()).len(), KEPT_BYTES);
    }
}
