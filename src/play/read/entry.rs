//! Reads one line of an official dialect, or of `duck-events`, into the same few facts.

use std::collections::HashSet;

use anyhow::{Context, Result, anyhow, bail, ensure};
use jiff::civil::Date;
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::dialect::{ActionId, Data, DuckEvent, Keys, Mark, State};
use super::grids::Lifted;
use super::{Action, Frame};
use crate::play::pixels::Pixel;

/// What one line says. Scorecards, prompts and the like say nothing.
#[derive(Default)]
pub struct Entry {
    pub step: Option<StepLine>,
    pub stray_steps: usize,
    pub game_id: Option<String>,
    pub levels: Option<usize>,
    pub date: Option<Date>,
    pub marks: Vec<Mark>,
    /// The numbers of the actions that the game offers.
    pub offered: Vec<u8>,
}

/// An action and the situation after it.
#[derive(Clone)]
pub struct StepLine {
    pub guid: Option<String>,
    /// Set where the dialect has no guid, and says instead that a play starts here.
    pub starts_play: bool,
    pub input: Input,
    pub state: Option<State>,
    pub levels_completed: Option<usize>,
    pub screens: Screens,
}

/// The grids of one line.
#[derive(Clone, Default)]
pub struct Screens {
    /// The number of grids, or `None` with no `frame` key.
    pub grids: Option<usize>,
    pub last: Option<Frame>,
    pub before_last: Option<Frame>,
    /// Empty unless all grids are kept.
    pub animation: Vec<Frame>,
}

impl Screens {
    pub fn one(screen: Frame) -> Self {
        Self { grids: Some(1), last: Some(screen), ..Self::default() }
    }

    /// Reads the list of grids under `key`.
    pub fn of(grids: &[&RawValue], key: &str, line: &Lifted, keep: Grids) -> Result<Self> {
        let mut screens = Self::default();
        for (number, grid) in (1..).zip(grids) {
            let pixels = line.pixels(grid).with_context(|| format!("grid {number} of `{key}`"))?;
            if keep == Grids::All || number + 2 > grids.len() {
                Frame::from_pixels(pixels).into_iter().for_each(|it| screens.push(it, keep));
            }
        }
        Ok(Self { grids: Some(grids.len()), ..screens })
    }

    pub fn push(&mut self, screen: Frame, keep: Grids) {
        *self.grids.get_or_insert(0) += 1;
        self.animation.extend((keep == Grids::All).then(|| screen.clone()));
        self.before_last = self.last.replace(screen);
    }
}

/// Equal screens share their memory through `known`.
pub fn shared(screen: &Frame, known: &mut HashSet<Frame>) -> Frame {
    known.get(screen).cloned().unwrap_or_else(|| {
        known.insert(screen.clone());
        screen.clone()
    })
}

/// Which of a line's grids to keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grids {
    LastTwo,
    All,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    Reset,
    Legal(Action),
    IllegalClick,
}

impl Input {
    pub fn clicked(self) -> Option<Pixel> {
        match self {
            Self::Legal(action) => action.clicked(),
            _ => None,
        }
    }

    pub(super) fn new(id: &ActionId, x: Option<&Value>, y: Option<&Value>) -> Result<Self> {
        let name = match id {
            ActionId::Number(0) => "RESET",
            ActionId::Number(number) => &format!("ACTION{number}"),
            ActionId::Name(name) => name,
        };
        Ok(Self::Legal(match name {
            "RESET" => return Ok(Self::Reset),
            "ACTION1" => Action::Up,
            "ACTION2" => Action::Down,
            "ACTION3" => Action::Left,
            "ACTION4" => Action::Right,
            "ACTION5" => Action::Interact,
            "ACTION6" => match (x.and_then(coordinate), y.and_then(coordinate)) {
                (Some(x), Some(y)) => Action::Click { x, y },
                _ => return Ok(Self::IllegalClick),
            },
            "ACTION7" => Action::Undo,
            _ => bail!(
                "unknown action `{:.40}`: an action is 0 to 7, RESET, or ACTION1 to ACTION7",
                name.escape_debug().to_string()
            ),
        }))
    }
}

fn coordinate(value: &Value) -> Option<u8> {
    let value = value.as_f64()?;
    (0..64).find(|&pixel| f64::from(pixel) == value)
}

