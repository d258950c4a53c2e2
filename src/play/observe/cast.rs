//! The things that move in a recording.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Level, Sprite};
use crate::play::Frame;
use crate::play::pixels::{Pixel, Rect, colour};

const MOST_KINDS: usize = 100;
const FEWEST_MOVES: usize = 4;

pub struct Mover {
    pub sprite: Sprite,
    /// How often it moves, turned or not.
    pub moves: usize,
    /// From 0.
    pub levels: Vec<usize>,
    /// Where it stands on the first screen of each level on which it moves, by the level from 0.
    /// With each place is the number of its quarter turns to the right.
    pub starts: BTreeMap<usize, Vec<(Pixel, usize)>>,
}

/// At most `count`: the busiest of each level first, so that no level goes without. What shows of a
/// thing that is partly hidden is left out.
pub fn movers(levels: &[Level], count: usize) -> Vec<Mover> {
    // By the least of a sprite's turns: the sprite as it first moved, and its moves on each level.
    let mut kinds = BTreeMap::<Sprite, (&Sprite, BTreeMap<usize, usize>)>::new();
    for (at, level) in levels.iter().enumerate() {
        let changes = level.steps.iter().flat_map(|step| &step.change);
        for one in changes.flat_map(|change| &change.moved) {
            let sprite = &one.sprites[0];
            let least = poses(sprite).min().unwrap_or_else(|| sprite.clone());
            let (_, moves) = kinds.entry(least).or_insert((sprite, BTreeMap::new()));
            *moves.entry(at).or_default() += 1;
        }
    }
    let mut kinds = Vec::from_iter(kinds.into_values());
    // Specks move in crowds, and are seldom what a model is about.
    let weight = |sprite: &Sprite| sprite.cells.len().min(16);
    kinds.sort_by_key(|(sprite, moves)| {
        Reverse(moves.values().sum::<usize>() * moves.len() * weight(sprite))
    });
    let mut chosen = Vec::<(_, &Sprite, BTreeMap<usize, usize>)>::new();
    let mut places = vec![0; levels.len()];
    for (sprite, moves) in kinds.into_iter().take(MOST_KINDS) {
        let is_whole = |other: &Sprite| poses(other).any(|pose| sprite.is_part_of(&pose));
        let mut busier = chosen.iter();
        if busier
            .any(|(_, other, on)| moves.keys().all(|at| on.contains_key(at)) && is_whole(other))
        {
            continue;
        }
        let rank = moves.keys().map(|&at| places[at]).min();
        moves.keys().for_each(|&at| places[at] += 1);
        chosen.push((rank, sprite, moves));
    }
    chosen.sort_by_key(|(rank, ..)| *rank);
    let mover = |(_, sprite, moves): (_, &Sprite, BTreeMap<usize, usize>)| {
        let starts = moves.keys().filter_map(|&at| {
            let scene = levels[at].scenes.iter().find(|scene| scene.is_from_start())?;
            Some((levels[at].number, places_of(sprite, &scene.first)))
        });
        let starts = starts.filter(|(_, places)| !places.is_empty()).collect();
        let levels = moves.keys().map(|&at| levels[at].number).collect();
        Mover { sprite: sprite.clone(), moves: moves.values().sum(), levels, starts }
    };
    // What no level starts with can be a slice of something that flows, or a chance match.
    let is_thing = |one: &Mover| {
        let is_plain = one.sprite.cells.windows(2).all(|pair| pair[0] == pair[1]);
        !one.starts.is_empty() || !is_plain && one.moves >= FEWEST_MOVES
    };
    chosen.into_iter().map(mover).filter(is_thing).take(count).collect()
}

fn poses(sprite: &Sprite) -> impl Iterator<Item = Sprite> {
    std::iter::once(sprite.clone()).chain(sprite.turned().into_iter().map(|(_, turned)| turned))
}

/// Where a screen shows a sprite, however turned, as a whole thing and not a part of a larger one.
fn places_of(sprite: &Sprite, screen: &Frame) -> Vec<(Pixel, usize)> {
    let (layers, mut places) = (super::layers(screen), Vec::new());
    let turned = std::iter::successors(Some(sprite.clone()), |pose| Some(pose.clockwise()));
    for (quarters, pose) in turned.take(4).enumerate() {
        let (width, height) = (Frame::SIDE + 1 - pose.width, Frame::SIDE + 1 - pose.height);
        let shows = |&at: &Pixel| pose.pixels(at).all(|((x, y), it)| colour(screen, x, y) == it);
        let is_whole = |&at: &Pixel| pose.area(at).is_whole_in(&layers);
        let corners = Rect { x: 0, y: 0, width, height }.pixels().filter(shows).filter(is_whole);
        places.extend(corners.map(|at| (at, quarters)));
    }
    places.sort_by_key(|&((x, y), _)| (y, x));
    places.dedup_by_key(|place| place.0);
    places
}
