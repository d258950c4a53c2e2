//! Finds the small places that keep changing while nothing moves through them.

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::area::Area;
use super::sprite::Sprite;
use super::{Change, Move, Observed};
use crate::play::Frame;
use crate::play::pixels::Rect;

const MOST_PIXELS: usize = 121;
const FEWEST_LOOKS: usize = 3;

#[derive(Debug, PartialEq, Eq, Serialize)]
pub struct Counter {
    #[serde(flatten)]
    pub rect: Rect,
    /// How many different things it shows.
    pub looks: usize,
    /// The lines on which it changes.
    pub lines: Vec<usize>,
}

pub fn find(steps: &[Observed]) -> Vec<Counter> {
    let (mut changing, mut busy) = (Area::EMPTY, Area::EMPTY);
    // A flash of the whole screen, or a scroll, says nothing of any one place.
    let is_local = |change: &Change| change.scroll.is_none() && change.pixels < Frame::PIXELS / 4;
    let steps = Vec::from_iter(steps.iter().filter(|it| it.change.as_ref().is_some_and(is_local)));
    for step in &steps {
        let Some(change) = &step.change else { continue };
        let changed = step.changed();
        // The parts of a glyph that turns can pass for things that move a little.
        let is_crossing = |one: &&Move| one.from != one.to && one.look.size.0 * one.look.size.1 > 4;
        let crossed = Area::union(change.moved.iter().filter(is_crossing).flat_map(Move::areas));
        busy = busy | (crossed | Area::of(step.shot.input.clicked())) & changed;
        let bars = change.recoloured.iter().filter(|patch| patch.bar);
        changing = (changing | changed) - Area::union(bars.map(|patch| patch.rect.into()));
    }
    // Pips and digits have gaps between them.
    let places = changing.clusters().into_iter().filter(|place| !place.grown().meets(&busy));
    places.filter_map(|place| counter(place.bounds(), &steps)).collect()
}

fn counter(rect: Rect, steps: &[&Observed]) -> Option<Counter> {
    (rect.width * rect.height <= MOST_PIXELS).then_some(())?;
    let (area, mut looks, mut lines) = (rect.into(), FxHashSet::default(), Vec::new());
    for step in steps {
        let [before, after] =
            [step.before, step.shot.screen.as_ref()?].map(|it| Sprite::cut(it, &area));
        if before != after {
            lines.push(step.shot.line);
            looks.extend([before, after]);
        }
    }
    (looks.len() >= FEWEST_LOOKS).then_some(Counter { rect, looks: looks.len(), lines })
}
