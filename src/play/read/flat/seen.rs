//! What a flat line says apart from its action.

use anyhow::{Context, Result, anyhow, ensure};
use jiff::civil::Date;
use serde_json::value::RawValue;

use super::action::OPENINGS;
use super::keys::Keys;
use crate::play::read::dialect::State;
use crate::play::read::entry::{Grids, Screens, checked_game_id, day, offered};
use crate::play::read::grids::Lifted;
use crate::play::read::{Frame, hex};

pub const GRID: [&str; 7] = ["frames", "frame", "grid", "board", "screen", "observation", "obs"];
const COUNT: [&str; 4] =
    ["levels_completed_after", "levels_completed", "levels_cleared", "levels_done"];
const LEVEL: [&str; 7] = [
    "level_after",
    "new_level",
    "next_level",
    "level",
    "level_index",
    "level_idx",
    "current_level",
];
const STATE: [&str; 4] = ["state_after", "state", "game_state", "status"];

#[derive(Default)]
pub struct Seen {
    pub screens: Screens,
    /// The screen before the action, where the line has both.
    pub before: Option<Frame>,
    pub state: Option<State>,
    pub levels_completed: Option<usize>,
    /// Counted from 0 or from 1.
    pub level: Option<usize>,
    pub score: Option<usize>,
    /// The writer's own count of lines.
    pub index: Option<usize>,
    /// Whether a key other than the action calls it a reset or an opening.
    pub says_reset: bool,
    pub full_reset: bool,
    pub guid: Option<String>,
    pub game_id: Option<String>,
    pub levels: Option<usize>,
    pub date: Option<Date>,
    pub offered: Vec<u8>,
}

impl Seen {
    pub fn of_line(keys: &Keys, line: &Lifted, keep: Grids) -> Result<Self> {
        let under = |names: Vec<String>| screens(keys, &names, line, keep);
        let plain = under(GRID.map(str::to_owned).into())?;
        let (after, before) = match under(timed("after", "next"))? {
            Some(after) => (Some(after), under(timed("before", "prev"))?.or(plain)),
            None => (plain, under(timed("before", "prev"))?),
        };
        let has_screen = after.as_ref().is_some_and(|screens| screens.last.is_some());
        // Other lines may hold anything under these keys.
        let seen = Self::without_screens(keys).or_else(|fault| match has_screen {
            true => Err(fault),
            false => Ok(Self::default()),
        })?;
        Ok(Self {
            screens: after.unwrap_or_default(),
            before: before.and_then(|screens| screens.last),
            ..seen
        })
    }

    pub fn without_screens(keys: &Keys) -> Result<Self> {
        let kind = keys.get_if_fit::<String>(&["type", "event", "kind"]).unwrap_or_default();
        let small = |names: &[&str]| keys.get_if_fit::<u8>(names).map(usize::from);
        let count = |names: &[&str]| keys.get::<u8>(names).map(|count| count.map(usize::from));
        let levels_completed = count(&COUNT)?;
        let guid = keys.among(&["guid", "episode", "episode_id"]).next();
        Ok(Self {
            state: keys.get_if_fit(&STATE).map_or_else(|| keys.get(&STATE), |it| Ok(Some(it)))?,
            levels_completed,
            level: if levels_completed.is_some() { None } else { count(&LEVEL)? },
            score: small(&["score_after", "score"]),
            index: keys.get_if_fit(&["i", "step", "step_index", "index", "t", "turn"]),
            says_reset: keys.get_if_fit(&["reset"]) == Some(true)
                || OPENINGS.contains(&&*kind.to_ascii_lowercase()),
            full_reset: keys.get_if_fit(&["full_reset"]) == Some(true),
            guid: guid.map(|(_, value)| value.get().to_owned()),
            game_id: checked_game_id(keys.get_if_fit(&["game_id", "gid", "game"]))?,
            levels: small(&["win_levels", "win_score"]).filter(|&levels| levels > 0),
            date: keys.raw("timestamp").and_then(day),
            offered: keys.raw("available_actions").map(offered).unwrap_or_default(),
            ..Self::default()
        })
    }
}

/// As `after`, `grid_after`, `after_grid` and `next_grid`.
fn timed(word: &str, prefix: &str) -> Vec<String> {
    let forms = |key| [format!("{key}_{word}"), format!("{word}_{key}"), format!("{prefix}_{key}")];
    GRID.into_iter().flat_map(forms).chain([word.to_owned()]).collect()
}

fn screens(keys: &Keys, names: &[String], line: &Lifted, keep: Grids) -> Result<Option<Screens>> {
    let mut found: Option<(&String, Screens)> = None;
    for (name, value) in names.iter().filter_map(|name| Some((name, keys.raw(name)?))) {
        let Some(screens) = value_as_screens(value, name, line, keep)? else { continue };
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
fn value_as_screens(
    value: &RawValue,
    name: &str,
    line: &Lifted,
    keep: Grids,
) -> Result<Option<Screens>> {
    let json = value.get();
    let rows = serde_json::from_str::<Vec<String>>(json).map(|rows| rows.join("\n"));
    if let Ok(text) = rows.or_else(|_| serde_json::from_str(json))
        && text.split_whitespace().nth(1).is_some_and(hex::is_row)
    {
        let fault = |(row, cause)| anyhow!("`{name}`: row {}: {cause}", row - 1);
        return Ok(Some(Screens::one(hex::screen(&text).map_err(fault)?)));
    }
    let opening = json.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(8);
    match &Vec::from_iter(opening)[..] {
        b"[]" | br#"[{"$grid"# | [b'[', b'[', b'[', ..] => {
            Screens::of(&serde_json::from_str::<Vec<_>>(json)?, name, line, keep).map(Some)
        }
        br#"{"$grid""# | [b'[', b'[', ..] => {
            let pixels = line.pixels(value).with_context(|| format!("`{name}`"))?;
            Ok(Frame::from_pixels(pixels).map(Screens::one))
        }
        _ => Ok(None),
    }
}
