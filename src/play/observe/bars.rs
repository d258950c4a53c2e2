//! Finds the strips that one colour covers from one end, as a budget's bar is covered.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use serde::Serialize;

use super::area::{Area, layers};
use super::patches::by_colours;
use crate::base::Result;
use crate::play::Frame;
use crate::play::footage::Scene;
use crate::play::pixels::{Rect, colour};

const THICKEST: usize = 4;
/// Most bars are no thicker than this.
const THIN: usize = 2;
const MOST_SUSPECTS: usize = 64;
/// A step that changes more pairs of colours than this draws a new screen.
const MOST_PAIRS: usize = 64;
const SHORTEST: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Bar {
    #[serde(flatten)]
    pub rect: Rect,
    /// The way in which the spent part grows.
    pub grows: Way,
    pub colour: u8,
    pub spent_colour: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Way {
    Up,
    Down,
    Left,
    Right,
}

/// The pixels of one thin rectangle that a step took from one colour to another.
struct Tick {
    rect: Rect,
    colours: (u8, u8),
}

impl Way {
    const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Up, Self::Down];

    /// The line of pixels that lies `steps` this way from a rectangle's other end.
    fn slice(self, rect: Rect, steps: usize) -> Option<Rect> {
        let (x, y) = match self {
            Self::Up => (rect.x, (rect.y + rect.height - 1).checked_sub(steps)?),
            Self::Down => (rect.x, rect.y + steps),
            Self::Left => ((rect.x + rect.width - 1).checked_sub(steps)?, rect.y),
            Self::Right => (rect.x + steps, rect.y),
        };
        let (width, height) = if self.is_level() { (1, rect.height) } else { (rect.width, 1) };
        (x < Frame::SIDE && y < Frame::SIDE).then_some(Rect { x, y, width, height })
    }

    fn is_level(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// A rectangle's length this way, and its thickness.
    fn measure(self, rect: Rect) -> (usize, usize) {
        if self.is_level() { (rect.width, rect.height) } else { (rect.height, rect.width) }
    }
}

impl Bar {
    pub fn length(&self) -> usize {
        self.grows.measure(self.rect).0
    }

    /// How much is spent on a screen, if that shows the bar.
    pub fn spent(&self, screen: &Frame) -> Option<usize> {
        let slices = || (0..self.length()).filter_map(|at| self.grows.slice(self.rect, at));
        let spent = slices().take_while(|slice| is_all(screen, slice, self.spent_colour)).count();
        slices().skip(spent).all(|slice| is_all(screen, &slice, self.colour)).then_some(spent)
    }

    /// Whether a level spends it bit by bit, and often. Other things grow at the edges too.
    fn is_in(&self, scenes: &[&Scene]) -> bool {
        let (mut steps, mut shown, mut rises, mut falls) = (0, 0, 0, 0);
        for scene in scenes {
            for pair in Vec::from_iter(scene.screens().map(|screen| self.spent(screen))).windows(2)
            {
                steps += 1;
                if let [Some(before), Some(after)] = *pair {
                    shown += usize::from(before < self.length());
                    falls += usize::from(after < before);
                    rises += usize::from(before < after && after - before <= self.length() / 4);
                }
            }
        }
        let is_budget_like =
            self.grows.measure(self.rect).1 <= THIN && at_edge(self.rect, self.grows);
        let rarest = if is_budget_like {
            20
        } else if self.length() >= Frame::SIDE / 2 {
            6
        } else {
            2
        };
        (rises >= SHORTEST || 2 * shown > steps)
            && (rises + 1) * rarest > shown
            && rises >= 3 * falls
    }
}

/// `42x2 at (13,61): 11 -> 3, going right`.
impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { rect, grows, colour, spent_colour } = self;
        write!(f, "{rect}: {colour} -> {spent_colour}, going {grows}")
    }
}

