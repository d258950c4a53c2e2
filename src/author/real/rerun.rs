//! Plays an archive's attempts again in the real game, in their order. `verify::real` judges the result.

use crate::author::progress::Bar;
use crate::base::Result;
use crate::format::v1::Plan;
use crate::game::{Game, Wins};
use crate::play::{Attempt, Outcome};
use crate::verify::real::{Rerun, first_difference};

/// For each run, one for each attempt.
pub fn all(game: &mut Game, plan: &Plan) -> Result<Vec<Vec<Rerun>>> {
    let attempts = || plan.runs.iter().flat_map(|run| &run.recording.attempts);
    let bar = Bar::new("Playing the real game", attempts().map(|it| it.steps.len()).sum());
    let mut player = Player { game, wins: Wins::of(attempts()), has_detoured: false };
    plan.runs.iter().map(|run| player.run(&run.recording.attempts, &bar)).collect()
}

struct Player<'a> {
    game: &'a mut Game,
    wins: Wins,
    /// Whether this play has had other actions than the run's own.
    has_detoured: bool,
}

impl Player<'_> {
    fn run(&mut self, attempts: &[Attempt], bar: &Bar) -> Result<Vec<Rerun>> {
        let (mut reruns, mut began, mut has_failed) = (Vec::<Rerun>::new(), 0, false);
        for (at, attempt) in attempts.iter().enumerate() {
            let mut rerun = self.attempt(attempt, at.checked_sub(1).map(|it| &attempts[it]))?;
            // A run does not say where one play ended and another began. In a game that carries
            // state that matters, so a difference gets one more try, from the last first level.
            let start = (began + 1..=at).rfind(|&it| attempts[it].level == 0);
            if let Some(start) = start.filter(|_| !has_failed && !rerun.repeats(attempt)) {
                began = start;
                let mut again = self.attempt(&attempts[start], None)?;
                for pair in attempts[start..=at].windows(2) {
                    again = self.attempt(&pair[1], Some(&pair[0]))?;
                }
                again.has_other_past |= again.real != rerun.real;
                rerun = again;
            }
            has_failed |= !rerun.repeats(attempt);
            bar.add(attempt.steps.len());
            reruns.push(rerun);
        }
        Ok(reruns)
    }

    /// Without an attempt `before`, it begins a new play.
    fn attempt(&mut self, attempt: &Attempt, before: Option<&Attempt>) -> Result<Rerun> {
        let level = attempt.level;
        let follows_win =
            before.is_some_and(|it| it.outcome() == Outcome::Won && it.level + 1 == level);
        let is_there =
            |game: &Game| game.attempt().level == level && game.attempt().steps.is_empty();
        if level > 0 && is_there(self.game) && before.is_some() {
            // A RESET would restart the game. Only other settings of the toolkit let it stay.
            self.has_detoured |= !follows_win;
        } else {
            if before.is_some() && !follows_win {
                self.game.reset()?;
            }
            if before.is_none() || !is_there(self.game) {
                self.has_detoured = level > 0;
                if self.wins.travel(self.game, level)?.is_none() {
                    return Ok(Rerun { real: None, has_other_past: true });
                }
            }
        }
        let rerun = Rerun {
            real: Some(self.game.play(&attempt.actions())?),
            has_other_past: self.has_detoured,
        };
        self.has_detoured |= !rerun.repeats(attempt);
        Ok(rerun)
    }
}

impl Rerun {
    fn repeats(&self, attempt: &Attempt) -> bool {
        self.real.as_ref().is_some_and(|real| first_difference(attempt, real).is_none())
    }
}
