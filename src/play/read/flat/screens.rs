//! The screens of a flat line.

use std::sync::LazyLock;

use anyhow::{Context, Result, anyhow, ensure};
use regex::Regex;
use serde_json::value::RawValue;

use super::keys::Keys;
use crate::play::read::entry::{Grids, Screens};
use crate::play::read::grids::Lifted;
use crate::play::read::{Frame, hex};

pub const GRID: [&str; 9] = [
    "frames",
    "frame",
    "grid",
    "board",
    "screen",
    "observation",
    "obs",
    "initial_frame",
    "initial_grid",
];
/// How the lifter leaves a grid.
const LIFTED: &str = r#"{"$grid":"#;

static AFTER: LazyLock<Vec<String>> = LazyLock::new(|| timed("after", ["next", "new"]));
static BEFORE: LazyLock<Vec<String>> = LazyLock::new(|| timed("before", ["prev", "old"]));
static HEX: LazyLock<Regex> = LazyLock::new(|| Regex::new(hex::ROWS_IN_JSON).expect("it is valid"));

/// As `after`, `grid_after`, `after_grid` and `next_grid`.
fn timed(word: &str, prefixes: [&str; 2]) -> Vec<String> {
    let before = |key| [word, prefixes[0], prefixes[1]].map(|prefix| format!("{prefix}_{key}"));
    let forms = |key| before(key).into_iter().chain([format!("{key}_{word}")]);
    GRID.into_iter().flat_map(forms).chain([word.to_owned()]).collect()
}

pub fn is_one_grid(value: &RawValue) -> bool {
    value.get().starts_with(LIFTED)
}

pub fn shows_pixels(value: &RawValue) -> bool {
    value.get().contains(LIFTED) || HEX.is_match(value.get())
}

/// The screens after the action, and the one before it if the line has that too.
pub fn of_line(keys: &Keys, line: &Lifted, keep: Grids) -> Result<(Screens, Option<Frame>)> {
    let plain = under(keys, &GRID, line, keep)?;
    let before = under(keys, &BEFORE, line, keep)?;
    let (after, before) = match under(keys, &AFTER, line, keep)? {
        Some(after) => (Some(after), before.or(plain)),
        None => (plain, before),
    };
    Ok((after.unwrap_or_default(), before.and_then(|screens| screens.last)))
}

/// The keys that hold other pixels than the line's `screen`, and are not read.
pub fn unread<'k>(keys: &'k Keys, line: &Lifted, screen: Option<&Frame>) -> Vec<&'k str> {
    let is_known = |name: &str| {
        let mut timed = AFTER.iter().chain(&*BEFORE);
        GRID.contains(&name)
            || ["action_input", "reasoning"].contains(&name)
            || timed.any(|it| it == name)
    };
    let is_other = |value| screen.is_none_or(|screen| line.grid(value) != Some(screen.pixels()));
    let others = keys
        .iter()
        .filter(|&(name, value)| shows_pixels(value) && !is_known(name) && is_other(value));
    others.map(|(name, _)| name).collect()
}

fn under(
    keys: &Keys,
    names: &[impl AsRef<str>],
    line: &Lifted,
    keep: Grids,
) -> Result<Option<Screens>> {
    let mut found: Option<(&str, Screens)> = None;
    for name in names.iter().map(AsRef::as_ref) {
        let screens = keys.raw(name).map(|value| of_value(value, name, line, keep)).transpose()?;
        let Some(screens) = screens.flatten() else { continue };
        match &found {
            Some((first, known)) if known.last.is_some() => ensure!(
                screens.last.is_none() || screens.last == known.last,
                "the screen is ambiguous: `{first}` and `{name}` hold different grids"
            ),
            _ => found = Some((name, screens)),
        }
    }
    Ok(found.map(|(_, screens)| screens))
}

/// `None` for a value that is not meant as pixels, such as a picture's path or a frame's number.
fn of_value(value: &RawValue, name: &str, line: &Lifted, keep: Grids) -> Result<Option<Screens>> {
    let json = value.get();
    let opening = json.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(8);
    match &Vec::from_iter(opening)[..] {
        _ if HEX.is_match(json) => {
            in_hex(json, keep).with_context(|| format!("`{name}`")).map(Some)
        }
        b"[]" | br#"[{"$grid"# | [b'[', b'[', b'[', ..] => {
            Screens::of(&serde_json::from_str::<Vec<_>>(json)?, name, line, keep).map(Some)
        }
        br#"{"$grid""# | [b'[', b'[', ..] => {
            let pixels = line.pixels(value).with_context(|| format!("`{name}`"))?;
            Ok(Frame::from_pixels(pixels).map(Screens::one))
        }
        [b'[', b'0'..=b'9', ..] => {
            let pixels = serde_json::from_str::<Vec<u8>>(json).unwrap_or_default();
            Ok(Frame::from_pixels(&pixels).map(Screens::one))
        }
        _ => Ok(None),
    }
}

/// A screen is one text or a list of its rows, and there may be a list of screens.
fn in_hex(json: &str, keep: Grids) -> Result<Screens> {
    let texts = match serde_json::from_str::<Vec<String>>(json) {
        Ok(rows) if rows.iter().all(|row| row.lines().count() < 2) => vec![rows.join("\n")],
        Ok(texts) => texts,
        Err(_) => serde_json::from_str(json).map(|text| vec![text]).or_else(|_| {
            let lists = serde_json::from_str::<Vec<Vec<String>>>(json);
            lists.map(|lists| lists.iter().map(|rows| rows.join("\n")).collect())
        })?,
    };
    let mut screens = Screens::default();
    for text in texts {
        let screen = hex::screen(&text).map_err(|(row, cause)| anyhow!("row {}: {cause}", row - 1));
        screens.push(screen?, keep);
    }
    Ok(screens)
}
