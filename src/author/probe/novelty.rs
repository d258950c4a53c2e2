//! How new a step would be, judged by its rules and its pixels alone, since we know no game.

use std::hash::{BuildHasher, Hash};

use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::author::running::{Outcome, Tried};
use crate::play::pixels::colour;
use crate::play::{Action, Frame};

/// Traits that share a counter only make each other look older.
const COUNTERS: usize = 1 << 22;
/// A tile is 4 by 4 pixels.
const TILES: usize = 256;
const TILES_ACROSS: usize = 16;
/// Hidden counters, such as lives, are small.
const HIGHEST_COUNT: usize = 6;

/// The kinds of trait that a step has. "Its sort" is its key, its rules, its outcome, and whether it
/// changes the world and the screen.
#[derive(Clone, Copy, Hash)]
enum Trait {
    Sort,
    /// Its sort, where another action would lose or win.
    AtBrink,
    AfterOne,
    AfterTwo,
    /// Its sort, with one that came earlier in the attempt.
    AfterAny,
    /// How often its sort has come in the attempt.
    Count,
    /// A colour that takes another's place.
    Recolouring,
    /// Colours that meet on the new screen, wherever that is.
    Meeting,
    /// How a tile looks afterwards.
    Tile,
    /// Its sort, with how a tile looks before: what is tried at each place, and at each length of a bar.
    FromTile,
    Screen,
    /// Its sort, with the pixels round its click.
    ClickedLook,
    ClickedPlace,
    /// As the last two, for a click beside one that the model treats differently.
    BorderLook,
    BorderPlace,
}

/// What a new trait of each kind is worth, in the order of `Trait`.
const WEIGHTS: [f32; 15] =
    [200.0, 60.0, 25.0, 3.0, 8.0, 12.0, 25.0, 10.0, 16.0, 8.0, 1.0, 3.0, 1.0, 12.0, 5.0];

/// A rule that fires on fewer than one step in so many is worth trying again, however old it is.
const SELDOM: usize = 20;
const SELDOM_WORTH: f32 = 40.0;

/// For each kind of trait that a step has, the counter of its rarest.
#[derive(Clone, Copy)]
pub struct Rarest([Option<u32>; WEIGHTS.len()]);

pub struct Novelty {
    counts: Vec<u8>,
    /// Those that any step has changed.
    is_live: [bool; TILES],
    sorts: FxHashSet<u64>,
    /// The steps that were tried, and those of them on which each rule fired.
    steps: usize,
    hits: FxHashMap<usize, usize>,
}

/// What came before a step, in its attempt.
#[derive(Clone)]
pub struct Past {
    screen: Frame,
    tiles: [u64; TILES],
    /// Those that the attempt has changed.
    is_moved: [bool; TILES],
    last_sorts: [u64; 2],
    sorts: FxHashMap<u64, usize>,
}

/// What is known of a step from the others that were tried beside it.
#[derive(Clone, Copy, Default)]
pub struct Setting {
    pub could_lose: bool,
    pub could_win: bool,
    pub is_on_border: bool,
    pub is_unoffered: bool,
}

impl Rarest {
    /// Of a sort of step from a place, and nothing else. One end of `looks` may be a bar, so both count.
    pub fn from_looks(sort: u64, looks: &[(usize, u64)]) -> Self {
        let mut counters = [None; WEIGHTS.len()];
        for (slot, end) in [(Trait::FromTile, looks.first()), (Trait::AfterAny, looks.last())] {
            counters[slot as usize] =
                end.map(|&(tile, look)| counter(Trait::FromTile, [sort, tile as u64, look]));
        }
        Self(counters)
    }
}

impl Novelty {
    pub fn new() -> Self {
        let (sorts, steps, hits) = Default::default();
        Self { counts: vec![0; COUNTERS], is_live: [false; TILES], sorts, steps, hits }
    }