impl Entry {
    pub fn parse(line: &Lifted, keep: Grids) -> Result<Self> {
        ensure!(line.json.starts_with(b"{"), "not a JSON object");
        let outer: Keys = serde_json::from_slice(&line.json).map_err(without_position)?;
        let is_duck = match outer.board {
            Some(_) => outer.score.or(outer.action_display).is_some(),
            None => outer.action_display.is_some() && !line.has_grids(),
        };
        match (outer.data, outer.board, outer.kind.map(RawValue::get).filter(|_| is_duck)) {
            (Some(data), ..) if data.get().starts_with('{') => {
                let mut entry = Self::from_data(data, line, keep)?;
                entry.date = outer.timestamp.and_then(day);
                Ok(entry)
            }
            (_, Some(_), Some(r#""initial""#)) => Self::from_duck(line, true),
            (_, _, Some(r#""action""#)) => Self::from_duck(line, false),
            _ if outer.action_input.or(outer.frame).is_some() => {
                bail!("the action and the frame are not inside `data`")
            }
            _ => Ok(Self::default()),
        }
    }

    fn from_data(json: &RawValue, line: &Lifted, keep: Grids) -> Result<Self> {
        let keys: Keys = typed(json.get().as_bytes())?;
        if keys.action_input.or(keys.stray_steps).is_none() {
            // To pass over such a line would join two steps that did not follow each other.
            ensure!(keys.frame.is_none(), "a `frame` with no `action_input`");
            return Ok(Self {
                marks: keys.tokens.map(|_| Mark::Tokens).into_iter().collect(),
                ..Self::default()
            });
        }
        ensure!(
            keys.frame.and_then(|frame| line.grid(frame)).is_none(),
            "`frame` is one grid, and must be a list of grids"
        );
        let data: Data = typed(json.get().as_bytes())?;
        let levels = data.win_levels.or(data.win_score);
        let mut entry = Self {
            stray_steps: usize::try_from(data.stray_steps.unwrap_or(0))?,
            game_id: checked_game_id(data.game_id)?,
            levels: levels.filter(|&levels| levels > 0).map(usize::from),
            offered: data.available_actions.map(offered).unwrap_or_default(),
            ..Self::default()
        };
        let Some(action) = data.action_input else {
            return Ok(entry);
        };
        let given = action.data.unwrap_or_default();
        let marks = [
            (Mark::State, data.state.is_some()),
            (Mark::NamedAction, matches!(action.id, ActionId::Name(_))),
            (Mark::GameInAction, given.game_id.is_some()),
            (Mark::Score, data.score.is_some()),
            (Mark::WinScore, data.win_score.is_some()),
        ];
        let marks = marks.into_iter().filter(|mark| mark.1);
        entry.marks = marks.map(|mark| mark.0).collect();
        entry.game_id = entry.game_id.or(checked_game_id(given.game_id)?);

        let screens = data.frame.map(|grids| Screens::of(&grids, "frame", line, keep));
        let screens = screens.transpose()?.unwrap_or_default();
        let levels_completed = data.levels_completed.or(data.score);
        if screens.last.is_some() {
            ensure!(data.state.is_some(), "no `state`");
            ensure!(levels_completed.is_some(), "no `levels_completed` that is a number");
        }
        entry.step = Some(StepLine {
            guid: data.guid,
            starts_play: false,
            input: Input::new(&action.id, given.x.as_ref(), given.y.as_ref())?,
            state: data.state,
            levels_completed: levels_completed.map(usize::from),
            screens,
        });
        Ok(entry)
    }

    fn from_duck(line: &Lifted, initial: bool) -> Result<Self> {
        let event: DuckEvent = typed(&line.json)?;
        let input = if initial {
            Input::Reset
        } else {
            let name = event.action_name.context("no `action_name`")?;
            let (x, y) = event.action_display.as_deref().and_then(mouse).unzip();
            Input::new(&ActionId::Name(name), x.as_ref(), y.as_ref())?
        };
        let board = line.pixels(event.board).context("`board`")?;
        let step = StepLine {
            guid: None,
            starts_play: initial,
            input,
            state: Some(event.state),
            levels_completed: Some(event.score.into()),
            screens: Frame::from_pixels(board).map(Screens::one).unwrap_or_default(),
        };
        Ok(Self { step: Some(step), marks: vec![Mark::Board], ..Self::default() })
    }
}

pub fn offered(list: &RawValue) -> Vec<u8> {
    let number = |id| match id {
        ActionId::Number(number) => Some(number),
        ActionId::Name(name) => name.strip_prefix("ACTION")?.parse().ok(),
    };
    let ids: Vec<ActionId> = serde_json::from_str(list.get()).unwrap_or_default();
    ids.into_iter().filter_map(number).filter(|number| (1..=7).contains(number)).collect()
}

/// Reads `MOUSE(row=R, col=C)` as x and y.
fn mouse(display: &str) -> Option<(Value, Value)> {
    let inside = display.strip_prefix("MOUSE(row=")?.strip_suffix(')')?;
    let (row, column) = inside.split_once(',')?;
    let column = column.trim_start().strip_prefix("col=")?;
    Some((column.parse().ok()?, row.parse().ok()?))
}

/// The date only names an archive, so a timestamp that is not ISO 8601 is passed over.
pub fn day(timestamp: &RawValue) -> Option<Date> {
    let text: String = serde_json::from_str(timestamp.get()).ok()?;
    match text.parse::<jiff::Timestamp>() {
        Ok(moment) => Some(jiff::tz::Offset::UTC.to_datetime(moment).date()),
        Err(_) => text.parse().ok(),
    }
}

/// The id is the only text of a recording that reaches an archive.
pub fn checked_game_id(id: Option<String>) -> Result<Option<String>> {
    let Some(id) = id.filter(|id| !id.is_empty()) else {
        return Ok(None);
    };
    let plain = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
    ensure!(
        id.len() <= 64 && id.chars().all(plain),
        "`game_id` is not an id such as `ar25-0c556536`"
    );
    Ok(Some(id))
}

fn typed<'a, T: Deserialize<'a>>(json: &'a [u8]) -> Result<T> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_slice(json)).map_err(
        |error| match error.path().to_string().as_str() {
            "." => without_position(error.into_inner()),
            path => without_position(error.into_inner()).context(format!("`{path}`")),
        },
    )
}

/// serde counts lines and columns in the text that it was given, which is not the user's file.
pub fn without_position(error: serde_json::Error) -> anyhow::Error {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |split| split.0);
    let cause = cause.replace("expected u8", "expected a whole number from 0 to 255");
    anyhow!("{cause:.200}")
}
