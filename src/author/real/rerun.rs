//! Plays an archive's attempts again in the real game, in their order. `verify::real` judges the result.

use fastrand::Rng;

use super::chance;
use crate::author::progress::Bar;
use crate::base::Result;
use crate::format::v1::Plan;
use crate::game::{Game, Wins};
use crate::play::{Attempt, Outcome};
use crate::verify::real::{Rerun, first_difference};

/// How many other pasts of each kind an attempt gets, if the game plays it differently.
const OTHER_PASTS: usize = 8;
const STEPS_OF_A_PAST: usize = 12;

/// For each run, one for each attempt. `carries_state` is the author's word, and can only raise a doubt.
pub fn all(game: &mut Game, plan: &Plan, carries_state: bool) -> Result<Vec<Vec<Rerun>>> {
    let attempts = || plan.runs.iter().flat_map(|run| &run.recording.attempts);
    let bar = Bar::new("Playing the real game", attempts().map(|it| it.steps.len()).sum());
    let mut player =
        Player { game, wins: Wins::of(attempts()), has_detoured: false, carries_state };
    plan.runs.iter().map(|run| player.run(&run.recording.attempts, &bar)).collect()
}

struct Player<'a> {
    game: &'a mut Game,
    wins: Wins,
    /// Whether this play has had other actions than the run's own.
    has_detoured: bool,
    /// Whether the game is said or seen to keep state from one attempt to the next.
    carries_state: bool,
}

impl Player<'_> {
    fn run(&mut self, attempts: &[Attempt], bar: &Bar) -> Result<Vec<Rerun>> {
        let (mut reruns, mut began, mut has_failed) = (Vec::new(), 0, false);
        for (at, attempt) in attempts.iter().enumerate() {
            let mut real = self.attempt(attempt, at.checked_sub(1).map(|it| &attempts[it]))?;
            let mut is_past_unsure = self.has_detoured;
            if !has_failed && real.is_some() && !repeats(real.as_ref(), attempt) {
                // A run does not say where one play ended, so any attempt at level 1 may begin another.
                let starts = (began + 1..=at).rev().filter(|&it| attempts[it].level == 0);
                for start in starts.take(OTHER_PASTS) {
                    let again = self.last_of_play(&attempts[start..=at])?;
                    if again != real {
                        (self.carries_state, is_past_unsure) = (true, true);
                    }
                    if repeats(again.as_ref(), attempt) {
                        (began, real) = (start, again);
                        break;
                    }
                }
                if is_past_unsure && !self.carries_state {
                    self.carries_state = self.depends_on_past(attempt, real.as_ref())?;
                }
            }
            if !repeats(real.as_ref(), attempt) {
                (has_failed, self.has_detoured) = (has_failed || real.is_some(), true);
            }
            bar.add(attempt.steps.len());
            reruns.push(Rerun { real, has_other_past: is_past_unsure && self.carries_state });
        }
        Ok(reruns)
    }

    fn last_of_play(&mut self, attempts: &[Attempt]) -> Result<Option<Attempt>> {
        let mut last = self.attempt(&attempts[0], None)?;
        for pair in attempts.windows(2) {
            last = self.attempt(&pair[1], Some(&pair[0]))?;
        }
        Ok(last)
    }

    /// Whether an attempt goes otherwise than `usual` after some random play and a RESET.
    fn depends_on_past(&mut self, attempt: &Attempt, usual: Option<&Attempt>) -> Result<bool> {
        let mut rng = Rng::with_seed(0);
        for _ in 0..OTHER_PASTS {
            let mut past = Attempt { steps: Vec::new(), ..attempt.clone() };
            self.attempt(&past, None)?;
            while past.steps.len() < STEPS_OF_A_PAST && past.outcome() == Outcome::GoesOn {
                let action =
                    chance::action(&mut rng, &past, &self.game.offered, &attempt.actions());
                let Some(step) = self.game.step(action)? else { break };
                past.steps.push(step);
            }
            if self.attempt(attempt, Some(&past))?.as_ref() != usual {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// `None` if its level cannot be reached. Without an attempt `before`, it begins a new play.
    fn attempt(&mut self, attempt: &Attempt, before: Option<&Attempt>) -> Result<Option<Attempt>> {
        let level = attempt.level;
        let follows_win =
            before.is_some_and(|it| it.outcome() == Outcome::Won && it.level + 1 == level);
        if level > 0 && self.game.is_at_start_of(level) && before.is_some() {
            // A RESET would restart the game. Only other settings of the toolkit let it stay.
            self.has_detoured |= !follows_win;
        } else {
            if before.is_some() && !follows_win {
                self.game.reset()?;
            }
            if before.is_none() || !self.game.is_at_start_of(level) {
                self.has_detoured = level > 0;
                if self.wins.travel(self.game, level)?.is_none() {
                    return Ok(None);
                }
            }
        }
        self.game.play(&attempt.actions()).map(Some)
    }
}

fn repeats(real: Option<&Attempt>, recorded: &Attempt) -> bool {
    real.is_some_and(|real| first_difference(recorded, real).is_none())
}
