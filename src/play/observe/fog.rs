//! Finds a colour that hides most of a level, but for a window that moves.

use super::area::{Area, Layers, layers};
use super::{Move, Observed};
use crate::play::Frame;

/// Fewer pixels that come and go are a thing's edges.
const FEWEST_PIXELS: usize = 24;

/// What is in view: the large pieces that are not fog, and all that they enclose. Things of the
/// fog's own colour are seen there, and a panel that is drawn over the fog is left out.
pub fn window(screen: &Layers, fog: u8) -> Area {
    let pieces = (Area::ALL - screen[usize::from(fog)]).pieces(&Area::ALL);
    let largest = pieces.iter().map(Area::count).max().unwrap_or(0);
    Area::union(pieces.iter().filter(|piece| 4 * piece.count() >= largest).map(Area::filled))
}

/// `steps` were read with no fog in mind. Under a fog, what comes into view and what leaves it is
/// in several colours, no move explains it, and it borders on more that stays in view.
pub fn find(steps: &[Observed]) -> Option<u8> {
    let first = layers(steps.first()?.before);
    let fog = (0..16).find(|&colour| 2 * first[usize::from(colour)].count() > Frame::PIXELS)?;
    let (mut large, mut unveilings, mut seen, mut widest) = (0, 0, Area::EMPTY, 0);
    let changes = steps.iter().map(|step| (step, step.changed()));
    for (step, changed) in changes.filter(|(_, changed)| changed.count() >= 2 * FEWEST_PIXELS) {
        let (change, after) = step.change.as_ref().zip(step.shot.screen.as_ref())?;
        let moved = Area::union(change.moved.iter().flat_map(Move::areas));
        let sides = [step.before, after].map(layers);
        let [old, new] = [0, 1].map(|side| window(&sides[side], fog));
        let stays = ((old & new) - changed).count();
        let is_unveiled = |(side, part): (&Layers, Area)| {
            let part = part - side[usize::from(fog)] - moved;
            let colours = side.iter().filter(|layer| layer.meets(&part)).count();
            part.count() >= FEWEST_PIXELS && colours >= 2 && stays >= 2 * part.count()
        };
        let unveils = [(&sides[0], old - new), (&sides[1], new - old)].into_iter().all(is_unveiled);
        let is_solid = 4 * (new & sides[1][usize::from(fog)]).count() < new.count();
        large += 1;
        unveilings += usize::from(unveils && is_solid && change.scroll.is_none());
        (seen, widest) = (seen | old | new, widest.max(new.count()));
    }
    let roams = 4 * seen.count() >= 5 * widest;
    (roams && unveilings >= 2 && 2 * unveilings > large).then_some(fog)
}
