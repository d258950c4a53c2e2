//! What the proved archives of a folder come to, with each game counted once.

use std::collections::BTreeMap;

use super::listing::Record;
use crate::author::archive::Aim;
use crate::show::report::Score;

#[derive(Default)]
pub struct Totals {
    pub games: usize,
    pub levels: usize,
    pub won: usize,
    /// Those that the models cover.
    pub steps: usize,
    /// The wins of all games, unless an archive does not list its own.
    pub wins: Score,
}

impl Totals {
    /// Takes records with their games' ids. Of a game's archives it counts the one that proves most.
    pub fn of<'a>(records: impl Iterator<Item = (&'a str, &'a Record)>) -> Self {
        let merit = |record: &Record| {
            (
                !record.parser_trusted,
                record.levels.won,
                record.wins.shortest(),
                record.steps.covered(),
            )
        };
        let mut best = BTreeMap::new();
        for (id, record) in records.filter(|(_, record)| record.verdict == Aim::Proved) {
            let kept = best.entry(id).or_insert(record);
            if merit(record) > merit(kept) {
                *kept = record;
            }
        }
        let sum = |count: fn(&Record) -> usize| {
            best.values().map(|record| count(record)).fold(0, usize::saturating_add)
        };
        let won = sum(|record| record.levels.won);
        let wins = Vec::from_iter(best.values().flat_map(|record| record.wins.0.clone()));
        Self {
            games: best.len(),
            levels: sum(|record| record.levels.total),
            steps: sum(|record| record.steps.covered()),
            wins: if wins.len() == won { Score(wins) } else { Score::default() },
            won,
        }
    }
}
