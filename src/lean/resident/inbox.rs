//! Reads lines from a pipe, without ever waiting for longer than it is told.

use std::io;
use std::os::fd::AsFd;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;

/// To wake a sleeping core takes longer than a step of most models, so we stay awake for this long.
const AWAKE: Duration = Duration::from_micros(250);
/// Where the cores are busy, each yield would cost a whole turn of another program.
const TURN: Duration = Duration::from_millis(1);
const CALM_PER_TIME_LOST: u32 = 30;
const CHUNK: usize = 64 << 10;

pub struct Inbox<F> {
    pipe: F,
    bytes: Vec<u8>,
    /// Where the next line starts, and how far from there no line ends.
    start: usize,
    searched: usize,
    calm_until: Instant,
}

pub enum Next {
    /// With its end, unless it is the last.
    Line(Vec<u8>),
    /// So much has come of a line that is not yet whole.
    Pending(usize),
    End,
}

impl<F: AsFd> Inbox<F> {
    pub fn new(pipe: F) -> Self {
        Self { pipe, bytes: Vec::new(), start: 0, searched: 0, calm_until: Instant::now() }
    }

    pub fn next(&mut self, patience: Duration) -> io::Result<Next> {
        if let Some(line) = self.take_line() {
            return Ok(Next::Line(line));
        }
        if !self.fill(patience)? {
            self.searched = 0;
            let last = std::mem::take(&mut self.bytes);
            return Ok(if last.is_empty() { Next::End } else { Next::Line(last) });
        }
        Ok(self.take_line().map_or(Next::Pending(self.bytes.len()), Next::Line))
    }

    /// As `next`, where each answer is 32 bits of length and then so many bytes.
    pub fn next_block(&mut self, patience: Duration) -> io::Result<Next> {
        if !self.fill(patience)? {
            return Ok(Next::End);
        }
        let whole = (self.bytes.split_first_chunk())
            .and_then(|(length, rest)| rest.get(..u32::from_le_bytes(*length) as usize));
        let Some(block) = whole else { return Ok(Next::Pending(self.bytes.len())) };
        self.start = size_of::<u32>() + block.len();
        Ok(Next::Line(block.to_vec()))
    }

    /// Reads what has come. False at the end of the pipe.
    fn fill(&mut self, patience: Duration) -> io::Result<bool> {
        self.bytes.drain(..std::mem::take(&mut self.start));
        if !self.is_readable_within(patience)? {
            return Ok(true);
        }
        self.bytes.reserve(CHUNK);
        Ok(rustix::io::read(&self.pipe, rustix::buffer::spare_capacity(&mut self.bytes))? > 0)
    }

    /// Forgets the part of a line that has come.
    pub fn discard(&mut self) {
        self.bytes.truncate(self.start);
        self.searched = 0;
    }

    fn take_line(&mut self) -> Option<Vec<u8>> {
        let rest = &self.bytes[self.start..];
        let searched = std::mem::replace(&mut self.searched, rest.len());
        let length = searched + memchr::memchr(b'\n', &rest[searched..])? + 1;
        (self.start, self.searched) = (self.start + length, 0);
        Some(rest[..length].to_vec())
    }

    fn is_readable_within(&mut self, patience: Duration) -> io::Result<bool> {
        let within = |wait: Duration| {
            let wait = Timespec::try_from(wait).map_err(io::Error::other)?;
            match poll(&mut [PollFd::new(&self.pipe, PollFlags::IN)], Some(&wait)) {
                Err(Errno::INTR) => Ok(false),
                ready => Ok::<_, io::Error>(ready? > 0),
            }
        };
        let started = Instant::now();
        while started >= self.calm_until && started.elapsed() < AWAKE {
            if within(Duration::ZERO)? {
                return Ok(true);
            }
            std::thread::yield_now();
            if started.elapsed() > TURN {
                let calm = started.elapsed() * CALM_PER_TIME_LOST;
                self.calm_until = Instant::now() + calm.min(Duration::from_secs(1));
            }
        }
        within(patience)
    }
}
