//! Seeds, and actions by chance.

use fastrand::Rng;

use crate::base::{Result, Stop};
use crate::play::{Action, Attempt, Frame};

/// The engine's number for a click.
pub const CLICK: u8 = 6;
const LAST: u8 = 63;
/// The shares of actions that the game does not offer, and of those that repeat the last.
const UNOFFERED: f32 = 0.02;
const REPEATED: f32 = 0.2;

/// From the system, so that nobody can know it. JavaScript reads numbers of 53 bits exactly.
pub fn seed() -> Result<u64> {
    let bits =
        getrandom::u64().map_err(|error| Stop::Unchecked(format!("no random seed: {error}")));
    Ok(bits? >> (u64::BITS - f64::MANTISSA_DIGITS))
}

pub fn anywhere(rng: &mut Rng) -> Action {
    Action::Click { x: rng.u8(..=LAST), y: rng.u8(..=LAST) }
}

/// A click up to `reach` pixels from another, each way. A key stays as it is.
pub fn near(rng: &mut Rng, action: Action, reach: u8) -> Action {
    let Action::Click { x, y } = action else { return action };
    let mut shifted = |at: u8| rng.u8(at.saturating_sub(reach)..=LAST.min(at + reach));
    Action::Click { x: shifted(x), y: shifted(y) }
}

/// Clicks on or beside the outlines of things. Each colour is as likely, so small things get their share.
pub fn on_edges(rng: &mut Rng, screen: &Frame, count: usize) -> Vec<Action> {
    let mut outlines: [Vec<Action>; 16] = Default::default();
    let mut above = &screen.pixels()[..Frame::SIDE];
    for (row, y) in screen.pixels().chunks(Frame::SIDE).zip(0..) {
        let mut left = row[0];
        for ((&colour, &over), x) in row.iter().zip(above).zip(0..) {
            if colour != left {
                outlines[usize::from(colour)].push(Action::Click { x, y });
                outlines[usize::from(left)].push(Action::Click { x: x - 1, y });
            }
            if colour != over {
                outlines[usize::from(colour)].push(Action::Click { x, y });
                outlines[usize::from(over)].push(Action::Click { x, y: y - 1 });
            }
            left = colour;
        }
        above = row;
    }
    let shown = Vec::from_iter(outlines.iter().filter(|outline| !outline.is_empty()));
    let click = |_| match rng.choice(&shown).and_then(|outline| rng.choice(*outline)) {
        Some(&click) => {
            let reach = rng.u8(..3);
            near(rng, click, reach)
        }
        None => anywhere(rng),
    };
    (0..count).map(click).collect()
}

/// A click on a pixel that differs between two screens.
pub fn on_change(rng: &mut Rng, before: &Frame, after: &Frame) -> Option<Action> {
    let places = (0..=LAST).flat_map(|y| (0..=LAST).map(move |x| Action::Click { x, y }));
    let pixels = before.pixels().iter().zip(after.pixels()).zip(places);
    rng.choice(Vec::from_iter(pixels.filter(|((old, new), _)| old != new).map(|(_, click)| click)))
}

/// The next action of an attempt, with no model to ask. Clicks favour outlines, and those of `win`.
pub fn action(rng: &mut Rng, attempt: &Attempt, offered: &[u8], win: &[Action]) -> Action {
    let last = attempt.steps.last();
    if let Some(last) = last.filter(|_| rng.f32() < REPEATED) {
        return last.action;
    }
    let number = rng.choice(offered).copied().filter(|_| rng.f32() >= UNOFFERED);
    let number = number.unwrap_or_else(|| rng.u8(1..=7));
    if let Some(key) = Action::KEYS.into_iter().find(|key| key.number() == number) {
        return key;
    }
    let screen = last.and_then(|step| step.screen.as_ref()).unwrap_or(&attempt.first);
    match (rng.u8(..4), rng.choice(win).filter(|action| action.number() == CLICK)) {
        (0, _) => anywhere(rng),
        (1, Some(&known)) => near(rng, known, 2),
        _ => on_edges(rng, screen, 1)[0],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_click_on_a_change_is_on_the_pixel_that_changed() {
        let (rng, mut pixels) = (&mut Rng::with_seed(1), [0; Frame::PIXELS]);
        let before = Frame::from_pixels(&pixels).unwrap();
        pixels[5 * Frame::SIDE + 62] = 3;
        let after = Frame::from_pixels(&pixels).unwrap();
        assert_eq!(on_change(rng, &before, &after), Some(Action::Click { x: 62, y: 5 }));
        assert_eq!(on_change(rng, &after, &after), None);
    }
}
