//! What a thing looks like, wherever it stands.

use std::fmt;

use serde::Serialize;

use super::area::Area;
use crate::play::Frame;
use crate::play::pixels::{Pixel, Rect, colour};

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Sprite {
    pub width: usize,
    pub height: usize,
    /// In reading order. `None` is transparent.
    pub cells: Vec<Option<u8>>,
}

/// How one sprite becomes another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Turn {
    Clockwise,
    Anticlockwise,
    Half,
    Mirrored,
}

/// A sprite's size and colours, which is how reports name it: `5x5 {9,12}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize)]
pub struct Look {
    pub size: (usize, usize),
    pub colours: Vec<u8>,
}

impl Sprite {
    pub fn cut(frame: &Frame, area: &Area) -> Self {
        let rect = area.bounds();
        let cells = rect.pixels().map(|(x, y)| area.has((x, y)).then(|| colour(frame, x, y)));
        Self { width: rect.width, height: rect.height, cells: cells.collect() }
    }

    /// Each drawn pixel and its colour, with the top left corner at `at`.
    pub fn pixels(&self, at: Pixel) -> impl Iterator<Item = (Pixel, u8)> {
        let place = move |cell: usize| (at.0 + cell % self.width, at.1 + cell / self.width);
        self.cells.iter().enumerate().filter_map(move |(cell, it)| Some((place(cell), (*it)?)))
    }

    pub(super) fn area(&self, at: Pixel) -> Area {
        Area::of(self.pixels(at).map(|(pixel, _)| pixel))
    }

    pub fn is_part_of(&self, whole: &Self) -> bool {
        let room = |whole: usize, part: usize| (whole + 1).saturating_sub(part);
        let (width, height) = (room(whole.width, self.width), room(whole.height, self.height));
        let shows =
            |at| self.pixels(at).all(|((x, y), it)| whole.cells[y * whole.width + x] == Some(it));
        Rect { x: 0, y: 0, width, height }.pixels().any(shows)
    }

    pub fn look(&self) -> Look {
        let colours = (0..16).filter(|&colour| self.cells.contains(&Some(colour)));
        Look { size: (self.width, self.height), colours: colours.collect() }
    }

    /// Itself under each turn. Where two turns give one sprite, the plainer comes first.
    pub fn turned(&self) -> Vec<(Turn, Self)> {
        let clockwise = self.clockwise();
        let half = clockwise.clockwise();
        let (anticlockwise, mirrored) = (half.clockwise(), [self.mirrored(), half.mirrored()]);
        let turns = [
            (Turn::Clockwise, clockwise),
            (Turn::Anticlockwise, anticlockwise),
            (Turn::Half, half),
        ];
        turns.into_iter().chain(mirrored.map(|sprite| (Turn::Mirrored, sprite))).collect()
    }

    pub fn clockwise(&self) -> Self {
        let column = |x| self.cells.chunks(self.width).rev().map(move |row| row[x]);
        let cells = (0..self.width).flat_map(column).collect();
        Self { width: self.height, height: self.width, cells }
    }

    fn mirrored(&self) -> Self {
        let cells = self.cells.chunks(self.width).flat_map(|row| row.iter().rev().copied());
        Self { cells: cells.collect(), ..*self }
    }
}

impl fmt::Display for Look {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colours = Vec::from_iter(self.colours.iter().map(u8::to_string));
        write!(f, "{}x{} {{{}}}", self.size.0, self.size.1, colours.join(","))
    }
}
