//! Actions as programs save them: a JSON list, a document that holds one, or an action on each line.

use anyhow::{Result, anyhow, bail};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Input, Listed, text};
use crate::play::read::entry::without_position;

/// The keys under which an object names its action, or holds another object that does.
const NAMING: [&str; 6] = ["action_input", "action", "action_id", "id", "name", "data"];

#[derive(Default, Deserialize)]
struct Document<'a> {
    game_id: Option<String>,
    #[serde(borrow)]
    actions: Option<Vec<&'a RawValue>>,
}

pub fn read(text: &str) -> Result<Listed, (usize, anyhow::Error)> {
    let (mut games, mut inputs) = Listed::default();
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
            b'[' => serde_json::from_str(json).map(|actions| Document { game_id: None, actions }),
            b'{' => serde_json::from_str(json),
            _ => Ok(Document::default()),
        };
        let document =
            document.map_err(|error| (first + error.line() - 1, without_position(error)))?;
        games.extend(document.game_id.filter(|id| !id.is_empty()).map(|id| (id, first)));
        for item in document.actions.unwrap_or_else(|| vec![value]) {
            let line = line_of(item);
            let item = serde_json::from_str(item.get()).map_err(without_position);
            inputs
                .push((line, item.and_then(|item| action(&item)).map_err(|cause| (line, cause))?));
        }
    }
    games.dedup_by(|later, earlier| later.0 == earlier.0);
    Ok((games, inputs))
}

/// Reads `4`, `"ACTION6 12,30"`, `[6, 12, 30]` or `{"action": "ACTION6", "x": 12, "y": 30}`.
pub fn action(value: &Value) -> Result<Input> {
    match value {
        Value::String(words) => match text::actions(words)?[..] {
            [input] => Ok(input),
            _ => bail!("{:.60} is not one action", value.to_string()),
        },
        Value::Number(_) => named(value, None, None),
        Value::Array(parts) => match &parts[..] {
            [name, place @ Value::Object(_)] => named(name, place.get("x"), place.get("y")),
            [name, x, y] if text::number(&word(name)).is_ok_and(|number| number == 6) => {
                named(name, Some(x), Some(y))
            }
            _ => Err(no_action(value)),
        },
        Value::Object(members) => {
            let place = ["data", "action_data"].iter().flat_map(|key| members.get(*key));
            let place =
                place.chain([value]).find(|place| place.get("x").is_some_and(|x| !x.is_null()));
            match (NAMING.iter().find_map(|key| members.get(*key)), place) {
                (Some(name @ (Value::String(_) | Value::Number(_))), Some(place)) => {
                    named(name, place.get("x"), place.get("y"))
                }
                (Some(inner), _) => action(inner),
                (None, _) => Err(no_action(value)),
            }
        }
        Value::Null | Value::Bool(_) => Err(no_action(value)),
    }
}

fn named(name: &Value, x: Option<&Value>, y: Option<&Value>) -> Result<Input> {
    text::legal(text::number(&word(name))?, x, y)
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
