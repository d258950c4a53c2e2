//! What a flat line says apart from its action.

use anyhow::Result;
use jiff::civil::Date;

use super::action::OPENINGS;
use super::keys::Keys;
use super::screens;
use crate::play::read::Frame;
use crate::play::read::dialect::State;
use crate::play::read::entry::{Grids, Screens, checked_game_id, day, offered};
use crate::play::read::gather::split;
use crate::play::read::grids::Lifted;

const COUNT: [&str; 5] = [
    "levels_completed_after",
    "next_levels_completed",
    "levels_completed",
    "levels_cleared",
    "levels_done",
];
const LEVEL: [&str; 7] = [
    "level_after",
    "new_level",
    "next_level",
    "level",
    "level_index",
    "level_idx",
    "current_level",
];
const STATE: [&str; 6] =
    ["state_after", "next_state", "new_state", "state", "game_state", "status"];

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
        let (screens, before) = screens::of_line(keys, line, keep)?;
        // Other lines may hold anything under these keys.
        let seen = Self::without_screens(keys).or_else(|fault| match screens.last.is_some() {
            true => Err(fault),
            false => Ok(Self::default()),
        })?;
        Ok(Self { screens, before, ..seen })
    }

    /// Fills in the play and the game from `last`, and then brings that up to date.
    pub fn go_on_from(&mut self, last: &mut Self) {
        for (own, last) in
            [(&mut self.guid, &mut last.guid), (&mut self.game_id, &mut last.game_id)]
        {
            *last = own.take().or(last.take());
            own.clone_from(last);
        }
        last.levels = self.levels.or(last.levels);
        self.levels = last.levels;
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
            score: small(&["score_after", "next_score", "new_score", "score"]),
            index: keys.get_if_fit(&["i", "step", "step_index", "index", "t", "turn"]),
            says_reset: keys.get_if_fit(&["reset"]) == Some(true)
                || OPENINGS.contains(&kind.to_ascii_lowercase().trim_start_matches("level_")),
            full_reset: keys.get_if_fit(&["full_reset"]) == Some(true),
            guid: guid.map(|(_, value)| format!("{:.200}", value.get())),
            game_id: game_id(keys)?,
            levels: small(&["win_levels", "win_score"]).filter(|&levels| levels > 0),
            date: keys.raw("timestamp").and_then(day),
            offered: keys.raw("available_actions").map(offered).unwrap_or_default(),
            ..Self::default()
        })
    }
}

/// `game` may hold a title instead.
fn game_id(keys: &Keys) -> Result<Option<String>> {
    let id = |names: &[&str]| keys.get_if_fit::<String>(names).map(|id| id.to_ascii_lowercase());
    let other = id(&["gid", "game"]).filter(|id| split(id).0.len() == 4);
    Ok(checked_game_id(id(&["game_id"]))?.or(checked_game_id(other).unwrap_or_default()))
}
