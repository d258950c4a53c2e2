//! A screen as connected pieces of one colour, for the things that never move.

use std::cmp::Reverse;

use serde::Serialize;

use super::area::{Area, layers};
use crate::play::Frame;
use crate::play::pixels::Rect;

#[derive(Serialize)]
pub struct Piece {
    pub colour: u8,
    #[serde(flatten)]
    pub rect: Rect,
    pub pixels: usize,
}

/// Those within a crop, by colour, and the largest of each colour first.
pub fn pieces(screen: &Frame, crop: Rect) -> Vec<Piece> {
    let mut all = Vec::new();
    for (colour, layer) in (0..).zip(layers(screen)) {
        let areas = (layer & crop.into()).pieces(&Area::ALL).into_iter();
        all.extend(areas.map(|area| Piece { colour, rect: area.bounds(), pixels: area.count() }));
    }
    all.sort_by_key(|piece| (piece.colour, Reverse(piece.pixels), piece.rect.size()));
    all
}
