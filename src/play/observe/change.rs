//! What one step changed, as objects.

use std::cmp::Reverse;

use serde::Serialize;
use serde_with::skip_serializing_none;

use super::area::{Area, Layers, Offset, layers};
use super::moves::{self, SPECK, Side, Tracked};
use super::patches::{self, MOST_PLACES, Patch};
use super::sprite::{Look, Sprite, Turn};
use super::{fog, glyphs, ground};
use crate::play::Frame;
use crate::play::pixels::{Pixel, colour};

/// Where more than this is new, the screen is redrawn, and things that are alike have not moved.
const MOST_PIXELS: usize = Frame::PIXELS / 4;

#[skip_serializing_none]
#[derive(Default, Serialize)]
pub struct Change {
    /// All that differ.
    pub pixels: usize,
    /// How far the whole picture slid.
    pub scroll: Option<Offset>,
    pub fog: Option<Unveiled>,
    pub moved: Vec<Move>,
    pub appeared: Vec<Thing>,
    pub went: Vec<Thing>,
    pub recoloured: Vec<Patch>,
}

#[skip_serializing_none]
#[derive(Serialize)]
pub struct Move {
    /// Top left corners, on the screen before and on the screen after.
    pub from: Pixel,
    pub to: Pixel,
    #[serde(flatten)]
    pub look: Look,
    pub turn: Option<Turn>,
    /// Before the move, and after it.
    #[serde(skip)]
    pub sprites: [Sprite; 2],
}

#[derive(Serialize)]
pub struct Thing {
    pub at: Pixel,
    #[serde(flatten)]
    pub look: Look,
}

#[derive(Serialize)]
pub struct Unveiled {
    pub shown: usize,
    pub hidden: usize,
}

/// What is known of the level round a step.
pub struct Setting<'a> {
    pub ground: &'a Layers,
    pub bars: Area,
    /// The colour of the fog.
    pub fog: Option<u8>,
}

impl Move {
    /// Its pixels before and after.
    pub(super) fn areas(&self) -> [Area; 2] {
        [0, 1].map(|end| self.sprites[end].area([self.from, self.to][end]))
    }
}

impl Change {
    pub const NONE: &Self = &Self {
        pixels: 0,
        scroll: None,
        fog: None,
        moved: Vec::new(),
        appeared: Vec::new(),
        went: Vec::new(),
        recoloured: Vec::new(),
    };

    pub fn between(frames: [&Frame; 2], scroll: Option<Offset>, setting: &Setting) -> Self {
        let [before, after] = frames.map(layers);
        let mut changed = Area::differing(frames);
        let mut change = Self { pixels: changed.count(), scroll, ..Self::default() };
        let on_bars = patches::find([&before, &after], changed & setting.bars);
        changed = changed - setting.bars;
        if let Some(by) = scroll {
            change.add_scrolled(frames, by, setting.bars);
        } else {
            if let Some(fog) = setting.fog {
                let [old, new] = [&before, &after].map(|side| fog::window(side, fog));
                // Beyond a wall of the fog's colour, a little more is in view.
                let rim = ((new - old) | (old - new)).widened(4) - (old & new);
                let [shown, hidden] =
                    [&before, &after].map(|it| changed & rim & it[usize::from(fog)]);
                changed = changed - shown - hidden;
                let [shown, hidden] = [shown.count(), hidden.count()];
                change.fog = (shown + hidden > 0).then_some(Unveiled { shown, hidden });
            }
            changed = change.add_moves(frames, [&before, &after], setting.ground, changed);
            changed = change.add_things(frames, [&before, &after], changed);
            change.recoloured = patches::find([&before, &after], changed);
        }
        change.recoloured.extend(on_bars.into_iter().map(|patch| Patch { bar: true, ..patch }));
        change
    }

    /// Compares the new screen with the old one slid into its place.
    fn add_scrolled(&mut self, [before, after]: [&Frame; 2], by: Offset, bars: Area) {
        let back = |(x, y): Pixel| (x.wrapping_add_signed(-by.0), y.wrapping_add_signed(-by.1));
        let overlap = (Area::ALL - bars).shifted(by) - bars;
        let slid = Frame::painted(|at| {
            let (frame, (x, y)) = if overlap.has(at) { (before, back(at)) } else { (after, at) };
            colour(frame, x, y)
        });
        let (frames, ground) = ([&slid, after], layers(&ground::guess(&[&slid, after], None)));
        let (changed, [old, new]) = (Area::differing(frames), frames.map(layers));
        let rest = self.add_moves(frames, [&old, &new], &ground, changed);
        // What keeps its place on the screen is no news, there or where it would have slid to.
        let differing = Area::differing([before, after]);
        let stays = changed - differing;
        let rest = self.add_things(frames, [&old, &new], rest - stays - stays.shifted(by));
        self.recoloured = patches::find([&old, &new], rest);
        self.moved.retain(|one| overlap.has(one.from) && one.areas()[1].meets(&differing));
        self.moved.iter_mut().for_each(|one| one.from = back(one.from));
        self.went.retain(|one| overlap.has(one.at));
        self.went.iter_mut().for_each(|one| one.at = back(one.at));
    }

    /// Returns the pixels that no move explains.
    fn add_moves(
        &mut self,
        frames: [&Frame; 2],
        sides: [&Layers; 2],
        ground: &Layers,
        changed: Area,
    ) -> Area {
        let mut found = glyphs::turned(frames, sides, &changed);
        let rest =
            |found: &[Tracked]| found.iter().fold(changed, |rest, it| rest - it.from - it.to);
        let others = rest(&found);
        let [before, after] = [0, 1].map(|at| Side::new(frames[at], sides[at], ground, &others));
        found.extend(moves::find(before, after, &others));
        // A speck beside other changes is a scrap of them.
        let near = rest(&found).widened(2);
        found.retain(|it| it.from.count() > SPECK || !near.meets(&(it.from | it.to)));
        if rest(&found).count() > MOST_PIXELS {
            found.clear();
        }
        found.sort_by_key(|it| (Reverse(it.from.count()), it.from.bounds()));
        for tracked in &found {
            let areas = [tracked.from, tracked.to];
            let sprites = [0, 1].map(|end| Sprite::cut(frames[end], &areas[end]));
            let [from, to] = areas.map(|area| area.bounds().corner());
            self.moved.push(Move {
                from,
                to,
                look: sprites[0].look(),
                turn: tracked.turn,
                sprites,
            });
        }
        rest(&found)
    }

    /// A thing is whole on one screen, and its place is part of something larger on the other.
    /// Returns the pixels of no such thing.
    fn add_things(&mut self, frames: [&Frame; 2], sides: [&Layers; 2], changed: Area) -> Area {
        let (clumps, mut rest) = (changed.pieces(&Area::ALL), changed);
        let is_orderly = clumps.len() <= MOST_PLACES && changed.count() <= MOST_PIXELS;
        for clump in clumps.iter().filter(|_| is_orderly) {
            // A scrap among others is part of a place that is redrawn.
            if clump.count() <= SPECK && clump.widened(3).meets(&(changed - *clump)) {
                continue;
            }
            let (list, frame) = match sides.map(|side| clump.is_whole_in(side)) {
                [true, false] => (&mut self.went, frames[0]),
                [false, true] => (&mut self.appeared, frames[1]),
                _ => continue,
            };
            list.push(Thing {
                at: clump.bounds().corner(),
                look: Sprite::cut(frame, clump).look(),
            });
            rest = rest - *clump;
        }
        rest
    }
}
