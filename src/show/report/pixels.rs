//! Says which pixels differ: in words for a reader who sees no pictures, and as a PNG.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::author::counterexample::{Failure, Screens};
use crate::base::Result;
use crate::lean::Cache;
use crate::play::Frame;
use crate::play::pixels::{bounds, colour};
use crate::show::picture::{self, Comparison};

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

/// Adds the picture, which is kept in the cache, and what it shows.
pub fn illustrated(mut failure: Failure, cache: &Cache) -> Result<Failure> {
    let png = match &failure.screens {
        None => return Ok(failure),
        Some(Screens::Read(screen)) => picture::screen(screen, "recorded")?,
        Some(Screens::Differing { before, drawn, recorded, compared }) => {
            let before = before.as_ref().map(|(screen, action)| (screen, *action));
            let comparison = Comparison { before, drawn, recorded, compared };
            failure.message += &format!("\n{}", in_words(&comparison));
            failure.excerpt = Some(super::excerpt::of(&comparison));
            comparison.png()?
        }
    };
    let name = format!("level-{}-line-{}.png", failure.level, failure.line);
    failure.picture = Some(keep(&name, png, cache)?.display().to_string());
    Ok(failure)
}

/// Writes a file for the user to look at after this command.
fn keep(name: &str, bytes: Vec<u8>, cache: &Cache) -> Result<PathBuf> {
    let files = [(name.to_owned(), bytes)];
    if cache.lasts()
        && let Ok(entry) = cache.store_here(&[b"file", &files[0].1], &(), &files)
    {
        return Ok(entry.path(name));
    }
    let suffix = format!("-{name}");
    let (_, path) =
        tempfile::Builder::new().prefix("gen-lean-").suffix(&suffix).tempfile()?.keep()?;
    fs_err::write(&path, &files[0].1)?;
    Ok(path)
}

fn in_words(comparison: &Comparison) -> String {
    let differences = comparison.differences();
    let mut pairs: BTreeMap<(u8, u8), Vec<(usize, usize)>> = BTreeMap::new();
    for &(x, y) in &differences {
        let pair = (colour(comparison.drawn, x, y), colour(comparison.recorded, x, y));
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
    let rest = pairs.iter().skip(MOST_COLOUR_PAIRS).flat_map(|(_, pixels)| pixels);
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
    let ((left, top), (right, bottom)) = bounds(pixels).unwrap_or_default();
    match pixels.len() {
        1 => format!("1 pixel at x {left}, y {top}"),
        count => format!("{count} pixels within x {left}-{right}, y {top}-{bottom}"),
    }
}
