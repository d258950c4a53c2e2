//! Lifts the grids out of a line, so that serde sees only the little that is left.
//!
//! Grids are nearly all of a recording, and most rows repeat the grid before. Comparing a row's
//! text with the last one seen checks every grid of an animation at the speed of `memcmp`.

use std::io::Write;

use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::{Frame, limits};

const SIDE: usize = Frame::SIDE;

/// Python writes these for floats that JSON cannot hold, such as a score inside `reasoning`.
const NOT_JSON: [&[u8]; 3] = [b"NaN", b"Infinity", b"-Infinity"];

/// What stands in a line in place of a lifted grid.
#[derive(Deserialize)]
struct Placeholder {
    #[serde(rename = "$grid")]
    index: usize,
}

/// A line without its grids.
#[derive(Default)]
pub struct Lifted {
    pub json: Vec<u8>,
    grids: Vec<[u8; Frame::PIXELS]>,
}

impl Lifted {
    /// Returns the pixels of a grid in `json`, or says why it is not a grid.
    pub fn pixels(&self, grid: &RawValue) -> Result<&[u8; Frame::PIXELS]> {
        let fault = || find_fault(grid).err().unwrap_or(anyhow!("it is no grid"));
        self.grid(grid).ok_or_else(fault)
    }

    pub fn has_grids(&self) -> bool {
        !self.grids.is_empty()
    }

    pub fn grid(&self, value: &RawValue) -> Option<&[u8; Frame::PIXELS]> {
        let object = Some(value.get()).filter(|text| text.starts_with('{'))?;
        let placeholder: Placeholder = serde_json::from_str(object).ok()?;
        self.grids.get(placeholder.index)
    }
}

fn find_fault(grid: &RawValue) -> Result<()> {
    ensure!(grid.get().len() < 1 << 20, "it is far larger than 64x64");
    let rows: Vec<Vec<&RawValue>> = serde_json::from_str(grid.get())
        .ok()
        .context("it is not a list of 64 rows of 64 colours")?;
    ensure!(rows.len() == SIDE, "it has {} rows, not 64", rows.len());
    for (y, row) in rows.iter().enumerate() {
        let width = row.len();
        ensure!(width == SIDE, "row {y} has {width} colours, not 64");
        for (x, colour) in row.iter().map(|colour| colour.get()).enumerate() {
            if !matches!(colour.strip_suffix(".0").unwrap_or(colour).parse::<u8>(), Ok(0..16)) {
                bail!("pixel {x},{y} is {colour:.20}, and a colour is a whole number from 0 to 15");
            }
        }
    }
    Ok(())
}

/// Remembers the last good text of each row, and its colours.
pub struct Lifter {
    rows: Vec<Vec<u8>>,
    pixels: [u8; Frame::PIXELS],
    lifted: Lifted,
}

impl Lifter {
    pub fn new() -> Self {
        Self { rows: vec![Vec::new(); SIDE], pixels: [0; Frame::PIXELS], lifted: Lifted::default() }
    }

    /// Replaces each well-formed grid outside a string. All else is left for serde to judge.
    pub fn lift(&mut self, line: &[u8]) -> Result<&Lifted> {
        self.lifted.json.clear();
        self.lifted.grids.clear();
        let mut rest = line;
        let mut depth = 0_usize;
        while let Some(&byte) = rest.first() {
            let mut length = 1;
            match byte {
                b'[' if let Some(after) = self.grid(rest) => {
                    let index = self.lifted.grids.len();
                    write!(self.lifted.json, r#"{{"$grid":{index}}}"#)?;
                    self.lifted.grids.push(self.pixels);
                    rest = after;
                    continue;
                }
                b'N' | b'I' | b'-'
                    if let Some(after) = NOT_JSON.iter().find_map(|w| rest.strip_prefix(*w)) =>
                {
                    self.lifted.json.extend_from_slice(b"null");
                    rest = after;
                    continue;
                }
                b'"' => length = string_length(rest),
                b'[' | b'{' => depth += 1,
                b']' | b'}' => depth = depth.saturating_sub(1),
                _ => {}
            }
            ensure!(
                depth <= limits::NESTING,
                "the JSON is nested deeper than the limit of {} levels",
                limits::NESTING
            );
            self.lifted.json.extend_from_slice(&rest[..length]);
            rest = &rest[length..];
        }
        Ok(&self.lifted)
    }

    /// Reads the grid that `text` starts with into `pixels`, and returns what follows it.
    fn grid<'a>(&mut self, mut text: &'a [u8]) -> Option<&'a [u8]> {
        for (y, known) in self.rows.iter_mut().enumerate() {
            let opener = if y == 0 { b"[" } else { b"," };
            text = text.strip_prefix(opener)?.trim_ascii_start();
            if known.is_empty() || !text.starts_with(known) {
                let (colours, length) = row(text)?;
                self.pixels[y * SIDE..][..SIDE].copy_from_slice(&colours);
                text[..length].clone_into(known);
            }
            text = text[known.len()..].trim_ascii_start();
        }
        text.strip_prefix(b"]")
    }
}

/// Reads the row that `text` starts with, and returns its colours and the length of its text.
fn row(text: &[u8]) -> Option<([u8; SIDE], usize)> {
    let mut colours = [0; SIDE];
    let mut rest = text.strip_prefix(b"[")?;
    let mut x = 0;
    loop {
        (colours[x], rest) = match rest {
            [b'1', unit @ b'0'..=b'5', after @ ..] => (*unit - b'0' + 10, after),
            [unit @ b'0'..=b'9', after @ ..] => (*unit - b'0', after),
            [b' ' | b'\t' | b'\r' | b'\n', after @ ..] => {
                rest = after;
                continue;
            }
            _ => return None,
        };
        // NumPy's floats.
        if let [b'.', b'0', after @ ..] = rest {
            rest = after;
        }
        while let [b' ' | b'\t' | b'\r' | b'\n', after @ ..] = rest {
            rest = after;
        }
        x += 1;
        rest = match rest {
            [b',', after @ ..] if x < SIDE => after,
            [b']', after @ ..] if x == SIDE => return Some((colours, text.len() - after.len())),
            _ => return None,
        };
    }
}

/// The length of the JSON string that `text` starts with, or of all `text` if it never closes.
fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(skip) = text.get(at..).and_then(|t| memchr::memchr2(b'"', b'\\', t)) {
        at += skip;
        if text[at] == b'"' {
            return at + 1;
        }
        at += 2;
    }
    text.len()
}
