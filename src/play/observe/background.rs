//! A level without the things that move in it.

use super::area::{Area, Layers, layers};
use super::{Level, Observed, fog};
use crate::play::Frame;
use crate::play::pixels::colour;

pub struct Background {
    pub frame: Frame,
    /// Pixels that a moving thing or the fog always hid. They are as on the first screen.
    pub hidden: usize,
    /// Whether the level scrolls, so that this is only its first view.
    pub scrolls: bool,
}

impl Level<'_> {
    /// Each pixel in the first colour that neither a moving thing nor the fog gave it.
    pub fn background(&self) -> Background {
        let (mut found, mut known): (Layers, _) = ([Area::EMPTY; 16], Area::EMPTY);
        let scrolls = |step: &Observed| step.change.as_ref().is_some_and(|it| it.scroll.is_some());
        for (scene, steps) in self.by_scene() {
            let still = &steps[..steps.iter().position(scrolls).unwrap_or(steps.len())];
            for (screen, covered) in scene.screens().zip(covered(still)) {
                let screen = layers(screen);
                let in_view = self.fog.map_or(Area::ALL, |fog| fog::window(&screen, fog));
                let mut new = in_view - known - covered;
                if let Some(fog) = self.fog.filter(|_| known.is_empty()) {
                    let panels = (Area::ALL - in_view - screen[usize::from(fog)]).clusters();
                    new = new | Area::union(panels.iter().map(|panel| panel.bounds().into()));
                }
                found.iter_mut().zip(screen).for_each(|(all, one)| *all = *all | one & new);
                known = known | new;
            }
        }
        let colour = |(x, y)| {
            let layer = (0..).zip(&found).find(|(_, layer)| layer.has((x, y)));
            layer.map_or(colour(&self.scenes[0].first, x, y), |(colour, _)| colour)
        };
        Background {
            frame: Frame::painted(colour),
            hidden: (Area::ALL - known).count(),
            scrolls: self.steps.iter().any(scrolls),
        }
    }
}

/// For each screen round these steps, the pixels of the things that move before it or after it.
fn covered(steps: &[Observed]) -> Vec<Area> {
    let moved = |step: &Observed, end: usize| {
        let moves = step.change.iter().flat_map(|change| &change.moved);
        Area::union(moves.map(|one| one.areas()[end]))
    };
    let mut covered = vec![Area::EMPTY];
    for step in steps {
        covered.push((covered[covered.len() - 1] - step.changed()) | moved(step, 1));
    }
    let mut waiting = Area::EMPTY;
    for (step, covered) in steps.iter().zip(&mut covered).rev() {
        waiting = (waiting - step.changed()) | moved(step, 0);
        *covered = *covered | waiting;
    }
    covered
}
