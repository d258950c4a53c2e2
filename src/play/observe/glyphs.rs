//! Finds the signs that turn where they stand. Their strokes need not touch, and some may not change.

use super::area::{Area, Layers};
use super::moves::Tracked;
use super::patches::MOST_PLACES;
use super::sprite::Sprite;
use crate::play::Frame;

const WIDEST: usize = 16;

pub fn turned(frames: [&Frame; 2], [before, after]: [&Layers; 2], changed: &Area) -> Vec<Tracked> {
    let mut found = Vec::new();
    for (old, new) in before.iter().zip(after).filter(|(old, _)| old.meets(changed)) {
        let ink = *old | *new;
        for near in ink.grown().pieces(&(ink & *changed)).into_iter().take(MOST_PLACES) {
            let (from, to, rect) = (near & *old, near & *new, (near & ink).bounds());
            // Anything that has only moved aside would look flipped.
            let stands = from.bounds() == rect && to.bounds() == rect;
            // Ink in a panel: the panel's own colour would turn as well.
            let is_ink = !Area::from(rect).grown().meets(&(ink - rect.into()));
            if stands && is_ink && rect.width.max(rect.height) <= WIDEST {
                let [old, new] =
                    [(frames[0], from), (frames[1], to)].map(|it| Sprite::cut(it.0, &it.1));
                let turn = old.turned().into_iter().find(|(_, turned)| *turned == new);
                let is_alone = ((*changed & Area::from(rect).grown()) - ink).is_empty()
                    && !found.iter().any(|it: &Tracked| it.from.grown().meets(&near));
                found.extend(turn.filter(|_| is_alone).map(|(turn, _)| Tracked {
                    from,
                    to,
                    turn: Some(turn),
                }));
            }
        }
    }
    found
}
