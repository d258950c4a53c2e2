//! Actions as people type them: `up up ACTION6 12,30`.

use std::sync::LazyLock;

use anyhow::{Result, anyhow, bail, ensure};
use regex::Regex;
use serde_json::Value;

use super::{Input, Listed};
use crate::play::read::dialect::ActionId;

const NAMES: [&str; 8] = ["reset", "up", "down", "left", "right", "interact", "click", "undo"];
pub const CLICK: u8 = 6;
const TWO_READINGS: &str =
    "a number here could be an action, or a count, a step's number or an unused x or y";
const EACH_AN_ACTION: &str = "each number is played as an action, and is no count, x or y";

static WORD: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^[\s,;]*([^\s,;:(\[@]+|\S)").expect("it is valid"));
/// `12,30`, `12 30`, `(12, 30)` or `x=12 y=30`.
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(
        r"^[\s:,@]*[(\[]?\s*(?:x\s*=\s*)?([0-9]+)[\s,]+(?:y\s*=\s*)?([0-9]+)(?:\s*[)\]]|$|[\s,;])",
    )
    .expect("it is valid")
});

pub(super) fn read(text: &str) -> Result<Listed, (usize, anyhow::Error)> {
    let (mut listed, mut lines, mut table_row) = (Listed::default(), 0, None);
    for (line, number) in text.lines().zip(1..) {
        // A lone carriage return ends a comment too.
        for part in line.split('\r') {
            let code = part.split('#').next().unwrap_or_default();
            let found = actions(code).map_err(|cause| (number, cause))?;
            lines += usize::from(!found.is_empty());
            table_row = table_row.or(is_table_row(&found).then_some(number));
            listed.inputs.extend(found.into_iter().map(|(_, input)| (number, input)));
        }
    }
    // One line is most likely typed, and its author sees what is played.
    match table_row {
        Some(line) if lines > 1 => {
            Err((line, anyhow!("{TWO_READINGS}; write only actions, by their names")))
        }
        _ => Ok(Listed { warning: table_row.map(|_| EACH_AN_ACTION), ..listed }),
    }
}

/// As `3 up`, `up 3` and `1,0,0` are.
fn is_table_row(actions: &[(&str, Input)]) -> bool {
    let is_number = |word: &str| word.parse::<u8>().is_ok();
    let is_name = |&(word, input): &(&str, Input)| !is_number(word) && input != Input::Reset;
    matches!(actions, [_, ("0", _), ("0", _)])
        || actions.iter().any(is_name) && actions.iter().any(|(word, _)| is_number(word))
}

/// Each with the word that names it.
pub fn actions(mut text: &str) -> Result<Vec<(&str, Input)>> {
    let mut inputs = Vec::new();
    while let Some((whole, [word])) = WORD.captures(text).map(|found| found.extract())
        && !matches!(word, "," | ";")
    {
        let number = number(word)?;
        text = &text[whole.len()..];
        let place = PLACE.captures(text).filter(|_| number == CLICK);
        text = &text[place.as_ref().map_or(0, |place| place[0].len())..];
        let [x, y] = [1, 2].map(|at| Some(Value::from(place.as_ref()?[at].parse::<u64>().ok()?)));
        inputs.push((word, legal(number, x.as_ref(), y.as_ref())?));
    }
    Ok(inputs)
}

/// The engine's number for an action's name, in any case.
pub fn number(word: &str) -> Result<u8> {
    let lower = word.to_ascii_lowercase();
    let name = lower.trim_start_matches("gameaction.");
    let digit = name.strip_prefix("action").unwrap_or(name).as_bytes();
    let named = (0..).zip(NAMES).find(|&(number, known)| name == known || digit == [b'0' + number]);
    named.map(|(number, _)| number).ok_or_else(|| {
        anyhow!(
            "unknown action `{:.40}`: an action is RESET, ACTION1 to ACTION7, 0 to 7, or one of {}",
            word.escape_debug().to_string(),
            NAMES[1..].join(", ")
        )
    })
}

pub fn legal(number: u8, x: Option<&Value>, y: Option<&Value>) -> Result<Input> {
    let input = Input::new(&ActionId::Number(number), x, y)?;
    if let (Input::IllegalClick, Some(x @ Value::Number(_)), Some(y @ Value::Number(_))) =
        (input, x, y)
    {
        bail!("the click at {x},{y} is off the screen: x and y are whole numbers from 0 to 63");
    }
    ensure!(
        input != Input::IllegalClick,
        "a click needs x and y, numbers from 0 to 63 without quotes, as in `ACTION6 12,30`"
    );
    Ok(input)
}
