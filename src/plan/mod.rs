//! Cuts the recorded attempts into the parts that the kernel checks one at a time.
//!
//! Attempts that begin alike share parts, so a common beginning is stored and checked once. The
//! plan depends on the recordings alone, and is part of the archive format.
//!
//! For a model with its own parser, each screen of an `Opening` or a `Move` is a reading's number.

mod credits;
pub mod pack;
mod runs;
mod tree;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};

pub use runs::{Named, Runs};
use tree::Tree;

use crate::readings::Table;
use crate::recording::{Action, Attempt, Frame, Outcome};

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
    /// The number of parts, and of steps, between the level's first screen and this part.
    pub ancestors: usize,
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
    pub runs: Runs,
    /// Present if the model has its own parser.
    pub readings: Option<Table>,
    pub openings: Vec<Opening>,
    pub parts: Vec<Part>,
    pub routes: Vec<Route>,
    pub played: Vec<Played>,
    /// The certified run's first clearing attempt on each level, in order of level.
    pub wins: Vec<Played>,
}

impl Plan {
    pub fn new(runs: Runs) -> Self {
        let mut readings: Option<Table> = None;
        let compared: Vec<Cow<[Attempt]>> = (runs.all.iter())
            .map(|named| match &named.readings {
                Some(own) => readings
                    .get_or_insert_default()
                    .add(&named.run.recording, own)
                    .into(),
                None => Cow::from(&named.run.recording.attempts),
            })
            .collect();
        let attempts: Vec<(usize, usize, &Attempt)> = (compared.iter().enumerate())
            .flat_map(|(run, attempts)| {
                let attempts = attempts.iter().enumerate();
                attempts.map(move |(index, attempt)| (run, index, attempt))
            })
            .collect();
        let mut wins = BTreeMap::new();
        for (index, &(run, _, attempt)) in attempts.iter().enumerate() {
            let last = attempt.steps.last();
            if run == runs.certified && last.is_some_and(|step| step.outcome == Outcome::Won) {
                wins.entry(attempt.level).or_insert(index);
            }
        }

        let mut tree = Tree::default();
        // A certified attempt's first screen gets its level's plain label.
        for &index in wins.values() {
            tree.root(attempts[index].2);
        }
        let ends: Vec<usize> = attempts.iter().map(|found| tree.insert(found.2)).collect();
        let cut = tree.cut();

        let mut routes = Vec::new();
        let mut route_to = HashMap::new();
        let played: Vec<Played> = (attempts.iter().zip(ends))
            .map(|(&(run, attempt, _), end)| {
                let route = *route_to.entry(end).or_insert_with(|| {
                    routes.push(cut.route(end));
                    routes.len() - 1
                });
                Played {
                    run,
                    attempt,
                    route,
                }
            })
            .collect();
        Self {
            wins: wins.values().map(|&index| played[index]).collect(),
            openings: cut.openings,
            parts: cut.parts,
            routes,
            played,
            readings,
            runs,
        }
    }

    pub fn attempt(&self, played: Played) -> &Attempt {
        &self.runs.all[played.run].run.recording.attempts[played.attempt]
    }

    /// The level and the number of steps of each certified attempt.
    pub fn win_lengths(&self) -> Vec<(usize, usize)> {
        let attempts = self.wins.iter().map(|&win| self.attempt(win));
        attempts.map(|win| (win.level, win.steps.len())).collect()
    }

    /// The number of steps in no attempt.
    pub fn stray_steps(&self) -> usize {
        let runs = self.runs.all.iter();
        runs.map(|named| named.run.recording.stray_steps).sum()
    }

    /// The number of steps in all the recordings, repeats included.
    pub fn steps(&self) -> usize {
        let routes = self.played.iter().map(|played| &self.routes[played.route]);
        self.stray_steps() + routes.map(|route| route.steps).sum::<usize>()
    }

    /// A level's first screen as a Lean numeral.
    pub fn first(&self, opening: &Opening) -> String {
        match self.readings {
            Some(_) => pack::number(&opening.first).to_string(),
            None => pack::frame(&opening.first),
        }
    }

    /// A part's steps as Lean numerals.
    pub fn packed(&self, part: &Part) -> Vec<String> {
        pack::steps(&self.openings[part.opening].first, &part.moves)
    }
}
