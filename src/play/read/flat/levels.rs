//! Settles what a log's `level` means: from where it counts, and whether before or after the action.

use anyhow::anyhow;

use super::{Fault, Line, Seen};
use crate::play::pixels::distance;
use crate::play::read::dialect::State;
use crate::play::read::entry::Input;

/// How many times more pixels a step must change than the level-up after it, to be the real one.
const LATE: usize = 4;
const MEND: &str = "write `levels_completed`, the levels cleared after the action";

/// Afterwards each line with a screen has `levels_completed`, if it says anything of its level.
pub fn settle(plays: &mut [Vec<Line>], warnings: &mut Vec<(usize, String)>) -> Result<(), Fault> {
    // A line with no screen can give a false count.
    let shown = plays.iter().flatten().filter(|line| line.screen().is_some());
    let numbered = Vec::from_iter(shown.filter_map(|line| Some((line.seen.level?, line))));
    let base = match numbered[..] {
        [] => 0,
        _ => base(&numbered, warnings)?,
    };
    warnings.extend(rests_on_a_still_score(plays).map(|line| {
        (line, "`score` is taken to count the levels cleared, though it never changes".into())
    }));
    for play in plays {
        let mut before = None;
        for line in play.iter_mut().filter(|line| line.screen().is_some()) {
            let seen = &mut line.seen;
            // Some writers stay at the last level's number when the game is won.
            let won = |level| usize::from(seen.state == Some(State::Win) && before == Some(level));
            let counted = seen.level.map(|level| level - base).map(|level| level + won(level));
            seen.levels_completed = seen.levels_completed.or(counted).or(seen.score);
            before = seen.levels_completed;
        }
        if let Some(line) = rises_late(play) {
            let cause = "the level is ambiguous: it rises here, a line after the screen was replaced, \
                         so it may be the one before the action";
            return Err((line, anyhow!("{cause}; {MEND}")));
        }
    }
    Ok(())
}

/// The number of the first level.
fn base(numbered: &[(usize, &Line)], warnings: &mut Vec<(usize, String)>) -> Result<usize, Fault> {
    let unwon = || numbered.iter().filter(|(_, line)| line.seen.state != Some(State::Win));
    let score_is_less_by = |base| {
        unwon().count() > 0
            && unwon().all(|(level, line)| line.seen.score.map(|it| it + base) == Some(*level))
    };
    let is_last = |&(level, line): &(usize, &Line)| line.seen.levels == Some(level);
    let restarts = |&(level, line): &(usize, &Line)| level == 1 && line.seen.full_reset;
    let (level, first) = numbered[0];
    if numbered.iter().any(|(level, _)| *level == 0) || score_is_less_by(0) {
        Ok(0)
    } else if score_is_less_by(1) || unwon().any(is_last) || numbered.iter().any(restarts) {
        Ok(1)
    } else if level == 1 && first.input() == Some(Input::Reset) && first.seen.index <= Some(1) {
        let cause = "the play opens at `level` 1 and has no 0, so levels are taken to count from 1";
        warnings.push((first.number, cause.into()));
        Ok(1)
    } else {
        let cause = "`level` is ambiguous: nothing shows whether it counts from 0 or from 1";
        Err((first.number, anyhow!("{cause}; {MEND}")))
    }
}

/// The first line, if nothing but a `score` that could be anything gives the level.
fn rests_on_a_still_score(plays: &[Vec<Line>]) -> Option<usize> {
    let mut shown = plays.iter().flatten().filter(|line| line.screen().is_some()).peekable();
    let first = *shown.peek()?;
    let is_still = |line: &Line| {
        let Seen { levels_completed, level, score, .. } = line.seen;
        levels_completed.or(level).is_none() && score.is_some() && score == first.seen.score
    };
    (!first.said?.is_answer && shown.all(is_still)).then_some(first.number)
}

fn rises_late(play: &[Line]) -> Option<usize> {
    play.array_windows().find_map(|[first, second, third]| {
        let level = |line: &Line| line.seen.levels_completed;
        let change = |old: &Line, new: &Line| Some(distance(old.screen()?, new.screen()?));
        let rises = level(first) == level(second)
            && level(third)? > level(second)?
            && third.seen.state == Some(State::NotFinished)
            && !third.said?.is_answer
            && second.input() != Some(Input::Reset);
        (rises && change(first, second)? > LATE * change(second, third)?).then_some(third.number)
    })
}
