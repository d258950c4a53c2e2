//! Takes the game to a level as a player must: by winning each level before it.

use std::collections::BTreeMap;

use super::Game;
use crate::base::{Result, ensure};
use crate::play::{Action, Attempt, Outcome};

/// How many of a level's recorded wins are tried before it is given up.
const MOST_TRIED: usize = 8;

/// The actions of recorded wins, by level, the shortest first.
pub struct Wins(BTreeMap<usize, Vec<Vec<Action>>>);

impl Wins {
    pub fn of<'a>(attempts: impl IntoIterator<Item = &'a Attempt>) -> Self {
        let mut wins = BTreeMap::<usize, Vec<Vec<Action>>>::new();
        for attempt in attempts {
            if attempt.outcome() == Outcome::Won {
                wins.entry(attempt.level).or_default().push(attempt.actions());
            }
        }
        for level in wins.values_mut() {
            level.sort_by_key(Vec::len);
            level.dedup();
            level.truncate(MOST_TRIED);
        }
        Self(wins)
    }

    pub fn of_level(&self, level: usize) -> &[Vec<Action>] {
        self.0.get(&level).map_or(&[], Vec::as_slice)
    }

    /// The first level with no recorded win, which is the last that can be reached.
    pub fn frontier(&self) -> usize {
        (0..).zip(self.0.keys()).take_while(|(place, level)| place == *level).count()
    }

    /// Refuses a level, from 0, that a game of so many levels lacks, or that is past the frontier.
    pub fn require_way_to(&self, level: usize, levels: usize) -> Result<()> {
        let (number, unwon) = (level + 1, self.frontier() + 1);
        ensure!(number <= levels, "there is no level {number}: the game has {levels}");
        ensure!(
            number <= unwon,
            "no recording wins level {unwon}, so level {number} cannot be reached"
        );
        Ok(())
    }

    /// Begins a new play, and leaves it at the first screen of `level`. Returns the attempts on the
    /// way, or `None` if no known win clears one of the levels.
    pub fn travel(&self, game: &mut Game, level: usize) -> Result<Option<Vec<Attempt>>> {
        if level > self.frontier() {
            return Ok(None);
        }
        game.begin_anew()?;
        let mut way = Vec::new();
        for below in 0..level {
            way.extend(game.play_each(below, self.of_level(below))?);
            if game.attempt().level != below + 1 {
                return Ok(None);
            }
        }
        Ok(Some(way))
    }
}
