//! Changed pixels that are no thing, by their colours before and after.

use serde::Serialize;

use super::area::{Area, Layers};
use crate::play::pixels::Rect;

/// Past this many places, all are told as one.
pub const MOST_PLACES: usize = 32;
const MOST_SCRAPS: usize = 2;
const SMALLEST_TILE: usize = 4;

/// Pixels that went from one colour to one other.
#[derive(Serialize)]
pub struct Patch {
    pub from: u8,
    pub to: u8,
    pub pixels: usize,
    #[serde(flatten)]
    pub rect: Rect,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bar: bool,
    /// Where it is one of several that redraw a place together.
    #[serde(skip)]
    pub redraws: Option<Rect>,
}

/// The pixels of `changed` by their colours before and after.
pub fn by_colours([before, after]: [&Layers; 2], changed: Area) -> Vec<(u8, u8, Area)> {
    let used = |layers: &Layers| {
        let parts = (0..).zip(layers.map(|layer| layer & changed));
        Vec::from_iter(parts.filter(|(_, part)| !part.is_empty()))
    };
    let after = used(after);
    let pairs = used(before).into_iter().flat_map(|(from, old)| {
        let met = after.iter().filter(move |(_, new)| old.meets(new));
        met.map(move |&(to, new)| (from, to, old & new))
    });
    pairs.collect()
}

/// Place by place, the largest first. Tiles are told one by one, and scraps together.
pub fn find(sides: [&Layers; 2], changed: Area) -> Vec<Patch> {
    let mut places = changed.clusters();
    if places.len() > MOST_PLACES {
        places = vec![changed];
    }
    places.sort_by_key(|place| std::cmp::Reverse(place.count()));
    let of_place = |place: Area| {
        let pairs = by_colours(sides, place);
        let pieces = pairs.iter().flat_map(|&(from, to, area)| {
            area.pieces(&area).into_iter().map(move |piece| (from, to, piece))
        });
        let pieces = Vec::from_iter(pieces.take(MOST_PLACES + 1));
        let is_tile = |area: &Area| area.count() >= SMALLEST_TILE && area.is_rect();
        let scraps = pieces.iter().filter(|piece| !is_tile(&piece.2)).count();
        let is_plain = scraps <= MOST_SCRAPS && pieces.len() <= MOST_PLACES;
        let redraws = (!is_plain && pairs.len() > 1).then(|| place.bounds());
        (if is_plain { pieces } else { pairs }).into_iter().map(move |(from, to, area)| Patch {
            from,
            to,
            pixels: area.count(),
            rect: area.bounds(),
            bar: false,
            redraws,
        })
    };
    places.into_iter().flat_map(of_place).collect()
}
