//! An action as a home-made log writes it.

use std::sync::LazyLock;

use anyhow::{Context, Result, bail, ensure};
use regex::Regex;
use serde_json::Value;
use serde_json::value::RawValue;

use super::keys::{Keys, small};
use crate::play::read::dialect::ActionId;
use crate::play::read::entry::Input;
use crate::play::read::list::REPEATING;
use crate::play::read::list::text::{self, CLICK};

/// A writer's own key comes before the API's, whose action is sometimes lost.
pub const ACTION: [&str; 5] =
    ["action", "action_name", "action_id", "action_taken", "action_input"];
const NAME: [&str; 6] = ["name", "action", "action_name", "id", "action_id", "type"];
/// These hold a click's place, as an object or as two numbers.
const HOLDERS: [&str; 7] =
    ["data", "action_data", "action_input", "args", "params", "click", "coords"];
/// So may these, but beside x and y they are likelier to be the player's.
const POSITIONS: [&str; 2] = ["position", "pos"];
const AXES: [(&str, &str); 5] = [
    ("x", "y"),
    ("col", "row"),
    ("column", "row"),
    ("click_x", "click_y"),
    ("action_x", "action_y"),
];
/// As in `action_input.data.x`.
const DEEPEST: usize = 2;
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
    /// Whether it comes with a place other than 0,0, be it a click or not.
    pub has_place: bool,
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
    pub const RESET: Self = Self {
        input: Input::Reset,
        spelling: Spelling::Name,
        is_answer: false,
        is_pair: false,
        has_place: false,
    };

    /// Whether it is written as this number, by a writer who may count in another way.
    pub fn is_bare(self, number: u8) -> bool {
        let own = match self.input {
            Input::Reset => 0,
            Input::Legal(action) => action.number(),
            Input::IllegalClick => CLICK,
        };
        own == number && self.spelling == Spelling::Number && !self.is_answer
    }

    pub fn of_line(keys: &Keys, has_screen: bool) -> Result<Option<Self>> {
        let Some((key, value)) = keys.among(&ACTION).next() else { return Ok(None) };
        // Beside a screen, a `count` is likelier to number the lines.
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
        let place = match inner {
            _ if !rest.is_empty() => Ok(place_in_words(rest)),
            Some(place) => Ok(Some(place)),
            None => place(keys, DEEPEST),
        };
        // With a place, `select` could as well be a click.
        let is_fifth = matches!(place, Ok(None)) && INTERACT.contains(&&*word);
        let number = text::number(if is_fifth { "interact" } else { &word })?;
        ensure!(number == CLICK || rest.is_empty(), "{:.60} is not one action", name.to_string());
        let place = if number == CLICK { place? } else { place.unwrap_or_default() };
        let (x, y) = match &place {
            Some(Place::Named(x, y) | Place::Pair(x, y)) => (Some(x), Some(y)),
            None => (None, None),
        };
        Ok(Some(Self {
            input: Input::new(&ActionId::Number(number), x, y)?,
            spelling: word.parse::<u8>().map_or(Spelling::Name, |_| Spelling::Number),
            is_answer: key == "action_input",
            is_pair: matches!(place, Some(Place::Pair(..))),
            has_place: x.into_iter().chain(y).any(|number| number.as_u64() > Some(0)),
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
        return Ok((name, place(&keys, DEEPEST)?));
    }
    let Ok(list) = small::<Vec<&RawValue>>(value) else {
        return Ok((small(value)?, None));
    };
    let given = Vec::from_iter(list.into_iter().filter(|part| part.get() != "null"));
    let plain = small::<Value>;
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
    let within = |names: &[&str]| {
        let holders = keys.among(names).filter(|_| depth > 0);
        holders.map(|(_, value)| inside(value, depth - 1)).find_map(Result::transpose)
    };
    if let Some(place) = within(&HOLDERS) {
        return place.map(Some);
    }
    let value = |name| keys.get_if_fit::<Value>(&[name]);
    let mut named = AXES.iter().filter_map(|(x, y)| value(x).zip(value(y)));
    if let Some((x, y)) = named.next().or_else(|| keys.get_if_fit(&["xy"])) {
        ensure!(
            named.all(|other| (&other.0, &other.1) == (&x, &y)),
            "the click is ambiguous: its x and y are not its column and row"
        );
        return Ok(Some(Place::Named(x, y)));
    }
    within(&POSITIONS).transpose()
}

fn inside(value: &RawValue, depth: usize) -> Result<Option<Place>> {
    match Keys::of(value) {
        Some(keys) => place(&keys, depth),
        None => Ok(small(value).ok().map(|(x, y)| Place::Pair(x, y))),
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
