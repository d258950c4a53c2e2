//! Turns a plain or gzipped stream into lines, holding one at a time.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use anyhow::{Result, anyhow, ensure};
use flate2::read::MultiGzDecoder;

use super::limits;

const GZIP_MAGIC: &[u8] = b"\x1f\x8b";
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

pub struct Lines<'a> {
    input: BufReader<Box<dyn Read + 'a>>,
    gzipped: bool,
    text: Vec<u8>,
    number: usize,
    bytes_left: u64,
}

impl<'a> Lines<'a> {
    pub fn new(mut input: impl Read + 'a) -> io::Result<Self> {
        let mut magic = Vec::new();
        input.by_ref().take(2).read_to_end(&mut magic)?;
        let gzipped = magic == GZIP_MAGIC;
        let whole = Cursor::new(magic).chain(input);
        let unpacked: Box<dyn Read> =
            if gzipped { Box::new(MultiGzDecoder::new(whole)) } else { Box::new(whole) };
        Ok(Self {
            input: BufReader::with_capacity(1 << 17, unpacked),
            gzipped,
            text: Vec::new(),
            number: 0,
            bytes_left: limits::UNPACKED_BYTES,
        })
    }

    /// The number of the current line, from 1.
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
            let mut capped = self.input.by_ref().take(limits::LINE_BYTES + 1);
            let read = capped.read_until(b'\n', &mut self.text);
            let length = read.map_err(|error| self.explain(error))? as u64;
            if length == 0 {
                return Ok(false);
            }
            ensure!(
                length <= limits::LINE_BYTES,
                "the line is longer than the limit of {} MiB; a recording has one action a line",
                limits::LINE_BYTES >> 20
            );
            ensure!(
                length <= self.bytes_left,
                "the file unpacks to more than the limit of {} GiB; split it into its plays",
                limits::UNPACKED_BYTES >> 30
            );
            ensure!(
                self.number <= limits::LINES,
                "the file has more than the limit of {} lines; split it into its plays",
                limits::LINES
            );
            self.bytes_left -= length;
            if !self.text().is_empty() {
                return Ok(true);
            }
        }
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