    pub fn rarest(&self, past: &Past, step: &Tried, setting: Setting) -> Rarest {
        let mut rarest = [None; WEIGHTS.len()];
        traits(&self.is_live, past, step, setting, |kind, counter| {
            let known = &mut rarest[kind as usize];
            if known.is_none_or(|known| self.count(counter) < self.count(known)) {
                *known = Some(counter);
            }
        });
        Rarest(rarest)
    }

    pub fn score(&self, rarest: &Rarest) -> f32 {
        let worth = |(counter, weight): (&Option<u32>, f32)| {
            Some(weight / (1.0 + f32::from(self.count((*counter)?))).powi(3))
        };
        rarest.0.iter().zip(WEIGHTS).filter_map(worth).sum()
    }

    /// What a step that goes on is worth for its rules, beside its score.
    pub fn seldom(&self, step: &Tried) -> f32 {
        let is_seldom = |rule| self.hits.get(rule).is_none_or(|hits| hits * SELDOM < self.steps);
        let is_worth =
            step.outcome() == Outcome::Ok && !step.stayed && step.fired.iter().any(is_seldom);
        if is_worth { SELDOM_WORTH } else { 0.0 }
    }

    /// Counts a step as tried. Returns whether it is the first of its sort.
    pub fn learn(&mut self, past: &Past, step: &Tried, setting: Setting) -> bool {
        past.new_looks(step).for_each(|(tile, _)| self.is_live[tile] = true);
        self.steps += 1;
        step.fired.iter().for_each(|&rule| *self.hits.entry(rule).or_default() += 1);
        let counts = &mut self.counts;
        traits(&self.is_live, past, step, setting, |_, counter| {
            counts[counter as usize] = counts[counter as usize].saturating_add(1);
        });
        self.sorts.insert(past.sort(step))
    }

    /// Counts these traits as tried, if they are not yet.
    pub fn spend(&mut self, rarest: &Rarest) {
        for &counter in rarest.0.iter().flatten() {
            self.counts[counter as usize] = self.count(counter).max(1);
        }
    }

    fn count(&self, counter: u32) -> u8 {
        self.counts[counter as usize]
    }
}

impl Past {
    pub fn at(first: &Frame) -> Self {
        let sorts = FxHashMap::default();
        Self {
            screen: first.clone(),
            tiles: tiles(first),
            is_moved: [false; TILES],
            last_sorts: [0; 2],
            sorts,
        }
    }

    pub fn add(&mut self, step: &Tried) {
        let sort = self.sort(step);
        *self.sorts.entry(sort).or_default() += 1;
        self.last_sorts = [sort, self.last_sorts[0]];
        let new = tiles(&step.screen);
        (0..TILES).for_each(|tile| self.is_moved[tile] |= new[tile] != self.tiles[tile]);
        (self.screen, self.tiles) = (step.screen.clone(), new);
    }

    pub fn sort(&self, step: &Tried) -> u64 {
        let shows = step.screen != self.screen;
        hash((step.action.number(), &step.fired, &step.broken, step.outcome(), step.stayed, shows))
    }

    /// Each tile that a step changes, with how it then looks.
    pub fn new_looks(&self, step: &Tried) -> impl Iterator<Item = (usize, u64)> {
        tiles(&step.screen).into_iter().enumerate().filter(|&(tile, look)| look != self.tiles[tile])
    }

    /// Tells apart the clicks on different things.
    pub fn effect(&self, step: &Tried) -> u64 {
        hash((self.sort(step), Vec::from_iter(self.new_looks(step).map(|(tile, _)| tile))))
    }
}

