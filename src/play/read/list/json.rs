//! Actions as programs save them: a JSON list, a document that holds one, or an action on each line.

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Input, Listed, text};
use crate::play::read::entry::without_position;

/// The keys under which an object names its action, or holds another object that does.
const NAMING: [&str; 6] = ["action_input", "action", "action_id", "name", "id", "data"];
/// Beside any other key, an `id` may be a serial number.
const BESIDE_ID: [&str; 6] = ["id", "x", "y", "data", "game_id", "reasoning"];
pub const REPEATING: [&str; 3] = ["count", "repeat", "times"];

#[derive(Default, Deserialize)]
struct Document<'a> {
    game_id: Option<String>,
    level: Option<IgnoredAny>,
    #[serde(borrow)]
    actions: Option<Vec<&'a RawValue>>,
    /// Some writers keep the list here, and some its length.
    steps: Option<&'a RawValue>,
}

pub(super) fn read(text: &str) -> Result<Listed, (usize, anyhow::Error)> {
    let mut listed = Listed::default();
    // Items come in order, so each line break is counted once.
    let (mut line, mut counted) = (1, 0);
    let mut line_of = |item: &RawValue| {
        let start = item.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut counted, start)..start].matches('\n').count();
        line
    };
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        let value = value.map_err(|error| (error.line(), not_json(text, error)))?;
        let (first, json) = (line_of(value), value.get());
        let document = match json.as_bytes()[0] {
            b'[' => serde_json::from_str(json)
                .map(|actions| Document { actions, ..Document::default() }),
            b'{' => serde_json::from_str(json),
            _ => Ok(Document::default()),
        };
        let document =
            document.map_err(|error| (first + error.line() - 1, without_position(error)))?;
        listed.games.extend(document.game_id.filter(|id| !id.is_empty()).map(|id| (id, first)));
        let actions = document.actions.or_else(|| serde_json::from_str(document.steps?.get()).ok());
        if actions.is_some() && document.level.is_some() {
            listed.level_line.get_or_insert(first);
        }
        for item in actions.unwrap_or_else(|| vec![value]) {
            let line = line_of(item);
            let item = serde_json::from_str(item.get()).map_err(without_position);
            listed
                .inputs
                .push((line, item.and_then(|item| action(&item)).map_err(|cause| (line, cause))?));
        }
    }
    listed.games.dedup_by(|later, earlier| later.0 == earlier.0);
    Ok(listed)
}

/// Reads `4`, `"ACTION6 12,30"`, `[6, 12, 30]` or `{"action": "ACTION6", "x": 12, "y": 30}`.
pub fn action(value: &Value) -> Result<Input> {
    action_at(value, None)
}

/// `outer` is the x and y that a value around this one gives.
fn action_at(value: &Value, outer: Option<(&Value, &Value)>) -> Result<Input> {
    match value {
        Value::String(words) if outer.is_none() || text::number(words).is_err() => {
            match text::actions(words)?[..] {
                [(_, input)] => Ok(input),
                _ => bail!("{:.60} is not one action", value.to_string()),
            }
        }
        Value::String(_) | Value::Number(_) => {
            let (x, y) = outer.unzip();
            text::legal(text::number(&word(value))?, x, y)
        }
        Value::Array(parts) => {
            let is_click = |name| text::number(&word(name)).is_ok_and(|it| it == text::CLICK);
            match &parts[..] {
                [name, x, y] if is_click(name) => action_at(name, Some((x, y))),
                [name, Value::Array(pair)] if is_click(name) && pair.len() == 2 => {
                    action_at(name, Some((&pair[0], &pair[1])))
                }
                [name, data @ Value::Object(_)] if !name.is_object() => {
                    action_at(name, place(data))
                }
                [name, rest @ ..] if rest.iter().all(Value::is_null) => action(name),
                _ => Err(no_action(value)),
            }
        }
        Value::Object(members) => {
            let repeats = |key: &&&str| members.get(**key).is_some_and(|count| count != 1);
            if let Some(key) = REPEATING.iter().find(repeats) {
                bail!("`{key}` is not read; write the action as often as it is played");
            }
            let has_own_id = members.keys().all(|key| BESIDE_ID.contains(&&**key))
                || members.get("id").is_some_and(Value::is_string);
            let keys = NAMING.iter().filter(|&&key| key != "id" || has_own_id);
            let inner = keys.filter_map(|key| members.get(*key)).next();
            let data = ["data", "action_data"].iter().filter_map(|key| members.get(*key));
            let place = data.chain([value]).find_map(place).or(outer);
            action_at(inner.ok_or_else(|| no_action(value))?, place)
        }
        Value::Null | Value::Bool(_) => Err(no_action(value)),
    }
}

fn place(object: &Value) -> Option<(&Value, &Value)> {
    let under = |x, y| object.get(x).filter(|x| !x.is_null()).zip(object.get(y));
    under("x", "y").or_else(|| under("col", "row")).or_else(|| under("column", "row"))
}

fn word(name: &Value) -> String {
    name.as_str().map_or_else(|| name.to_string(), str::to_owned)
}

fn no_action(value: &Value) -> anyhow::Error {
    anyhow!(
        "{:.60} is not an action, as \"ACTION1\" or {{\"action\": \"ACTION6\", \"x\": 12, \"y\": 30}} \
         is, nor a document with a list of them under \"actions\"",
        value.to_string()
    )
}

fn not_json(text: &str, error: serde_json::Error) -> anyhow::Error {
    match text.trim_start_matches(['[', '{', ' ', '\n']).starts_with('\'') {
        true => anyhow!("this is Python, not JSON; write it with `json.dumps`"),
        false => without_position(error).context("not valid JSON"),
    }
}
