//! The things that move in a recording, and its bars, spelled for `Seen.lean`.

use std::collections::BTreeMap;

use crate::author::terms;
use crate::base::Result;
use crate::lean::interrupt;
use crate::play::footage::{Footage, Selection};
use crate::play::observe::{self, Bar, Level, Look, Mover};
use crate::play::pixels::Pixel;
use crate::play::words::{counted, levels};

const MOST_OBJECTS: usize = 12;
const MOST_BARS: usize = 6;
const MOST_PLACES: usize = 15;

pub struct Seen {
    pub objects: Vec<Object>,
    pub bars: Vec<SeenBar>,
}

pub struct Object {
    pub look: Look,
    pub remark: String,
    pub term: String,
    /// The items of a list of points with their turns, by the level from 0.
    pub starts: Vec<(usize, String)>,
}

pub struct SeenBar {
    pub remark: String,
    pub term: String,
}

impl Seen {
    pub fn of(footage: &Footage) -> Result<Self> {
        let levels = observe::levels(footage, &Selection::default(), interrupt::check)?;
        let mut bars = BTreeMap::<Bar, Vec<&Level>>::new();
        for level in &levels {
            level.bars.iter().for_each(|bar| bars.entry(*bar).or_default().push(level));
        }
        let mut bars = Vec::from_iter(bars);
        bars.sort_by_key(|(_, levels)| levels[0].number);
        Ok(Self {
            objects: observe::movers(&levels, MOST_OBJECTS).iter().map(object).collect(),
            bars: bars.iter().take(MOST_BARS).map(|(one, on)| bar(one, on)).collect(),
        })
    }

    /// `2 moving objects and 1 bar`.
    pub fn in_words(&self) -> String {
        format!(
            "{} and {}",
            counted(self.objects.len(), "moving object"),
            counted(self.bars.len(), "bar")
        )
    }
}

fn object(mover: &Mover) -> Object {
    let points = |places: &[(Pixel, usize)]| {
        let term = |((x, y), quarters): &(Pixel, usize)| format!("(⟨{x}, {y}⟩, {quarters})");
        let lines = places.chunks(5).map(|line| Vec::from_iter(line.iter().map(term)).join(", "));
        Vec::from_iter(lines).join(",\n    ")
    };
    let starts = mover.starts.iter().filter(|(_, places)| places.len() <= MOST_PLACES);
    let numbers = Vec::from_iter(mover.levels.iter().map(|level| level + 1));
    Object {
        look: mover.sprite.look(),
        remark: format!("Moves or turns seen: {}, on {}.", mover.moves, levels(&numbers)),
        term: terms::sprite(&mover.sprite),
        starts: starts.map(|(&level, places)| (level, points(places))).collect(),
    }
}

fn bar(bar: &Bar, on: &[&Level]) -> SeenBar {
    let numbers = Vec::from_iter(on.iter().map(|level| level.number + 1));
    let budgets = Vec::from_iter(on.iter().map(|level| level.budget(bar)));
    let fit = observe::budgets_in_words(&budgets)
        .map(|budgets| format!(" If each action costs 1, it empties in\n{budgets} actions."));
    SeenBar {
        remark: format!("The bar of {}.{}", levels(&numbers), fit.unwrap_or_default()),
        term: terms::bar(bar, on[0].rounding),
    }
}
