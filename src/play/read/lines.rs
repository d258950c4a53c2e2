//! Turns a plain or gzipped stream into lines, or into the items of a JSON list, holding one at a time.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Result, anyhow, ensure};
use flate2::read::MultiGzDecoder;

use super::items::Items;
use super::limits;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
/// Enough to tell the shape of a file, even from a pipe that gives a few bytes at a time.
const HEAD_BYTES: u64 = 4096;
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    gzipped: bool,
    text: Vec<u8>,
    items: Option<Items>,
    number: usize,
    count: usize,
    bytes_left: u64,
}

impl<'a> Lines<'a> {
    pub fn new(mut input: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
        let gzipped = head.starts_with(GZIP_MAGIC);
        let whole = Cursor::new(head).chain(input);
        let unpacked: Box<dyn Read> =
            if gzipped { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
        Ok(Self {
            input: BufReader::with_capacity(1 << 17, unpacked),
            gzipped,
            text: Vec::new(),
            items: None,
            number: 0,
            count: 0,
            bytes_left: limits::UNPACKED_BYTES,
        })
    }

    /// From here on, if the text is a JSON list or is spread out, each object counts as a line.
    pub fn take_lists_apart(&mut self) -> Result<()> {
        let head = self.input.fill_buf().map(Items::starting_with);
        self.items = head.map_err(|error| self.explain(error))?;
        Ok(())
    }

    pub fn is_taken_apart(&self) -> bool {
        self.items.is_some()
    }

    /// The number of the current line, from 1. An item that starts on the line of the item before it
    /// gets the next number.
    pub fn number(&self) -> usize {
        self.number
    }

    /// The current line. Joined files can have a byte-order mark on any line.
    pub fn text(&self) -> &[u8] {
        let text = self.text.strip_prefix(BYTE_ORDER_MARK);
        text.unwrap_or(&self.text).trim_ascii()
    }

    /// Moves to the next line that is not blank, and returns whether there is one.
    pub fn advance(&mut self) -> Result<bool> {
        loop {
            self.text.clear();
            self.number += 1;
            self.count += 1;
            let length = self.fill().map_err(|error| self.explain(error))?;
            if length == 0 {
                return Ok(false);
            }
            ensure!(
                self.text.len() as u64 <= limits::LINE_BYTES,
                "the line is longer than the limit of {} MiB; a recording has one action a line",
                limits::LINE_BYTES >> 20
            );
            ensure!(
                length <= self.bytes_left,
                "the file unpacks to more than the limit of {} GiB; split it into its plays",
                limits::UNPACKED_BYTES >> 30
            );
            ensure!(
                self.count <= limits::LINES,
                "the file has more than the limit of {} lines; split it into its plays",
                limits::LINES
            );
            self.bytes_left -= length;
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
    }

    /// Returns the number of bytes that were read.
    fn fill(&mut self) -> io::Result<u64> {
        let Some(items) = &mut self.items else {
            let mut capped = self.input.by_ref().take(limits::LINE_BYTES + 1);
            return Ok(capped.read_until(b'\n', &mut self.text)? as u64);
        };
        let (line, length) = items.next(&mut self.input, &mut self.text, self.bytes_left)?;
        self.number = self.number.max(line);
        Ok(length)
    }

    fn explain(&self, error: io::Error) -> anyhow::Error {
        if self.gzipped {
            anyhow!(
                "the gzip data is cut off or damaged ({error}); \
                 copy the file again, or save what is left of it with `gzip -dc`"
            )
        } else {
            error.into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refuses_the_line_that_passes_the_unpacked_size() {
        let mut lines = Lines::new(&b"{}\n{}\n{}\n"[..]).unwrap();
        lines.bytes_left = 6;
        assert!(lines.advance().unwrap() && lines.advance().unwrap());
        let error = lines.advance().unwrap_err();
        assert!(error.to_string().contains("limit of 4 GiB"));
    }
}
