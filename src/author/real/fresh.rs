//! Fresh play for an archive's model. The model has no say in it, or it could steer round its faults.

use fastrand::Rng;

use super::Trodden;
use super::chance;
use crate::author::progress::Bar;
use crate::base::{Result, unchecked};
use crate::format::v1::Plan;
use crate::game::{Game, Wins};
use crate::play::{Action, Attempt, Outcome, Recording};

/// The usual number of fresh steps in an attempt, and that of the few which may use up a budget.
const USUAL: usize = 24;
const LONG: usize = 120;

/// Attempts with `steps` fresh steps in all. Their other steps are from the certified wins of the
/// levels in `won`, which the kernel has found covered, so every uncovered step is a fresh one.
pub fn play(
    game: &mut Game,
    plan: &Plan,
    won: &[usize],
    steps: usize,
    seed: u64,
) -> Result<Recording> {
    let known = || plan.runs.iter().flat_map(|run| &run.recording.attempts);
    let (wins, mut rng) = (Wins::of(known()), Rng::with_seed(seed));
    let mut levels = Vec::from_iter(0..game.levels.min(wins.frontier() + 1));
    // With fewer steps than levels, nobody can know which get one.
    rng.shuffle(&mut levels);
    let (bar, mut attempts, mut left) = (Bar::new("Making fresh play", steps), Vec::new(), steps);
    for (place, &level) in levels.iter().enumerate() {
        let certified = plan.wins.iter().map(|&win| plan.attempt(win)).find(|it| it.level == level);
        let win = certified.filter(|_| won.contains(&level)).map_or(Vec::new(), Attempt::actions);
        let mut trodden = Trodden::of(known().filter(|attempt| attempt.level == level));
        let (mut share, mut is_there) = (left.div_ceil(levels.len() - place), false);
        while share > 0 {
            if !is_there && wins.travel(game, level)?.is_none() {
                unchecked!(
                    "the archive's wins no longer lead to level {} in the real game",
                    level + 1
                );
            }
            let longest = if rng.u8(..10) == 0 { LONG } else { 2 * USUAL };
            let most = share.min(rng.usize(1..=longest));
            let (attempt, fresh) = branch(game, &mut rng, &win, &trodden, most)?;
            trodden.add(&attempt.actions());
            if attempt.outcome() != Outcome::Won {
                game.reset()?;
            }
            is_there = game.is_at_start_of(level);
            attempts.push(attempt);
            (share, left) = (share - fresh, left - fresh);
            bar.add(fresh);
        }
    }
    Ok(game.recording(attempts))
}

/// Part of the win, and then up to `most` fresh steps. Also returns their number.
fn branch(
    game: &mut Game,
    rng: &mut Rng,
    win: &[Action],
    trodden: &Trodden,
    most: usize,
) -> Result<(Attempt, usize)> {
    let cut = rng.usize(..win.len().max(1));
    let mut attempt = game.play(&win[..cut])?;
    let mut fresh = 0;
    while fresh < most && attempt.outcome() == Outcome::GoesOn {
        let mut action = chance::action(rng, &attempt, &game.offered, win);
        let is_old = |action| trodden.length_along(&[&win[..cut], &[action]].concat()) > cut;
        for tries in 0..1000 {
            if fresh > 0 || !is_old(action) {
                break;
            }
            action = match tries < 20 {
                true => chance::action(rng, &attempt, &game.offered, win),
                false => chance::anywhere(rng),
            };
        }
        attempt.steps.extend(game.step(action)?);
        fresh += 1;
    }
    Ok((attempt, fresh))
}
