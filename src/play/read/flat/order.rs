//! Settles which action each screen follows.

use anyhow::anyhow;

use super::{Fault, Line, Said, Seen};
use crate::play::read::dialect::State;
use crate::play::read::entry::{Input, Screens};

/// Afterwards each line has an action, and the screen after it if there is one.
pub fn settle(play: &mut Vec<Line>, warnings: &mut Vec<(usize, String)>) -> Result<(), Fault> {
    if let Some(line) = shows_screens_before(play) {
        let cause = "a RESET stands beside a state or screen that no RESET gives, so each line's \
                     screen is read as the one before its action";
        warnings.push((line, cause.into()));
        let mut earlier = None;
        play.iter_mut().for_each(|line| std::mem::swap(&mut line.said, &mut earlier));
        play.retain(|line| line.said.is_some() || line.screen().is_some());
    } else if let Some(first) = leaves_order_open(play) {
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
    // An opening screen often stands alone in a document's head.
    if let [Line { seen: first, said: Some(Said { input: Input::Reset, .. }), .. }, second, ..] =
        &mut settled[..]
    {
        first.state = first.state.or(second.seen.state.and(Some(State::NotFinished)));
        if first.levels_completed.or(first.level).or(first.score).is_none() {
            let Seen { levels_completed, level, score, .. } = second.seen;
            (first.levels_completed, first.level, first.score) = (levels_completed, level, score);
        }
    }
    *play = settled;
    Ok(())
}

/// An agent that logs as it chooses writes a RESET beside the end that it leaves, and the first
/// screen on the line after.
fn shows_screens_before(play: &[Line]) -> Option<usize> {
    let first = play.first()?.screen();
    let tells = |&(at, line): &(usize, &Line)| {
        let is_own = |said: Said| said.input == Input::Reset && !said.is_answer;
        let restarts_late = line.screen() != first
            && play.get(at + 1).is_some_and(|next| {
                first.is_some() && next.screen() == first && next.input() != Some(Input::Reset)
            });
        let has_ended = line.seen.state.is_some_and(|state| state != State::NotFinished);
        // A 0 may be a move, and the next one may take it back.
        let tells = |said: Said| is_own(said) && (has_ended || restarts_late && !said.is_bare(0));
        line.said.is_some_and(tells) && line.seen.before.is_none()
    };
    play.iter().enumerate().find(tells).map(|(_, line)| line.number)
}

/// The first move, unless its screen differs from one that opens the play.
fn leaves_order_open(play: &[Line]) -> Option<&Line> {
    let at = play.iter().position(|line| line.input().is_some_and(|it| it != Input::Reset))?;
    let (first, opening) = (&play[at], play[..at].last().and_then(Line::screen));
    let is_own = !first.said?.is_answer && first.seen.before.is_none();
    (is_own && first.screen().is_some() && (opening.is_none() || opening == first.screen()))
        .then_some(first)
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
