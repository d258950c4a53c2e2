//! Writes screens and steps as Lean numerals. `unpack` in `claims.lean` reads them.

use std::collections::BTreeMap;

use super::plan::Move;
use crate::play::{Action, Frame, Outcome};

fn digits(colours: &[u8]) -> impl Iterator<Item = char> {
    let digit = |&colour: &u8| char::from(b"0123456789abcdef"[usize::from(colour)]);
    colours.iter().rev().map(digit)
}

/// A whole screen.
pub fn frame(frame: &Frame) -> String {
    "0x".chars().chain(digits(frame.pixels())).collect()
}

/// The number that `Frame::numbered` was given.
pub fn number(frame: &Frame) -> usize {
    let digits = frame.pixels().iter().rev();
    digits.fold(0, |number, &digit| 16 * number + usize::from(digit))
}

/// Consecutive steps, each as its difference from the screen before. The first follows `base`.
pub fn steps(base: &Frame, moves: &[Move]) -> Vec<String> {
    let mut before = base;
    moves
        .iter()
        .map(|step| {
            let after = step.screen.as_ref().unwrap_or(before);
            let patches = patches(std::mem::replace(&mut before, after), after);
            let (x, y) = match step.action {
                Action::Click { x, y } => (x, y),
                _ => (0, 0),
            };
            let outcome = match (step.outcome, &step.screen) {
                (Outcome::GoesOn, _) => 0,
                (Outcome::Won, Some(_)) => 1,
                (Outcome::Lost, _) => 2,
                (Outcome::Won, None) => 3,
            };
            let (count, action) = (patches.len(), step.action.number());
            let code = format!("{}{count:02x}{y:02x}{x:02x}{outcome}{action}", patches.concat());
            format!("0x{}", code.trim_start_matches('0'))
        })
        .collect()
}

/// Rows that change alike share a patch: games draw in blocks several pixels high.
fn patches(before: &Frame, after: &Frame) -> Vec<String> {
    let mut changes: BTreeMap<Vec<u8>, u64> = BTreeMap::new();
    let rows = (before.pixels().chunks(Frame::SIDE)).zip(after.pixels().chunks(Frame::SIDE));
    for (y, (old, new)) in rows.enumerate().filter(|(_, (old, new))| old != new) {
        let change = old.iter().zip(new).map(|(old, new)| old ^ new).collect();
        *changes.entry(change).or_default() |= 1 << y;
    }
    changes
        .iter()
        .map(|(change, rows)| format!("{}{rows:016x}", String::from_iter(digits(change))))
        .collect()
}
