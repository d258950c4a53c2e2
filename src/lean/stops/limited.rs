//! Holds another crate's reading to the limits. A zip can lead its reader over the same bytes again and again.

use std::io::{self, Cursor, Read, Seek, SeekFrom};

use super::Budget;

pub struct Limited<'a>(Cursor<&'a [u8]>, &'a Budget);

impl<'a> Limited<'a> {
    pub fn new(bytes: &'a [u8], budget: &'a Budget) -> Self {
        Self(Cursor::new(bytes), budget)
    }
}

impl Read for Limited<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.afford(0).map_err(|stop| io::Error::other(stop.message()))?;
        self.0.read(buffer)
    }
}

impl Seek for Limited<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}