fn traits(
    is_live: &[bool; TILES],
    past: &Past,
    step: &Tried,
    setting: Setting,
    mut meet: impl FnMut(Trait, u32),
) {
    let mut has = |kind: Trait, what: [u64; 3]| meet(kind, counter(kind, what));
    let sort = past.sort(step);
    has(Trait::Sort, [sort, 0, 0]);
    if step.outcome() == Outcome::Unknown {
        return;
    }
    if setting.could_lose || setting.could_win {
        has(Trait::AtBrink, [sort, setting.could_lose.into(), setting.could_win.into()]);
    }
    // Most games treat all that they do not offer alike, so those keys get fewer chances.
    let [last, before_last] = past.last_sorts;
    if setting.is_unoffered {
        return has(Trait::AfterAny, [0, last, step.stayed.into()]);
    }
    has(Trait::AfterOne, [sort, last, 0]);
    has(Trait::AfterTwo, [sort, last, before_last]);
    past.sorts.keys().for_each(|&earlier| has(Trait::AfterAny, [sort, earlier, 0]));
    has(
        Trait::Count,
        [sort, past.sorts.get(&sort).map_or(0, |&it| it.min(HIGHEST_COUNT)) as u64, 0],
    );

    let new = tiles(&step.screen);
    has(Trait::Screen, [hash(new), 0, 0]);
    let mut recolourings = [0_u16; 16];
    for tile in 0..TILES {
        if is_live[tile] || past.is_moved[tile] {
            has(Trait::FromTile, [sort, tile as u64, past.tiles[tile]]);
        }
        if new[tile] != past.tiles[tile] {
            has(Trait::Tile, [tile as u64, new[tile], 0]);
            let (left, top) = (tile % TILES_ACROSS * 4, tile / TILES_ACROSS * 4);
            for (x, y) in (0..16).map(|at| (left + at % 4, top + at / 4)) {
                let [old, new] = [&past.screen, &step.screen].map(|it| colour(it, x, y));
                if old != new {
                    recolourings[usize::from(old)] |= 1 << new;
                    let colours = around(&step.screen, x, y).fold(0, |set, it| set | 1 << it);
                    has(Trait::Meeting, [colours, new.into(), 0]);
                }
            }
        }
    }
    for (old, new) in (0..256).map(|at| (at / 16, at % 16)) {
        if recolourings[old] >> new & 1 == 1 {
            has(Trait::Recolouring, [old as u64, new as u64, 0]);
        }
    }
    if let Action::Click { x, y } = step.action {
        let look =
            around(&past.screen, x.into(), y.into()).fold(0, |all, it| all << 4 | u64::from(it));
        let (look, place) = ([sort, look, 0], [sort, x.into(), y.into()]);
        has(Trait::ClickedLook, look);
        has(Trait::ClickedPlace, place);
        if setting.is_on_border {
            has(Trait::BorderLook, look);
            has(Trait::BorderPlace, place);
        }
    }
}

fn counter(kind: Trait, what: [u64; 3]) -> u32 {
    u32::try_from(hash((kind, what)) >> (u64::BITS - COUNTERS.ilog2())).unwrap_or_default()
}

/// The colours of a pixel and its neighbours. At an edge of the screen, the edge stands for those beyond.
fn around(screen: &Frame, x: usize, y: usize) -> impl Iterator<Item = u8> {
    let near = |at: usize, offset: usize| (at + offset).saturating_sub(1).min(Frame::SIDE - 1);
    (0..9).map(move |at| colour(screen, near(x, at % 3), near(y, at / 3)))
}

/// Each tile's 16 colours, as one number.
fn tiles(screen: &Frame) -> [u64; TILES] {
    let (fours, _) = screen.pixels().as_chunks();
    std::array::from_fn(|tile| {
        let top = tile / TILES_ACROSS * 4 * TILES_ACROSS + tile % TILES_ACROSS;
        let row = |y: usize| u64::from(u32::from_le_bytes(fours[top + y * TILES_ACROSS]));
        row(0) | row(1) << 4 | row(2) << 32 | row(3) << 36
    })
}

fn hash(what: impl Hash) -> u64 {
    FxBuildHasher.hash_one(what)
}
