//! What is seen in a recording, as Lean terms to paste into a model.

use crate::play::Frame;
use crate::play::observe::{Bar, Rounding, Sprite};
use crate::play::pixels::{Rect, colour, digits, hex};

const WIDTH: usize = 98;

/// A crop, opaque.
pub fn crop(screen: &Frame, rect: Rect) -> String {
    of_rows("Sprite", rect.width, &digits(screen, rect))
}

/// A whole screen.
pub fn frame(screen: &Frame) -> String {
    of_rows("Mask", Frame::SIDE, &digits(screen, Rect::SCREEN))
}

/// The pixels of a crop that have one of some colours.
pub fn mask(screen: &Frame, rect: Rect, colours: &[u8]) -> String {
    let ones = Frame::painted(|(x, y)| colours.contains(&colour(screen, x, y)).into());
    of_rows("Mask", rect.width, &digits(&ones, rect))
}

/// A colour that the sprite lacks stands for its transparent pixels.
pub fn sprite(sprite: &Sprite) -> String {
    let unused = (0..16).find(|&colour| !sprite.cells.contains(&Some(colour))).unwrap_or(0);
    let colours = Vec::from_iter(sprite.cells.iter().map(|cell| cell.unwrap_or(unused)));
    let rows = colours.chunks(sprite.width).map(hex);
    let opaque = of_rows("Sprite", sprite.width, &Vec::from_iter(rows));
    if sprite.cells.contains(&None) { format!("({opaque}).without {unused}") } else { opaque }
}

pub fn bar(bar: &Bar, rounding: Rounding) -> String {
    let Bar { rect: Rect { x, y, width, height }, grows, colour, spent_colour } = bar;
    format!(
        "{{ area := ⟨{x}, {y}, {width}, {height}⟩, grows := .{grows}, colour := {colour}, \
         spentColour := {spent_colour},\n    rounding := .{rounding} }}"
    )
}

/// On one line if that is short, and else with a row on each, so that the picture shows.
fn of_rows(namespace: &str, width: usize, rows: &[String]) -> String {
    let rows = Vec::from_iter(rows.iter().map(|row| format!("0x{row}")));
    let short = format!("{namespace}.ofRows {width} [{}]", rows.join(", "));
    match short.len() + ".without 15".len() < WIDTH {
        true => short,
        false => format!("{namespace}.ofRows {width} [\n    {}]", rows.join(",\n    ")),
    }
}
