//! Places on a screen, and words for actions.

use std::fmt;
use std::str::FromStr;

use anyhow::{Result, ensure};
use serde::ser::{Serialize, SerializeMap, Serializer};

use super::{Action, Frame};

/// (x, y), from the top left.
pub type Pixel = (usize, usize);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
}

impl Rect {
    pub const SCREEN: Self = Self { x: 0, y: 0, width: Frame::SIDE, height: Frame::SIDE };

    /// The top left one.
    pub fn corner(self) -> Pixel {
        (self.x, self.y)
    }

    pub fn corners(self) -> [Pixel; 4] {
        let (right, bottom) = (self.x + self.width - 1, self.y + self.height - 1);
        [self.corner(), (right, self.y), (self.x, bottom), (right, bottom)]
    }

    pub fn has(self, (x, y): Pixel) -> bool {
        (self.x..self.x + self.width).contains(&x) && (self.y..self.y + self.height).contains(&y)
    }

    pub fn size(self) -> (usize, usize) {
        (self.width, self.height)
    }

    /// In reading order.
    pub fn pixels(self) -> impl Iterator<Item = Pixel> {
        let row = move |y| (self.x..self.x + self.width).map(move |x| (x, y));
        (self.y..self.y + self.height).flat_map(row)
    }
}

/// `5x3 at (29,40)`.
impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at ({},{})", self.width, self.height, self.x, self.y)
    }
}

impl Serialize for Rect {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(Some(2))?;
        keys.serialize_entry("at", &self.corner())?;
        keys.serialize_entry("size", &self.size())?;
        keys.end()
    }
}

/// `X,Y,W,H`, within the screen.
impl FromStr for Rect {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            Option::from_iter(text.split(',').map(|word| word.trim().parse::<u16>().ok()));
        let numbers: Option<[u16; 4]> = numbers.and_then(|all: Vec<_>| all.try_into().ok());
        let Some([x, y, width, height]) = numbers.map(|all| all.map(usize::from)) else {
            anyhow::bail!(
                "give the left column, the top row, the width and the height, as in 29,40,5,5"
            );
        };
        ensure!(width > 0 && height > 0, "the width and the height must be at least 1");
        ensure!(
            (x + width).max(y + height) <= Frame::SIDE,
            "it must lie within the screen, whose columns and rows are 0 to 63"
        );
        Ok(Self { x, y, width, height })
    }
}

impl Action {
    pub fn clicked(self) -> Option<Pixel> {
        match self {
            Self::Click { x, y } => Some((x.into(), y.into())),
            _ => None,
        }
    }
}

impl Frame {
    /// Colours are taken modulo 16.
    pub fn painted(colour: impl Fn(Pixel) -> u8) -> Self {
        let pixels = Vec::from_iter(every_pixel().map(|pixel| colour(pixel) % 16));
        Self::from_pixels(&pixels).expect("there is a colour for each pixel")
    }
}

/// An action as a recording names it, and as a model does: `ACTION3 (left)`.
pub fn describe(action: Action) -> String {
    match action {
        Action::Click { .. } => format!("{action} (click)"),
        _ => format!("{action} ({})", word(action)),
    }
}

/// An action as a model names it: `left`, or `click 12,30`.
pub fn word(action: Action) -> String {
    match action {
        Action::Click { x, y } => format!("click {x},{y}"),
        _ => format!("{action:?}").to_lowercase(),
    }
}

pub fn colour(frame: &Frame, x: usize, y: usize) -> u8 {
    frame.pixels()[Frame::SIDE * y + x]
}

/// The number of pixels in which two screens differ.
pub fn distance(one: &Frame, other: &Frame) -> usize {
    one.pixels().iter().zip(other.pixels()).filter(|(one, other)| one != other).count()
}

/// The rows of a crop, with one hexadecimal digit a pixel.
pub fn digits(frame: &Frame, rect: Rect) -> Vec<String> {
    let rows = frame.pixels().chunks(Frame::SIDE).skip(rect.y).take(rect.height);
    rows.map(|row| hex(&row[rect.x..][..rect.width])).collect()
}

/// One digit for each colour.
pub fn hex(colours: &[u8]) -> String {
    colours.iter().filter_map(|&colour| char::from_digit(colour.into(), 16)).collect()
}

pub fn every_pixel() -> impl Iterator<Item = (usize, usize)> {
    (0..Frame::PIXELS).map(|at| (at % Frame::SIDE, at / Frame::SIDE))
}

/// The top left and bottom right corners of the smallest rectangle round some pixels.
pub fn bounds(pixels: &[(usize, usize)]) -> Option<((usize, usize), (usize, usize))> {
    let corners = pixels.iter().map(|&pixel| (pixel, pixel));
    corners.reduce(|(low, high), ((x, y), _)| {
        ((low.0.min(x), low.1.min(y)), (high.0.max(x), high.1.max(y)))
    })
}
