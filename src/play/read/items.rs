//! Takes the objects out of a JSON list, or out of JSON that is spread over many lines.
//!
//! serde can stream a list too, but it would read each pixel, refuse Python's `NaN`, and lose the
//! whole of a list that is cut off.

use std::io::{self, BufRead};
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::limits;

static OPENING: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"^\x{feff}?\s*(?:(?:\[\s*)+\{|\{[ \t\r]*\n)").expect("it is valid")
});

#[derive(Default)]
pub struct Items {
    line_breaks: usize,
}

/// Where the scan of an item stands.
#[derive(Default)]
struct Scan {
    depth: usize,
    in_string: bool,
    is_escaped: bool,
}

impl Items {
    /// `None` for a file that has one object a line, or no JSON.
    pub fn starting_with(head: &[u8]) -> Option<Self> {
        OPENING.is_match(head).then(Self::default)
    }

    /// Puts the next item into `text`, without its indents. Returns its first line and the bytes
    /// that were read, which are more than `room` if it stopped for that.
    pub fn next(
        &mut self,
        input: &mut impl BufRead,
        text: &mut Vec<u8>,
        room: u64,
    ) -> io::Result<(usize, u64)> {
        let (mut scan, mut line, mut read, mut is_whole) = (Scan::default(), 0, 0, false);
        while !is_whole && read <= room && text.len() as u64 <= limits::LINE_BYTES {
            let chunk = input.fill_buf()?;
            let mut used = 0;
            is_whole = chunk.is_empty();
            for &byte in chunk {
                used += 1;
                self.line_breaks += usize::from(byte == b'\n');
                if text.is_empty() {
                    // The last three are those of a byte-order mark.
                    if byte.is_ascii_whitespace() || b"[],\xef\xbb\xbf".contains(&byte) {
                        continue;
                    }
                    line = self.line_breaks + 1;
                }
                is_whole = scan.push(byte, text);
                if is_whole {
                    break;
                }
            }
            input.consume(used);
            read += used as u64;
        }
        Ok((line, read))
    }
}

impl Scan {
    /// Returns whether the item ends here. One that is no object runs to a comma or a line break.
    fn push(&mut self, byte: u8, text: &mut Vec<u8>) -> bool {
        match byte {
            _ if self.is_escaped => self.is_escaped = false,
            b'\\' if self.in_string => self.is_escaped = true,
            b'"' => self.in_string = !self.in_string,
            _ if self.in_string => {}
            b' ' | b'\t' | b'\r' if matches!(text.last(), Some(b' ' | b'\n')) => return false,
            b'{' | b'[' => self.depth += 1,
            b'}' | b']' | b',' | b'\n' if self.depth == 0 => return true,
            b'}' | b']' => self.depth -= 1,
            _ => {}
        }
        text.push(byte);
        byte == b'}' && self.depth == 0 && !self.in_string
    }
}
