//! Finds the things that moved or turned between two screens.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::{Area, Layers, Offset, offset};
use super::sprite::{Sprite, Turn};
use crate::play::Frame;

/// Past this many pieces a screen is redrawn, and any match would be chance.
const MOST_PIECES: usize = 400;
const MOST_OFFSETS: usize = 96;
/// Things of so few pixels all look alike.
pub const SPECK: usize = 2;
const LONGEST_CYCLE: usize = 3;
const NEAR: usize = 8;

/// One of the two screens, taken apart where it differs from the other.
pub struct Side<'a> {
    frame: &'a Frame,
    layers: &'a Layers,
    pieces: Vec<Piece>,
    /// The pixels of things that no move has claimed yet.
    free: Area,
    /// The things that stand against ground of their own colour.
    leaning: Area,
}

/// Connected pixels of one colour.
struct Piece {
    colour: usize,
    area: Area,
    is_ground: bool,
}

/// Where a thing was, and where it is.
pub struct Tracked {
    pub from: Area,
    pub to: Area,
    pub turn: Option<Turn>,
}

impl<'a> Side<'a> {
    pub fn new(frame: &'a Frame, layers: &'a Layers, ground: &Layers, changed: &Area) -> Self {
        let (mut pieces, mut leaning) = (Vec::new(), Area::EMPTY);
        for (colour, (layer, ground)) in layers.iter().zip(ground).enumerate() {
            for whole in layer.pieces(changed) {
                let (raised, touched) = (whole - *ground, whole & *changed);
                let is_ground = 2 * (touched & raised).count() < touched.count();
                let leans = !is_ground && whole.count() > 4 * raised.count();
                leaning = if leans { leaning | raised } else { leaning };
                pieces.push(Piece { colour, area: if leans { raised } else { whole }, is_ground });
            }
        }
        let free = Area::union(pieces.iter().filter(|it| !it.is_ground).map(|it| it.area));
        Self { frame, layers, pieces, free, leaning }
    }

    /// Ground that is just like a thing on the other screen is that thing, which had stood still.
    fn raise_twins(&mut self, things: &FxHashSet<Sprite>) {
        let shapes = FxHashSet::from_iter(things.iter().map(|it| (it.width, it.height)));
        for piece in self.pieces.iter().filter(|piece| piece.is_ground) {
            if shapes.contains(&piece.area.bounds().size())
                && things.contains(&Sprite::cut(self.frame, &piece.area))
            {
                self.free = self.free | piece.area;
            }
        }
    }

    fn things(&self) -> impl Iterator<Item = &Piece> {
        self.pieces.iter().filter(|piece| piece.area.meets(&self.free))
    }

    /// Touching things of any colour, as one.
    fn clumps(&self) -> Vec<(Area, Sprite)> {
        let clumps = self.free.pieces(&Area::ALL).into_iter();
        clumps.map(|area| (area, Sprite::cut(self.frame, &area))).collect()
    }

    fn free_layers(&self) -> Layers {
        let mut layers = [Area::EMPTY; 16];
        self.things().for_each(|it| layers[it.colour] = layers[it.colour] | it.area & self.free);
        layers
    }

    /// How many hundredths of the pieces that it meets an area covers. A speck must stand alone.
    fn share(&self, area: &Area) -> usize {
        let whole = match area.count() {
            ..=SPECK => Area::union(self.free.pieces(area)),
            _ => Area::union(self.things().map(|it| it.area).filter(|it| it.meets(area))),
        };
        100 * area.count() / whole.count().max(1)
    }
}

pub fn find(mut before: Side, mut after: Side, changed: &Area) -> Vec<Tracked> {
    if before.pieces.len().max(after.pieces.len()) > MOST_PIECES {
        return Vec::new();
    }
    let [old, new] = [&before, &after]
        .map(|side| side.things().map(|piece| Sprite::cut(side.frame, &piece.area)).collect());
    let mut candidates = turns(&before, &after);
    before.raise_twins(&new);
    after.raise_twins(&old);
    candidates.extend(slides(&before, &after, changed));
    let tiles = repainted_tiles(&before, &after);
    candidates.retain(|it| !((it.from | it.to) - tiles).is_empty());
    // Of like things the nearest is the likeliest, and a large match is no chance.
    candidates.sort_by_cached_key(|it| {
        let (right, down) = offset(it.from.bounds().corner(), it.to.bounds().corner());
        let weight = if it.turn.is_some() { 8_500 } else { 10_000 };
        let explained = it.from.count() + ((it.from | it.to) & *changed).count();
        Reverse(weight * explained / (32 + right.unsigned_abs() + down.unsigned_abs()))
    });
    candidates.retain(|it| {
        let is_free = (it.from - before.free).is_empty() && (it.to - after.free).is_empty();
        if is_free {
            (before.free, after.free) = (before.free - it.from, after.free - it.to);
        }
        is_free
    });
    candidates.into_iter().map(|it| with_markings(it, &before, &after)).collect()
}

