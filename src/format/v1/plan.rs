//! Cuts the recorded attempts into the parts that the kernel checks one at a time.
//!
//! Attempts that begin alike share parts, so a common beginning is stored and checked once. The
//! plan depends on the recordings alone, and is part of the archive format.
//!
//! For a model with its own parser, each screen of an `Opening` or a `Move` is a reading's number.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

use super::tree::Tree;
use super::{Manifest, Run, pack};
use crate::base::Result;
use crate::format::Kind;
use crate::lean::Budget;
use crate::play::{Action, Attempt, Frame, Outcome};

/// A recorded step, apart from where it was recorded.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub action: Action,
    pub outcome: Outcome,
    pub screen: Option<Frame>,
}

/// A level's first screen.
pub struct Opening {
    pub level: usize,
    pub first: Frame,
    /// The level's number, with a suffix for each further first screen that the level has.
    pub label: String,
    /// The parts played from it. Each comes after its parent, with only descendants of that between.
    pub parts: std::ops::Range<usize>,
}

/// Consecutive steps that the same attempts share.
pub struct Part {
    pub opening: usize,
    pub parent: Option<usize>,
    /// The number of steps between the level's first screen and this part.
    pub offset: usize,
    pub moves: Vec<Move>,
    /// Whether some attempt goes on after it.
    pub continues: bool,
}

/// An attempt, apart from where and how often it was recorded.
pub struct Route {
    pub opening: usize,
    pub parts: Vec<usize>,
    pub steps: usize,
}

/// A recorded attempt: indices into the runs, that run's attempts, and the routes.
#[derive(Clone, Copy)]
pub struct Played {
    pub run: usize,
    pub attempt: usize,
    pub route: usize,
}

pub struct Plan {
    pub kind: Kind,
    /// Sorted by name.
    pub runs: Vec<Run>,
    /// The place of the run that `faithful` is about.
    pub certified: usize,
    /// The number of levels of the game, as far as the model and the recordings tell.
    pub levels: usize,
    /// For a model with its own parser, each different reading, in order of first appearance.
    pub readings: Vec<String>,
    pub openings: Vec<Opening>,
    pub parts: Vec<Part>,
    pub routes: Vec<Route>,
    pub played: Vec<Played>,
    /// The certified run's first clearing attempt on each level, in order of level.
    pub wins: Vec<Played>,
}

impl Plan {
    pub fn new(manifest: &Manifest, mut runs: Vec<Run>, budget: &Budget) -> Result<Self> {
        runs.retain(|run| run.recording.attempts.len() + run.recording.stray_steps > 0);
        runs.sort_by(|a, b| a.name.cmp(&b.name));
        let certified = manifest.certified(&Vec::from_iter(runs.iter().map(|run| &*run.name)))?;
        let (mut numbers, mut attempts) = (HashMap::new(), Vec::new());
        for (place, run) in runs.iter().enumerate() {
            let mut readings = run.readings.iter();
            for (index, attempt) in run.recording.attempts.iter().enumerate() {
                let attempt = match manifest.kind() {
                    Kind::Drawn => Cow::Borrowed(attempt),
                    Kind::Parsed => {
                        Cow::Owned(numbered(attempt, &mut readings, &mut numbers, budget)?)
                    }
                };
                attempts.push((place, index, attempt));
            }
        }
        let mut wins = BTreeMap::new();
        for (index, (run, _, attempt)) in attempts.iter().enumerate() {
            let last = attempt.steps.last();
            if *run == certified && last.is_some_and(|step| step.outcome == Outcome::Won) {
                wins.entry(attempt.level).or_insert(index);
            }
        }

        let mut tree = Tree::default();
        // A certified attempt's first screen gets its level's plain label.
        for &index in wins.values() {
            tree.root(&attempts[index].2);
        }
        let ends = attempts.iter().map(|found| tree.insert(&found.2, budget));
        let ends: Vec<usize> = ends.collect::<Result<_>>()?;
        let cut = tree.cut();

        let (mut routes, mut route_to, mut played) = (Vec::new(), HashMap::new(), Vec::new());
        for (&(run, attempt, _), end) in attempts.iter().zip(ends) {
            let route = *route_to.entry(end).or_insert_with(|| {
                routes.push(cut.route(end));
                routes.len() - 1
            });
            played.push(Played { run, attempt, route });
        }
        let stated = runs.iter().filter_map(|run| run.recording.levels);
        let seen = cut.openings.iter().map(|opening| opening.level + 1);
        let readings =
            BTreeMap::from_iter(numbers.iter().map(|(&json, (number, _))| (number, json)));
        Ok(Self {
            kind: manifest.kind(),
            levels: seen.chain(stated).chain(manifest.levels).max().unwrap_or(0),
            readings: readings.into_values().cloned().collect(),
            wins: wins.values().map(|&index| played[index]).collect(),
            openings: cut.openings,
            parts: cut.parts,
            routes,
            played,
            certified,
            runs,
        })
    }

    pub fn attempt(&self, played: Played) -> &Attempt {
        &self.runs[played.run].recording.attempts[played.attempt]
    }

    /// The number of steps in no attempt.
    pub fn stray_steps(&self) -> usize {
        self.runs.iter().map(|run| run.recording.stray_steps).sum()
    }

    /// The number of steps in all the recordings, repeats included.
    pub fn steps(&self) -> usize {
        let routes = self.played.iter().map(|played| &self.routes[played.route]);
        self.stray_steps() + routes.map(|route| route.steps).sum::<usize>()
    }

    /// A level's first screen as a Lean numeral.
    pub fn first(&self, opening: &Opening) -> String {
        match self.kind {
            Kind::Parsed => pack::number(&opening.first).to_string(),
            Kind::Drawn => pack::frame(&opening.first),
        }
    }

    /// A part's steps as Lean numerals.
    pub fn packed(&self, part: &Part) -> Vec<String> {
        pack::steps(&self.openings[part.opening].first, &part.moves)
    }
}

/// Replaces each screen by the number of its reading, so that one plan serves both kinds of model.
fn numbered<'a>(
    attempt: &Attempt,
    readings: &mut impl Iterator<Item = &'a String>,
    numbers: &mut HashMap<&'a String, (usize, Frame)>,
    budget: &Budget,
) -> Result<Attempt> {
    let mut attempt = attempt.clone();
    let later = attempt.steps.iter_mut().flat_map(|step| &mut step.screen);
    for (screen, json) in [&mut attempt.first].into_iter().chain(later).zip(readings) {
        budget.afford(0)?;
        let next = numbers.len();
        let known = numbers.entry(json).or_insert_with(|| (next, Frame::numbered(next)));
        *screen = known.1.clone();
    }
    Ok(attempt)
}
