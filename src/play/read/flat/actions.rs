//! Settles what the numbers in a log's actions mean, by the screens that follow them.

use std::collections::{HashMap, HashSet};

use anyhow::anyhow;

use super::{Fault, Line};
use crate::play::pixels::{Pixel, colour};
use crate::play::read::Action;
use crate::play::read::entry::Input;

/// Where a button moves things elsewhere, a few clicks hit a changed pixel by chance.
const TELLING_CLICKS: usize = 2;
pub const OPEN_PAIR: &str = "the click is ambiguous: its numbers may be x and y, or row and column, and \
                             no screens show which; name them `x` and `y`, or `row` and `col`";

pub fn settle(plays: &mut [Vec<Line>], warnings: &mut Vec<(usize, String)>) -> Result<(), Fault> {
    if let Some(line) = plays.iter().find_map(|play| zero_that_is_no_reset(play)) {
        let cause = "the actions are ambiguous: 0 is RESET, but the level does not start again here, \
                     so they may count from ACTION1; write their names";
        return Err((line, anyhow!("{cause}")));
    }
    fifth_with_a_place(plays.iter().flatten()).map_or(Ok(()), Err)?;
    let Some(first) = plays.iter().flatten().find(|line| open_pair(line).is_some()) else {
        return Ok(());
    };
    let (line, [as_written, swapped]) = (first.number, hits(plays));
    let all = HashSet::<Pixel>::from_iter(plays.iter().flatten().filter_map(open_pair)).len();
    let tells = |hits: usize| hits >= TELLING_CLICKS && 2 * hits > all;
    let is_swapped = match (as_written, swapped) {
        (hits, 0) if tells(hits) => false,
        (0, hits) if tells(hits) => true,
        _ => return Err((line, anyhow!(OPEN_PAIR))),
    };
    let order = if is_swapped { "row and column" } else { "x and y" };
    let cause =
        format!("clicks are read as {order}, since only so do they fall where screens change");
    warnings.push((line, cause));
    let said = plays.iter_mut().flatten().flat_map(|line| &mut line.said);
    for said in said.filter(|said| said.is_pair && is_swapped) {
        if let Input::Legal(Action::Click { x, y }) = &mut said.input {
            std::mem::swap(x, y);
        }
    }
    Ok(())
}

/// Counted from ACTION1, a click is 5.
pub fn fifth_with_a_place<'a>(lines: impl Iterator<Item = &'a Line>) -> Option<Fault> {
    let placed = lines.filter(|line| line.said.is_some_and(|said| said.has_place));
    let fifths = placed.map(|line| line.said?.is_bare(5).then_some(line.number));
    let line = *fifths.collect::<Option<Vec<_>>>()?.first()?;
    let cause = "the actions are ambiguous: only 5 has a place, as a click has, so they may count \
                 from ACTION1; write their names";
    Some((line, anyhow!(cause)))
}

fn zero_that_is_no_reset(play: &[Line]) -> Option<usize> {
    let (mut firsts, mut before) = (HashMap::new(), None);
    for line in play.iter().filter(|line| line.screen().is_some()) {
        let (level, is_reset) = (line.seen.levels_completed, line.input() == Some(Input::Reset));
        let is_zero = line.said?.is_bare(0);
        if (is_reset || before.is_some_and(|before| before < level))
            && *firsts.entry(level).or_insert(line.screen()) != line.screen()
            && is_zero
        {
            return Some(line.number);
        }
        before = Some(level);
    }
    None
}

/// A click with no names on its numbers, whose order matters.
pub fn open_pair(line: &Line) -> Option<Pixel> {
    line.said.filter(|said| said.is_pair)?.input.clicked().filter(|(x, y)| x != y)
}

/// How many different clicks change their own pixel only as written, and only when swapped.
fn hits(plays: &[Vec<Line>]) -> [usize; 2] {
    let mut hits = [HashSet::new(), HashSet::new()];
    for [last, line] in plays.iter().flat_map(|play| play.array_windows()) {
        if let (Some((x, y)), Some(old), Some(new)) =
            (open_pair(line), last.screen(), line.screen())
            && last.seen.levels_completed == line.seen.levels_completed
        {
            let changes = |x, y| colour(old, x, y) != colour(new, x, y);
            if changes(x, y) != changes(y, x) {
                hits[usize::from(changes(y, x))].insert((x, y));
            }
        }
    }
    hits.map(|clicks| clicks.len())
}
