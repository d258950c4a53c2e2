//! Says which pixels differ: in words for a reader who sees no pictures, and as a PNG.

use std::collections::BTreeMap;

use anyhow::{Context, Result};

use crate::picture::{self, Comparison, colour};
use crate::recording::{Attempt, Frame};
use crate::replay::Fault;
use crate::report::Failure;
use crate::toolchain::Cache;

const MOST_COLOUR_PAIRS: usize = 4;
const COLOURS: [&str; 16] = [
    "white",
    "pale grey",
    "grey",
    "dark grey",
    "near black",
    "black",
    "magenta",
    "pink",
    "red",
    "blue",
    "light blue",
    "yellow",
    "orange",
    "maroon",
    "green",
    "purple",
];

/// Adds to a failure after `length` steps of `attempt`, if the screen differs there.
pub fn add(
    failure: &mut Failure,
    attempt: &Attempt,
    length: usize,
    fault: &Fault,
    cache: &Cache,
) -> Result<()> {
    let screen = |length: usize| match attempt.steps[..length].last() {
        Some(step) => step.screen.as_ref(),
        None => Some(&attempt.first),
    };
    let (Some(drawing), Some(compared), Some(recorded)) =
        (&fault.drawing, &fault.compared, screen(length))
    else {
        return Ok(());
    };
    let previous = length.checked_sub(1);
    let comparison = Comparison {
        before: previous.and_then(|at| Some((screen(at)?, attempt.steps[at].action))),
        drawn: &frame(drawing)?,
        recorded,
        compared: &frame(compared)?,
    };
    failure.message += &format!("\n{}", in_words(&comparison));
    failure.excerpt = Some(super::excerpt::of(&comparison));
    let name = format!("level-{}-line-{}.png", failure.level, failure.line);
    let path = cache.keep_file(&name, comparison.png()?)?;
    failure.picture = Some(path.display().to_string());
    Ok(())
}

/// Reads a frame from hexadecimal digits, of which the last is the top left pixel.
fn frame(digits: &str) -> Result<Frame> {
    let colours = digits
        .chars()
        .rev()
        .chain(std::iter::repeat('0'))
        .take(Frame::PIXELS);
    let colours = colours.map(|digit| u8::try_from(digit.to_digit(16)?).ok());
    let colours: Option<Vec<u8>> = colours.collect();
    (colours.as_deref().and_then(Frame::from_pixels)).context("the replay printed a damaged frame")
}

fn in_words(comparison: &Comparison) -> String {
    let differences = comparison.differences();
    let mut pairs: BTreeMap<(u8, u8), Vec<(usize, usize)>> = BTreeMap::new();
    for &(x, y) in &differences {
        let pair = (
            colour(comparison.drawn, x, y),
            colour(comparison.recorded, x, y),
        );
        pairs.entry(pair).or_default().push((x, y));
    }
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by_key(|(_, pixels)| std::cmp::Reverse(pixels.len()));
    let mut lines: Vec<String> = (pairs.iter().take(MOST_COLOUR_PAIRS))
        .map(|((drawn, recorded), pixels)| {
            let [drawn, recorded] =
                [drawn, recorded].map(|&c| format!("{c} ({})", COLOURS[usize::from(c)]));
            format!("{} drawn in {drawn}, recorded in {recorded}", area(pixels))
        })
        .collect();
    let rest = pairs
        .iter()
        .skip(MOST_COLOUR_PAIRS)
        .flat_map(|(_, pixels)| pixels);
    let rest: Vec<(usize, usize)> = rest.copied().collect();
    if !rest.is_empty() {
        lines.push(format!("{} in other colours", area(&rest)));
    }
    Vec::from_iter(summary(comparison, &differences).into_iter().chain(lines)).join("\n")
}

/// Says whether the model does too little or too much, where it is plainly one of those.
fn summary(comparison: &Comparison, differences: &[(usize, usize)]) -> Option<String> {
    let (before, _) = comparison.before?;
    let keeps = |after: &Frame| {
        (differences.iter()).all(|&(x, y)| colour(after, x, y) == colour(before, x, y))
    };
    let summary = match (keeps(comparison.drawn), keeps(comparison.recorded)) {
        (true, _) => "the game changes these, and the model leaves them as they were:",
        (_, true) => "the model changes these, and the game leaves them as they were:",
        _ => return None,
    };
    Some(summary.to_owned())
}

fn area(pixels: &[(usize, usize)]) -> String {
    let ((left, top), (right, bottom)) = picture::bounds(pixels).unwrap_or_default();
    match pixels.len() {
        1 => format!("1 pixel at x {left}, y {top}"),
        count => format!("{count} pixels within x {left}-{right}, y {top}-{bottom}"),
    }
}