/// The pieces that keep their outline and go through a few colours, unless those only change places.
fn repainted_tiles(before: &Side, after: &Side) -> Area {
    let colours = FxHashMap::from_iter(after.pieces.iter().map(|it| (it.area, it.colour)));
    let tiles = before.pieces.iter().filter_map(|it| Some((it, *colours.get(&it.area)?)));
    let mut gained = [0; 16];
    for (tile, colour) in tiles.clone() {
        gained[tile.colour] -= 1;
        gained[colour] += 1;
    }
    let used = FxHashSet::from_iter(tiles.clone().flat_map(|(tile, colour)| [tile.colour, colour]));
    let is_cycle = gained != [0; 16] && used.len() <= LONGEST_CYCLE;
    Area::union(tiles.filter(|_| is_cycle).map(|(tile, _)| tile.area))
}

/// A marking inside a thing does not change where the one behind takes its place. The ground that
/// shows through a hole has a colour from round the thing, and stays out.
fn with_markings(thing: Tracked, before: &Side, after: &Side) -> Tracked {
    if thing.turn.is_some() || thing.from.is_rect() {
        return thing;
    }
    let rect = thing.from.bounds();
    let by = offset(rect.corner(), thing.to.bounds().corner());
    let rest = Area::from(rect).grown() - thing.from;
    let outside = Area::union(rest.pieces(&(rest - rect.into())));
    let rim = thing.from.grown() & outside;
    let colours = before.layers.iter().zip(after.layers).filter(|(old, _)| !old.meets(&rim));
    let following = Area::union(colours.map(|(old, new)| *old & new.shifted((-by.0, -by.1))));
    let from = thing.from | (rest - outside) & following;
    Tracked { from, to: from.shifted(by), turn: None }
}

/// Clumps that are found again only when turned.
fn turns(before: &Side, after: &Side) -> Vec<Tracked> {
    let (old, new) = (before.clumps(), after.clumps());
    let mut arrived = FxHashMap::<&Sprite, Vec<Area>>::default();
    new.iter().for_each(|(area, sprite)| arrived.entry(sprite).or_default().push(*area));
    let turned = old.iter().flat_map(|(from, sprite)| {
        let others = sprite.turned().into_iter().filter(move |(_, turned)| turned != sprite);
        let arrived = &arrived;
        others.flat_map(move |(turn, turned)| {
            let places = arrived.get(&turned).into_iter().flatten();
            places.map(move |&to| Tracked { from: *from, to, turn: Some(turn) })
        })
    });
    turned.filter(|it| it.from.count() > SPECK).take(MOST_PIECES).collect()
}

/// Things whose pixels are found again some way off, though a part may be hidden.
fn slides(before: &Side, after: &Side, changed: &Area) -> Vec<Tracked> {
    let (old, new) = (before.free_layers(), after.free_layers());
    let mut found = Vec::new();
    for by in offsets(before, after) {
        let used = old.iter().zip(&new).filter(|(old, _)| !old.is_empty());
        let following = Area::union(used.map(|(old, new)| *old & new.shifted((-by.0, -by.1))));
        for from in following.pieces(&Area::ALL) {
            let to = from.shifted(by);
            let ends = (from - to) | (to - from);
            let is_far = by.0.unsigned_abs().max(by.1.unsigned_abs()) > NEAR;
            let is_one_of_many = from.count() <= SPECK && before.free.count() > 2 * SPECK;
            // So looks a level that falls in one tank and rises in another.
            let flows = (from - before.leaning).is_empty() && (to - after.leaning).is_empty();
            let has_left = 3 * (ends & *changed).count() >= 2 * ends.count();
            if is_far && (is_one_of_many || flows) || !has_left {
                continue;
            }
            let shares = [before.share(&from), after.share(&to)];
            if shares[0].max(shares[1]) >= 70 && shares[0].min(shares[1]) >= 40 {
                found.push(Tracked { from, to, turn: None });
            }
        }
    }
    found
}

/// The offsets that take the corners of large pieces to those of like pieces.
fn offsets(before: &Side, after: &Side) -> Vec<Offset> {
    let [old, new] = [before, after].map(|side| {
        Vec::from_iter(side.things().map(|it| (it.colour, it.area.count(), it.area.bounds())))
    });
    let votes = old.iter().flat_map(|&(colour, size, from)| {
        new.iter().filter(move |other| other.0 == colour).flat_map(move |&(_, other_size, to)| {
            let weight = 100 * size.min(other_size).pow(2) / size.max(other_size);
            let corners = from.corners().into_iter().zip(to.corners());
            corners.map(|(from, to)| offset(from, to)).map(move |by| {
                (by, 100 * weight / (32 + by.0.unsigned_abs() + by.1.unsigned_abs()))
            })
        })
    });
    super::most_voted(votes, MOST_OFFSETS)
}
