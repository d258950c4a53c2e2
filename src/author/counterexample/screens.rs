//! The screens of a counterexample, and for a model with its own parser the reading.

use anyhow::Context;

use super::{Example, Failure, Screens};
use crate::author::runs::Runs;
use crate::base::Result;
use crate::format::v1::Plan;
use crate::play::{Attempt, Frame};

/// The screen after `length` steps.
fn screen(attempt: &Attempt, length: usize) -> Option<Frame> {
    let last = attempt.steps[..length].last();
    last.map_or(Some(attempt.first.clone()), |step| step.screen.clone())
}

/// The model's drawing beside the recorded screen, if they differ.
pub(super) fn differing(plan: &Plan, example: &Example) -> Result<Option<Screens>> {
    let (attempt, length, fault) = (plan.attempt(example.played), example.length, example.fault);
    let (Some(drawing), Some(compared), Some(recorded)) =
        (&fault.drawing, &fault.compared, screen(attempt, length))
    else {
        return Ok(None);
    };
    let previous = length.checked_sub(1);
    Ok(Some(Screens::Differing {
        before: previous.and_then(|at| Some((screen(attempt, at)?, attempt.steps[at].action))),
        drawn: frame(drawing)?,
        recorded,
        compared: frame(compared)?,
    }))
}

/// Adds to a failure in which a model with its own parser departs from the record.
pub(super) fn add_reading(failure: &mut Failure, runs: &Runs, example: &Example) {
    let Example { played, length, fault, .. } = *example;
    let certified = runs.plan.wins.iter().any(|win| win.route == played.route);
    if failure.claim == "grounded" {
        failure.claim = if certified { "faithful" } else { "consistent" };
    }
    if let (Some(view), Some(reading)) = (&fault.view, &fault.reading) {
        failure.view = Some(view.clone());
        failure.reading = Some(reading.clone());
        failure.reading_at = Some(runs.reading_at(played, length));
        failure.screens = screen(runs.plan.attempt(played), length).map(Screens::Read);
    }
}

/// Reads a frame from hexadecimal digits, of which the last is the top left pixel.
fn frame(digits: &str) -> anyhow::Result<Frame> {
    let colours = digits.chars().rev().chain(std::iter::repeat('0')).take(Frame::PIXELS);
    let colours = colours.map(|digit| u8::try_from(digit.to_digit(16)?).ok());
    let colours: Option<Vec<u8>> = colours.collect();
    (colours.as_deref().and_then(Frame::from_pixels)).context("the replay printed a damaged frame")
}
