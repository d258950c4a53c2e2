//! Settles which action each screen follows.

use anyhow::anyhow;

use super::{Fault, Line, Said, Seen};
use crate::play::read::dialect::State;
use crate::play::read::entry::{Input, Screens};

/// Afterwards each line has an action, and the screen after it if there is one.
pub fn settle(play: &mut Vec<Line>, warnings: &mut Vec<(usize, String)>) -> Result<(), Fault> {
    if let Some(line) = shows_screens_before(play) {
        let cause = "a RESET stands beside a state that no RESET gives, so each line's screen is \
                     read as the one before its action";
        warnings.push((line, cause.into()));
        let mut earlier = None;
        play.iter_mut().for_each(|line| std::mem::swap(&mut line.said, &mut earlier));
        play.retain(|line| line.said.is_some() || line.screen().is_some());
    } else if let Some(first) = play.first().filter(|first| leaves_order_open(first)) {
        let cause = "each line's screen is taken to be the one after its action";
        warnings.push((first.number, cause.into()));
    }
    let mut settled = Vec::<Line>::new();
    for mut line in play.drain(..) {
        let fault = |cause| Err((line.number, anyhow!("{cause}")));
        match (line.input(), settled.last()) {
            (None, None) => line.said = Some(Said::RESET),
            (None, _) if line.seen.says_reset => line.said = Some(Said::RESET),
            (None, Some(last)) if last.seen.screens.grids.is_none() => {
                line.said = settled.pop().and_then(|asked| asked.said);
            }
            (None, Some(last)) if last.screen() == line.screen() => continue,
            (None, _) => return fault("the screen changes, and the line has no `action`"),
            (Some(Input::Reset), _) => {}
            (Some(_), _) if line.seen.says_reset => {
                return fault("the line is ambiguous: it is marked as a reset, and has an action");
            }
            (Some(_), Some(last)) if jumps(last, &line) => {
                return fault(
                    "the screen before the action is not the one after the last action, so a step \
                     or a RESET is missing",
                );
            }
            (Some(_), None) if line.seen.before.is_some() => {
                let cause = "the screen before the first action is taken to be its level's first";
                warnings.push((line.number, cause.into()));
                settled.push(opening(&line));
            }
            _ => {}
        }
        settled.push(line);
    }
    *play = settled;
    Ok(())
}

/// An agent that logs as it chooses an action writes `GAME_OVER` or `NOT_PLAYED` beside a RESET.
fn shows_screens_before(play: &[Line]) -> Option<usize> {
    let is_own = |said: Said| said.input == Input::Reset && !said.is_answer;
    let tells = |line: &&Line| {
        line.said.is_some_and(is_own)
            && line.seen.before.is_none()
            && line.seen.state.is_some_and(|state| state != State::NotFinished)
    };
    play.iter().find(tells).map(|line| line.number)
}

fn leaves_order_open(first: &Line) -> bool {
    let is_own_move = |said: Said| said.input != Input::Reset && !said.is_answer;
    first.said.is_some_and(is_own_move) && first.screen().is_some() && first.seen.before.is_none()
}

fn jumps(last: &Line, line: &Line) -> bool {
    last.screen().zip(line.seen.before.as_ref()).is_some_and(|(after, before)| after != before)
}

/// The line that would have shown the screen before `first`.
fn opening(first: &Line) -> Line {
    let Seen { levels_completed, level, score, index, levels, .. } = first.seen;
    let seen = Seen {
        screens: first.seen.before.clone().map(Screens::one).unwrap_or_default(),
        state: Some(State::NotFinished),
        guid: first.seen.guid.clone(),
        game_id: first.seen.game_id.clone(),
        levels_completed,
        level,
        score,
        index,
        levels,
        ..Seen::default()
    };
    Line { number: first.number, said: Some(Said::RESET), seen }
}
