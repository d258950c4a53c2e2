//! The shapes of a line as serde reads them, and the marks that tell their writers apart.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

/// The keys that say what kind of line this is. Other lines may hold anything under them.
#[derive(Deserialize)]
pub struct Keys<'a> {
    #[serde(borrow)]
    pub data: Option<&'a RawValue>,
    pub timestamp: Option<&'a RawValue>,
    pub action_input: Option<&'a RawValue>,
    pub frame: Option<&'a RawValue>,
    pub stray_steps: Option<&'a RawValue>,
    pub tokens: Option<&'a RawValue>,
    pub board: Option<&'a RawValue>,
    pub score: Option<&'a RawValue>,
    pub action_display: Option<&'a RawValue>,
    #[serde(rename = "type")]
    pub kind: Option<&'a RawValue>,
}

/// The `data` of a line, in every dialect but `duck-events`.
#[derive(Deserialize)]
pub struct Data<'a> {
    pub game_id: Option<String>,
    pub guid: Option<String>,
    pub action_input: Option<ActionInput>,
    #[serde(borrow)]
    pub frame: Option<Vec<&'a RawValue>>,
    pub state: Option<State>,
    pub levels_completed: Option<u8>,
    pub score: Option<u8>,
    pub win_levels: Option<u8>,
    pub win_score: Option<u8>,
    /// It only guides the planner, so no shape of it is refused.
    #[serde(borrow)]
    pub available_actions: Option<&'a RawValue>,
    /// Our own key: the steps that normalising left out.
    pub stray_steps: Option<u32>,
}

#[derive(Deserialize)]
#[serde(expecting = "an object with the action under `id`")]
pub struct ActionInput {
    pub id: ActionId,
    pub data: Option<ActionData>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an action is 0 to 7, RESET, or ACTION1 to ACTION7")]
pub enum ActionId {
    Number(u8),
    Name(String),
}

/// The toolkit writes a click as it was given, so `x` and `y` may be anything.
#[derive(Default, Deserialize)]
#[serde(expecting = "an object, with `x` and `y` for a click")]
pub struct ActionData {
    pub game_id: Option<String>,
    pub x: Option<Value>,
    pub y: Option<Value>,
}

/// An `initial` or `action` line of `duck-events`.
#[derive(Deserialize)]
pub struct DuckEvent<'a> {
    #[serde(borrow)]
    pub board: &'a RawValue,
    pub state: State,
    pub score: u8,
    pub action_name: Option<String>,
    pub action_display: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE", try_from = "String")]
pub enum State {
    NotFinished,
    Win,
    GameOver,
    NotPlayed,
}

impl TryFrom<String> for State {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        Ok(match name.to_ascii_uppercase().trim_start_matches("GAMESTATE.") {
            "NOT_FINISHED" | "IN_PROGRESS" | "PLAYING" => Self::NotFinished,
            "WIN" | "WON" => Self::Win,
            "GAME_OVER" | "LOST" => Self::GameOver,
            "NOT_PLAYED" | "NOT_STARTED" => Self::NotPlayed,
            _ => return Err(format!("{name:.40?} is not NOT_FINISHED, WIN or GAME_OVER")),
        })
    }
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.serialize(f)
    }
}

/// A habit of some writers. No file names its dialect, and reading does not depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    Flat,
    AttemptFolders,
    Board,
    State,
    NamedAction,
    GameInAction,
    Score,
    WinScore,
    Tokens,
    NoOpening,
    ActionsLost,
}

/// A file is in the first dialect whose marks it all has, and `actions-only` if there is none.
const DIALECTS: [(&str, &[Mark]); 11] = [
    ("flat", &[Mark::Flat]),
    ("attempt-folders", &[Mark::AttemptFolders]),
    ("duck-events", &[Mark::Board]),
    ("agents-new", &[Mark::ActionsLost]),
    ("site-new", &[Mark::State, Mark::NamedAction, Mark::GameInAction]),
    ("toolkit", &[Mark::State, Mark::NamedAction]),
    ("site-old", &[Mark::Score, Mark::WinScore]),
    ("agents-old", &[Mark::Score]),
    ("benchmarking", &[Mark::State, Mark::Tokens]),
    ("benchmarking", &[Mark::State, Mark::NoOpening]),
    ("human", &[Mark::State]),
];

pub fn name(has: impl Fn(&Mark) -> bool) -> &'static str {
    let found = DIALECTS.iter().find(|(_, marks)| marks.iter().all(&has));
    found.map_or("actions-only", |(name, _)| name)
}

/// `duck-events` has the game only in its file name, `<game id>_p<number>_events.jsonl`.
pub fn duck_game(path: &str) -> Option<String> {
    let file = std::path::Path::new(path).file_name()?.to_str()?;
    let (id, _) = file.split_once("_events")?.0.rsplit_once("_p")?;
    let (game, version) = id.split_once('-')?;
    let is_id = game.len() == 4
        && game.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && matches!(version.len(), 8 | 12)
        && version.bytes().all(|byte| byte.is_ascii_hexdigit());
    is_id.then(|| id.to_owned())
}
