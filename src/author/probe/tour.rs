//! A sample of a probe's attempts, as one play that a model can keep among its runs.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashSet};

use super::session::Compared;
use crate::author::running::Outcome;
use crate::base::Result;
use crate::game::{Game, Wins};
use crate::play::{Action, Attempt};

/// A level's first attempts are its most varied.
const MOST_KEPT: usize = 1000;
/// What it is worth to show a new sort of step, a new pair of sorts in a row, and a new screen.
const WORTHS: [u32; 3] = [100, 10, 1];
/// An attempt is charged so many steps more, or the tour would be all first steps.
const RESTART: u32 = 10;

/// The attempts at one level on which the model and the game agree.
#[derive(Default)]
pub struct Candidates(Vec<Vec<Shown>>);

/// A step, with a hash for each of `WORTHS`.
struct Shown {
    action: Action,
    traits: [u64; WORTHS.len()],
}

impl Candidates {
    pub fn add(&mut self, compared: &Compared) {
        if compared.surprise.is_some() || self.0.len() == MOST_KEPT {
            return;
        }
        // A win would leave the level.
        let steps = compared.ours.iter();
        let steps = steps.take_while(|step| matches!(step.outcome(), Outcome::Ok | Outcome::Lost));
        let shown = steps.scan(0, |last, step| {
            let sort = (step.action.number(), &step.fired, step.outcome(), step.stayed);
            let sort = FxBuildHasher.hash_one(sort);
            let pair = FxBuildHasher.hash_one((std::mem::replace(last, sort), sort));
            let screen = FxBuildHasher.hash_one(step.screen.pixels());
            Some(Shown { action: step.action, traits: [sort, pair, screen] })
        });
        self.0.push(shown.collect());
    }

    /// Beginnings of attempts, of at most `steps` in all. Each shows the most that is new for its length.
    fn choose(&self, mut steps: usize) -> Vec<Vec<Action>> {
        let (mut seen, mut chosen) = (FxHashSet::default(), Vec::new());
        loop {
            let rated = self.0.iter().flat_map(|it| beginnings(&it[..steps.min(it.len())], &seen));
            let Some((_, best)) = rated.max_by(|one, other| one.0.total_cmp(&other.0)) else {
                return chosen;
            };
            seen.extend(best.iter().flat_map(|step| step.traits));
            steps -= best.len();
            chosen.push(best.iter().map(|step| step.action).collect());
        }
    }
}

/// Each beginning whose last step shows something new, with its worth for each step.
fn beginnings<'a>(attempt: &'a [Shown], seen: &FxHashSet<u64>) -> Vec<(f64, &'a [Shown])> {
    let (mut own, mut total, mut rated) = (FxHashSet::default(), 0, Vec::new());
    for ((place, step), cost) in attempt.iter().enumerate().zip(RESTART + 1..) {
        let traits = step.traits.into_iter().zip(WORTHS);
        let new = traits.filter(|(hash, _)| !seen.contains(hash) && own.insert(*hash));
        let worth: u32 = new.map(|(_, worth)| worth).sum();
        total += worth;
        rated.extend((worth > 0).then(|| (f64::from(total) / f64::from(cost), &attempt[..=place])));
    }
    rated
}

/// Each level's part, up to the last that has any. What one leaves of its share goes to the later ones.
pub fn share(levels: &[&Candidates], mut steps: usize) -> Vec<Vec<Vec<Action>>> {
    let has_any = |level: &&&Candidates| level.0.iter().any(|attempt| !attempt.is_empty());
    let mut parts = Vec::new();
    for (place, level) in levels.iter().enumerate() {
        let attempts = level.choose(steps / levels[place..].iter().filter(has_any).count().max(1));
        steps -= attempts.iter().map(Vec::len).sum::<usize>();
        parts.push(attempts);
    }
    while parts.pop_if(|part| part.is_empty()).is_some() {}
    parts
}

/// Plays each level's attempts in a new game, and goes from level to level by the recorded wins.
pub fn play(game: &mut Game, wins: &Wins, levels: &[Vec<Vec<Action>>]) -> Result<Vec<Attempt>> {
    game.begin_anew()?;
    let mut attempts = Vec::new();
    for (level, chosen) in levels.iter().enumerate() {
        let onwards = if level + 1 < levels.len() { wins.of_level(level) } else { &[] };
        attempts.extend(game.play_each(level, chosen.iter().chain(onwards))?);
    }
    // A game that carries state can be won by surprise.
    attempts.extend(attempts.last().and_then(|last| game.opened_by(last.outcome())));
    Ok(attempts)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Action::{Down, Left, Up};

    /// Each step is an action and its sort. Its other traits are the same for all.
    fn candidates(attempts: &[&[(Action, u64)]]) -> Candidates {
        let shown = |&(action, sort)| Shown { action, traits: [sort, 100, 200] };
        Candidates(attempts.iter().map(|steps| steps.iter().map(shown).collect()).collect())
    }

    #[test]
    fn the_most_varied_comes_first_and_nothing_is_shown_twice() {
        let dull = [(Up, 1), (Up, 1), (Up, 1), (Left, 4)];
        let all = candidates(&[&dull, &[(Down, 2), (Up, 1), (Left, 3), (Up, 1)], &[(Down, 2)]]);
        assert_eq!(all.choose(50), [vec![Down, Up, Left], vec![Up, Up, Up, Left]]);
        assert_eq!(all.choose(6), [[Down, Up, Left]]);
        assert_eq!(all.choose(2), [[Down, Up]]);
        assert!(all.choose(0).is_empty());
    }
}
