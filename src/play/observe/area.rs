//! Sets of pixels, with one word a row.

use std::ops::{BitAnd, BitOr, Sub};

use crate::play::Frame;
use crate::play::pixels::{Pixel, Rect};

const SIDE: usize = Frame::SIDE;

/// Pixels right and down.
pub type Offset = (isize, isize);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area([u64; SIDE]);

/// The pixels of each colour.
pub type Layers = [Area; 16];

pub fn layers(frame: &Frame) -> Layers {
    let mut layers = [Area::EMPTY; 16];
    for (at, &colour) in frame.pixels().iter().enumerate() {
        layers[usize::from(colour)].0[at / SIDE] |= 1 << (at % SIDE);
    }
    layers
}

pub fn offset(from: Pixel, to: Pixel) -> Offset {
    (to.0.cast_signed() - from.0.cast_signed(), to.1.cast_signed() - from.1.cast_signed())
}

impl Area {
    pub const EMPTY: Self = Self([0; SIDE]);
    pub const ALL: Self = Self([u64::MAX; SIDE]);

    pub fn of(pixels: impl IntoIterator<Item = Pixel>) -> Self {
        let mut area = Self::EMPTY;
        pixels.into_iter().for_each(|(x, y)| area.0[y] |= 1 << x);
        area
    }

    pub fn union(areas: impl IntoIterator<Item = Self>) -> Self {
        areas.into_iter().fold(Self::EMPTY, BitOr::bitor)
    }

    /// The pixels that have one colour in both.
    pub fn agreeing(one: &Layers, other: &Layers) -> Self {
        Self::union(one.iter().zip(other).map(|(&one, &other)| one & other))
    }

    pub fn differing(frames: [&Frame; 2]) -> Self {
        let row = |y: usize| {
            let [one, other] = frames.map(|frame| &frame.pixels()[y * SIDE..][..SIDE]);
            let differs = one.iter().zip(other).map(|(one, other)| u64::from(one != other));
            if one == other { 0 } else { differs.rfold(0, |row, bit| row << 1 | bit) }
        };
        Self(std::array::from_fn(row))
    }

    /// Whether none of its pixels on a screen touches one of the same colour outside it.
    pub fn is_whole_in(&self, screen: &Layers) -> bool {
        screen.iter().all(|layer| !(*layer & *self).grown().meets(&(*layer - *self)))
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    pub fn has(&self, (x, y): Pixel) -> bool {
        self.0[y] >> x & 1 == 1
    }

    pub fn meets(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(one, other)| one & other != 0)
    }

    pub fn count(&self) -> usize {
        self.0.iter().map(|row| row.count_ones() as usize).sum()
    }

    /// In reading order.
    pub fn pixels(&self) -> impl Iterator<Item = Pixel> + use<> {
        self.0.into_iter().enumerate().flat_map(|(y, row)| {
            let rests = std::iter::successors(Some(row), |rest| Some(rest & rest.wrapping_sub(1)));
            rests.take_while(|&rest| rest != 0).map(move |rest| (rest.trailing_zeros() as usize, y))
        })
    }

    /// The smallest rectangle round it.
    pub fn bounds(&self) -> Rect {
        let columns = self.0.iter().fold(0, BitOr::bitor);
        let is_used = |row: &u64| *row != 0;
        let rows = self.0.iter().position(is_used).zip(self.0.iter().rposition(is_used));
        rows.map_or_else(Rect::default, |(top, bottom)| {
            let x = columns.trailing_zeros() as usize;
            Rect { x, y: top, width: columns.ilog2() as usize + 1 - x, height: bottom + 1 - top }
        })
    }

    pub fn is_rect(&self) -> bool {
        let (width, height) = self.bounds().size();
        self.count() == width * height
    }

    /// With each pixel that has some of it on all four sides.
    pub fn filled(&self) -> Self {
        let (mut filled, mut above) = (*self, 0);
        for (y, row) in self.0.iter().enumerate().filter(|(_, row)| **row != 0) {
            above |= row;
            let below = self.0[y..].iter().fold(0, BitOr::bitor);
            let across = u64::MAX >> row.leading_zeros() & u64::MAX << row.trailing_zeros();
            filled.0[y] = across & above & below;
        }
        filled
    }

    /// Drops what leaves the screen.
    pub fn shifted(&self, (right, down): Offset) -> Self {
        let far = u32::try_from(right.unsigned_abs()).unwrap_or(u32::MAX);
        Self(std::array::from_fn(|y| {
            let row = y.checked_add_signed(-down).and_then(|y| self.0.get(y)).map_or(0, |row| *row);
            if right < 0 { row.unbounded_shr(far) } else { row.unbounded_shl(far) }
        }))
    }

    /// With every pixel that touches it, at a side or a corner.
    pub fn grown(&self) -> Self {
        Self(std::array::from_fn(|y| self.touching(y)))
    }

    pub fn widened(&self, pixels: usize) -> Self {
        (0..pixels).fold(*self, |area, _| area.grown())
    }

    fn touching(&self, y: usize) -> u64 {
        let near = self.0[y.saturating_sub(1)] | self.0[y] | self.0[(y + 1).min(SIDE - 1)];
        near | near << 1 | near >> 1
    }

    /// Its connected pieces that meet `seeds`, in reading order. Pixels join at corners too.
    pub fn pieces(&self, seeds: &Self) -> Vec<Self> {
        let (mut pieces, mut seeds) = (Vec::new(), *self & *seeds);
        while let Some(seed) = seeds.pixels().next() {
            let piece = self.flood(seed);
            seeds = seeds - piece;
            pieces.push(piece);
        }
        pieces
    }

    /// Its pieces, joined across gaps of up to two pixels.
    pub fn clusters(&self) -> Vec<Self> {
        self.grown().pieces(self).into_iter().map(|near| near & *self).collect()
    }

    fn flood(&self, seed: Pixel) -> Self {
        let (mut piece, mut rows) = (Self::of([seed]), vec![seed.1]);
        rows.extend(beside(seed.1));
        while let Some(y) = rows.pop() {
            let old = piece.0[y];
            while let wider = piece.touching(y) & self.0[y]
                && wider != piece.0[y]
            {
                piece.0[y] = wider;
            }
            if piece.0[y] != old {
                rows.extend(beside(y));
            }
        }
        piece
    }
}

fn beside(y: usize) -> [usize; 2] {
    [y.saturating_sub(1), (y + 1).min(SIDE - 1)]
}

impl From<Rect> for Area {
    fn from(rect: Rect) -> Self {
        Self::of(rect.pixels())
    }
}

impl BitAnd for Area {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & other.0[y]))
    }
}

impl BitOr for Area {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] | other.0[y]))
    }
}

impl Sub for Area {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|y| self.0[y] & !other.0[y]))
    }
}