impl fmt::Display for Way {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

fn is_all(screen: &Frame, rect: &Rect, wanted: u8) -> bool {
    rect.pixels().all(|(x, y)| colour(screen, x, y) == wanted)
}

/// The bars of each level. One that hardly moves on a level is known from the others.
pub fn find(
    levels: &BTreeMap<usize, Vec<&Scene>>,
    go_on: fn() -> Result<()>,
) -> Result<BTreeMap<usize, Vec<Bar>>> {
    let mut found = BTreeMap::new();
    for (&level, scenes) in levels {
        let mut all = BTreeSet::new();
        for scene in scenes {
            all.extend(suspects(scene, go_on)?);
        }
        found.insert(level, shown_in(scenes, all));
    }
    // Away from the edges, what grows on few levels is a part of the game, such as a liquid.
    let all = Vec::from_iter(found.values().flatten().copied());
    let is_usual = |bar: &Bar| 3 * all.iter().filter(|other| *other == bar).count() > levels.len();
    let all = all.iter().filter(|bar| at_edge(bar.rect, bar.grows) || is_usual(bar));
    let all = BTreeSet::from_iter(all.copied());
    found.values_mut().for_each(|bars| bars.retain(|bar| all.contains(bar)));
    for (level, bars) in found.iter_mut().filter(|(_, bars)| bars.is_empty()) {
        *bars = shown_in(&levels[level], all.clone());
    }
    Ok(found)
}

/// Of those that overlap, the longest.
fn shown_in(scenes: &[&Scene], suspects: BTreeSet<Bar>) -> Vec<Bar> {
    let (mut bars, mut taken) = (Vec::from_iter(suspects), Area::EMPTY);
    bars.sort_by_key(|bar| Reverse(bar.length()));
    bars.truncate(MOST_SUSPECTS);
    bars.retain(|bar| {
        let is_shown = !taken.meets(&bar.rect.into()) && bar.is_in(scenes);
        taken = if is_shown { taken | bar.rect.into() } else { taken };
        is_shown
    });
    bars
}

/// A bar for each place where one tick is soon followed by another beside it.
fn suspects(scene: &Scene, go_on: fn() -> Result<()>) -> Result<Vec<Bar>> {
    let steps =
        scene.steps().filter_map(|(before, shot)| Some(ticks(before, shot.screen.as_ref()?)));
    // By the slice at which the next tick would start: the first tick, and the number so far.
    let mut chains = BTreeMap::<(Way, (u8, u8), Rect), (Rect, usize)>::new();
    for Tick { rect, colours } in steps.flatten() {
        go_on()?;
        for way in Way::ALL.into_iter().filter(|way| way.measure(rect).1 <= THICKEST) {
            let chain = way.slice(rect, 0).and_then(|start| chains.remove(&(way, colours, start)));
            let (first, count) = chain.unwrap_or((rect, 0));
            let next = way.slice(rect, way.measure(rect).0).unwrap_or_default();
            let kept = chains.entry((way, colours, next)).or_insert((first, 0));
            *kept = if kept.1 > count { *kept } else { (first, count + 1) };
        }
    }
    let bar = |((grows, (colour, spent_colour), _), (first, count)): ((Way, _, _), _)| {
        let slices = (0..).map_while(|at| grows.slice(first, at));
        let slices = slices.take_while(|slice| is_all(&scene.first, slice, colour));
        let rect = Area::union(slices.map(Area::from)).bounds();
        let (length, thickness) = grows.measure(rect);
        let fewest = match (thickness <= THIN, at_edge(rect, grows)) {
            (true, true) => 2,
            (true, false) => 3,
            (false, _) => 3.max(length.min(3 * scene.shots.len() / 4)),
        };
        let is_bar = length >= SHORTEST.max(4 * thickness) && count >= fewest;
        is_bar.then_some(Bar { rect, grows, colour, spent_colour })
    };
    Ok(chains.into_iter().filter_map(bar).collect())
}

fn at_edge(rect: Rect, grows: Way) -> bool {
    let (start, thickness) =
        if grows.is_level() { (rect.y, rect.height) } else { (rect.x, rect.width) };
    start < THICKEST || start + thickness > Frame::SIDE - THICKEST
}

fn ticks(before: &Frame, after: &Frame) -> Vec<Tick> {
    let pairs = by_colours([&layers(before), &layers(after)], Area::differing([before, after]));
    let mut ticks = Vec::new();
    for &(from, to, area) in pairs.iter().filter(|_| pairs.len() <= MOST_PAIRS) {
        // What moves along leaves the opposite change behind it.
        let back = pairs.iter().find(|pair| (pair.0, pair.1) == (to, from));
        for piece in area.pieces(&area) {
            let rect = piece.bounds();
            let is_left = back.is_some_and(|back| back.2.meets(&piece.widened(THICKEST)));
            if piece.is_rect() && !is_left {
                ticks.push(Tick { rect, colours: (from, to) });
            }
        }
    }
    ticks
}
