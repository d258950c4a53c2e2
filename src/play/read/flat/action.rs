//! An action as a home-made log writes it.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use serde_json::Value;
use serde_json::value::RawValue;

use super::keys::Keys;
use super::seen::GRID;
use crate::play::read::dialect::ActionId;
use crate::play::read::entry::Input;
use crate::play::read::list::REPEATING;
use crate::play::read::list::text::{self, CLICK};

/// A writer's own key comes before the API's, whose action is sometimes lost.
const ACTION: [&str; 5] = ["action", "action_name", "action_id", "action_taken", "action_input"];
const NAME: [&str; 6] = ["name", "action", "action_name", "id", "action_id", "type"];
/// These hold a click's place, as an object or as two numbers.
const PLACE: [&str; 8] =
    ["data", "action_data", "args", "params", "click", "coords", "position", "pos"];
const AXES: [(&str, &str); 5] = [
    ("x", "y"),
    ("col", "row"),
    ("column", "row"),
    ("click_x", "click_y"),
    ("action_x", "action_y"),
];
/// Other names for ACTION5.
const INTERACT: [&str; 3] = ["perform", "select", "space"];
/// What stands in place of an action on the line of the opening screen.
pub const OPENINGS: [&str; 5] = ["initial", "initial state", "init", "start", "reset"];

static WORDS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?is)^\s*(?:move_)?([\w.]*)(.*)").expect("it is valid"));
static NUMBER: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r#"(?:([a-z]+)['"]?\s*[=:]\s*)?(-?[0-9.]+)"#).expect("it is valid")
});

#[derive(Clone, Copy)]
pub struct Said {
    pub input: Input,
    pub spelling: Spelling,
    /// Whether it is part of the API's answer, whose numbers are the engine's and whose screen follows it.
    pub is_answer: bool,
    /// Whether it is a click whose two numbers have no names. `input` has the first as x.
    pub is_pair: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Spelling {
    Name,
    Number,
}

enum Place {
    Named(Value, Value),
    Pair(Value, Value),
}

impl Said {
    pub const RESET: Self =
        Self { input: Input::Reset, spelling: Spelling::Name, is_answer: false, is_pair: false };

