//! Sees objects in the screens of any game. All of it is a guess, made to help an author.
//!
//! `bars`, `scroll` and `ground` come first, since `change` needs them to tell what a step did.
//! `fog`, `counters`, `background` and `cast` then look at a level's changes together.

mod area;
mod background;
mod bars;
mod budget;
mod cast;
mod change;
mod counters;
mod fog;
mod glyphs;
mod ground;
mod moves;
mod patches;
mod pieces;
mod scroll;
mod sprite;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Frame;
use super::footage::{Footage, Scene, Selection, Shot};
use super::pixels::colour;
use crate::base::Result;
use area::{Area, layers};
pub use area::{Offset, offset};
pub use bars::Bar;
pub use budget::{Budget, Rounding, budgets_in_words};
pub use cast::{Mover, movers};
use change::Setting;
pub use change::{Change, Move, Thing};
pub use counters::Counter;
pub use patches::Patch;
pub use pieces::{Piece, pieces};
pub use sprite::{Look, Sprite, Turn};

pub struct Level<'a> {
    /// From 0.
    pub number: usize,
    pub scenes: Vec<&'a Scene>,
    /// Those of all scenes, in order.
    pub steps: Vec<Observed<'a>>,
    pub bars: Vec<Bar>,
    /// The same on all levels.
    pub rounding: Rounding,
    pub fog: Option<u8>,
}

pub struct Observed<'a> {
    pub before: &'a Frame,
    pub shot: &'a Shot,
    /// None where the solved board was not recorded.
    pub change: Option<Change>,
}

/// Studies the whole of each level that the selection touches. `go_on` can end that early.
pub fn levels<'a>(
    footage: &'a Footage,
    selection: &Selection,
    go_on: fn() -> Result<()>,
) -> Result<Vec<Level<'a>>> {
    let levels = footage.levels();
    let mut bars = bars::find(&levels, go_on)?;
    let rounding = Rounding::of(&levels, &bars);
    let is_wanted = |scene: &&Scene| scene.lines().any(|line| selection.has(scene.level, line));
    let study = |(number, scenes)| {
        let bars = bars.remove(&number).unwrap_or_default();
        let mut level = Level { number, scenes, steps: Vec::new(), bars, rounding, fog: None };
        level.observe(go_on)?;
        level.fog = fog::find(&level.steps);
        if level.fog.is_some() {
            level.observe(go_on)?;
        }
        Ok(level)
    };
    levels.into_iter().filter(|(_, scenes)| scenes.iter().any(is_wanted)).map(study).collect()
}

impl Level<'_> {
    pub fn counters(&self) -> Vec<Counter> {
        counters::find(&self.steps)
    }

    pub fn by_scene(&self) -> impl Iterator<Item = (&Scene, &[Observed<'_>])> {
        let mut rest = &self.steps[..];
        self.scenes
            .iter()
            .map(move |&scene| (scene, rest.split_off(..scene.shots.len()).unwrap_or_default()))
    }

    fn observe(&mut self, go_on: fn() -> Result<()>) -> Result<()> {
        self.steps.clear();
        // The steps that are seen from each place, with their scrolls.
        let mut views = BTreeMap::<Offset, Vec<(usize, Option<Offset>)>>::new();
        for scene in &self.scenes {
            let mut view = (0, 0);
            for (before, shot) in scene.steps() {
                go_on()?;
                let scroll = shot
                    .screen
                    .as_ref()
                    .filter(|_| self.fog.is_none())
                    .and_then(|after| scroll::find([before, after]));
                views.entry(view).or_default().push((self.steps.len(), scroll));
                view = scroll.map_or(view, |by| (view.0 + by.0, view.1 + by.1));
                self.steps.push(Observed { before, shot, change: None });
            }
        }
        let bars = Area::union(self.bars.iter().map(|bar| bar.rect.into()));
        for steps in views.values() {
            let screens = steps.iter().flat_map(|&(at, scroll)| {
                let Observed { before, shot, .. } = self.steps[at];
                std::iter::once(before).chain(shot.screen.as_ref().filter(|_| scroll.is_none()))
            });
            let ground = &layers(&ground::guess(&Vec::from_iter(screens), self.fog));
            let setting = Setting { ground, bars, fog: self.fog };
            for &(at, scroll) in steps {
                go_on()?;
                let step = &mut self.steps[at];
                let frames = step.shot.screen.as_ref().map(|after| [step.before, after]);
                step.change = frames.map(|frames| Change::between(frames, scroll, &setting));
            }
        }
        Ok(())
    }
}

impl Observed<'_> {
    /// The colour that a click lands on.
    pub fn clicked(&self) -> Option<u8> {
        self.shot.input.clicked().map(|(x, y)| colour(self.before, x, y))
    }

    fn changed(&self) -> Area {
        self.shot.screen.as_ref().map_or(Area::EMPTY, |after| Area::differing([self.before, after]))
    }
}

/// The offsets with the most weight, at most `count` of them.
fn most_voted(votes: impl Iterator<Item = (Offset, usize)>, count: usize) -> Vec<Offset> {
    let mut totals = FxHashMap::<Offset, usize>::default();
    votes
        .filter(|vote| vote.0 != (0, 0))
        .for_each(|(by, weight)| *totals.entry(by).or_default() += weight);
    let mut totals = Vec::from_iter(totals);
    totals.sort_unstable_by_key(|&(by, total)| (Reverse(total), by));
    totals.into_iter().take(count).map(|(by, _)| by).collect()
}