    pub fn of_line(keys: &Keys) -> Result<Option<Self>> {
        let Some((key, value)) = keys.among(&ACTION).next() else { return Ok(None) };
        // Beside a screen, a `count` is likelier to number the lines.
        let has_screen = keys.among(&GRID).next().is_some();
        refuse_repeats(keys, &REPEATING[usize::from(has_screen)..])?;
        let (name, inner) = parts(value).with_context(|| format!("`{key}`"))?;
        let (word, rest) = match &name {
            Value::String(words) if is_opening(words) => return Ok(Some(Self::RESET)),
            Value::String(words) => {
                let [word, rest] = WORDS.captures(words).expect("it takes any text").extract().1;
                (word.to_ascii_lowercase().replace("mouse", "click"), rest.trim())
            }
            other => (other.to_string(), ""),
        };
        // With a place, `select` could as well be a click.
        let is_key = rest.is_empty() && inner.is_none() && matches!(place(keys, 1), Ok(None));
        let is_fifth = is_key && INTERACT.contains(&&*word);
        let number = text::number(if is_fifth { "interact" } else { &word })?;
        ensure!(number == CLICK || rest.is_empty(), "{:.60} is not one action", name.to_string());
        let place = match inner {
            _ if number != CLICK => None,
            _ if !rest.is_empty() => place_in_words(rest),
            Some(place) => Some(place),
            None => place(keys, 1)?,
        };
        let (x, y) = match &place {
            Some(Place::Named(x, y) | Place::Pair(x, y)) => (Some(x), Some(y)),
            None => (None, None),
        };
        Ok(Some(Self {
            input: Input::new(&ActionId::Number(number), x, y)?,
            spelling: word.parse::<u8>().map_or(Spelling::Name, |_| Spelling::Number),
            is_answer: key == "action_input",
            is_pair: matches!(place, Some(Place::Pair(..))),
        }))
    }
}

fn refuse_repeats(keys: &Keys, names: &[&str]) -> Result<()> {
    match keys.among(names).find(|(_, count)| count.get().parse::<u64>().is_ok_and(|it| it != 1)) {
        Some((key, _)) => bail!("`{key}` is not read; write the action as often as it is played"),
        None => Ok(()),
    }
}

fn is_opening(words: &str) -> bool {
    OPENINGS.contains(&&*words.trim_matches(['(', ')', ' ']).to_ascii_lowercase())
}

/// The name or number of an action, and the place that its object or list gives.
fn parts(value: &RawValue) -> Result<(Value, Option<Place>)> {
    if let Some(keys) = Keys::of(value) {
        refuse_repeats(&keys, &REPEATING)?;
        let name = keys.get(&NAME)?.context("it has no `name` and no `id`")?;
        return Ok((name, place(&keys, 1)?));
    }
    let Ok(list) = serde_json::from_str::<Vec<&RawValue>>(value.get()) else {
        return Ok((serde_json::from_str(value.get())?, None));
    };
    let given = Vec::from_iter(list.into_iter().filter(|part| part.get() != "null"));
    let plain = |part: &RawValue| serde_json::from_str::<Value>(part.get());
    let is_click = |name: &Value| {
        *name == CLICK || name.as_str().is_some_and(|name| text::number(name).ok() == Some(CLICK))
    };
    match given[..] {
        [name] => Ok((plain(name)?, None)),
        [name, more] if more.get().starts_with(['[', '{']) => Ok((plain(name)?, inside(more, 0)?)),
        [name, x, y] if is_click(&plain(name)?) => {
            Ok((plain(name)?, Some(Place::Pair(plain(x)?, plain(y)?))))
        }
        _ => bail!("{:.60} is not one action", value.get()),
    }
}

/// Looks into objects too, down to `depth`.
fn place(keys: &Keys, depth: usize) -> Result<Option<Place>> {
    let value = |name| keys.get_if_fit::<Value>(&[name]);
    let mut named = AXES.iter().filter_map(|(x, y)| value(x).zip(value(y)));
    if let Some((x, y)) = named.next().or_else(|| keys.get_if_fit(&["xy"])) {
        ensure!(
            named.all(|other| (&other.0, &other.1) == (&x, &y)),
            "the click is ambiguous: its x and y are not its column and row"
        );
        return Ok(Some(Place::Named(x, y)));
    }
    let holders = keys.among(&PLACE).filter(|_| depth > 0);
    holders.map(|(_, value)| inside(value, depth - 1)).find_map(Result::transpose).transpose()
}

fn inside(value: &RawValue, depth: usize) -> Result<Option<Place>> {
    match Keys::of(value) {
        Some(keys) => place(&keys, depth),
        None => Ok(serde_json::from_str(value.get()).ok().map(|(x, y)| Place::Pair(x, y))),
    }
}

/// Reads `12,30`, `(x=12, y=30)` or `(row=30, col=12)`.
fn place_in_words(words: &str) -> Option<Place> {
    let words = words.to_ascii_lowercase();
    let numbers = NUMBER.captures_iter(&words).take(3);
    let parts = numbers.map(|it| Some((it.get(1).map(|name| name.as_str()), it[2].parse().ok()?)));
    match <[(Option<&str>, Value); 2]>::try_from(parts.collect::<Option<Vec<_>>>()?).ok()? {
        [(None, x), (None, y)] => Some(Place::Pair(x, y)),
        [(Some(a), x), (Some(b), y)] if AXES.contains(&(a, b)) => Some(Place::Named(x, y)),
        [(Some(b), y), (Some(a), x)] if AXES.contains(&(a, b)) => Some(Place::Named(x, y)),
        _ => None,
    }
}
