//! A run as archives keep it. The reader accepts exactly what the writer writes, and no dialect.

use std::collections::HashSet;
use std::io::{BufRead, Read};

use serde_json::{Value, json};

use crate::base::{Result, digest, reject};
use crate::lean::Budget;
use crate::play::{Action, Attempt, Frame, Outcome, Recording, Step};

/// How every line starts.
pub const OPENING: &str = r#"{"timestamp":"#;
const FRAME: &str = r#","frame":"#;
/// Two screens take 25 kB at most.
const LONGEST_LINE: u64 = 32 << 10;
const MOST_STRAY_STEPS: u64 = 100_000;

/// What one line says.
struct Line<'a> {
    data: Value,
    screens: Vec<&'a Frame>,
}

/// The lines of the text. They are made from the game, the date, the attempts and the number of
/// stray steps alone, so nothing else in the original can reach them.
pub fn write(recording: &Recording) -> impl Iterator<Item = String> {
    let (game, levels, attempts) = (&recording.game_id, recording.levels, &recording.attempts);
    let data = move |id: String, click: Value, state: &str, completed: usize| {
        json!({
            "action_input": {"data": click, "id": id}, "game_id": game,
            "levels_completed": completed, "state": state, "win_levels": levels,
        })
    };
    // The attempt that a clear leads to, whose first screen is then on the clearing line.
    let next = move |index: usize| {
        let cleared = attempts[index].steps.last()?.outcome == Outcome::Won;
        (attempts.get(index + 1)).filter(|next| cleared && next.level == attempts[index].level + 1)
    };
    let lines = attempts.iter().enumerate().flat_map(move |(index, attempt)| {
        let reset = index.checked_sub(1).and_then(next).is_none().then(|| Line {
            data: data("RESET".into(), json!({}), "NOT_FINISHED", attempt.level),
            screens: vec![&attempt.first],
        });
        reset.into_iter().chain(attempt.steps.iter().map(move |step| {
            let (state, next) = match (step.outcome, next(index)) {
                (Outcome::GoesOn, _) => ("NOT_FINISHED", None),
                (Outcome::Lost, _) => ("GAME_OVER", None),
                (Outcome::Won, None) => ("WIN", None),
                (Outcome::Won, Some(next)) => ("NOT_FINISHED", Some(&next.first)),
            };
            let click = match step.action {
                Action::Click { x, y } => json!({"x": x, "y": y}),
                _ => json!({}),
            };
            let completed = attempt.level + usize::from(step.outcome == Outcome::Won);
            let mut data = data(format!("ACTION{}", step.action.number()), click, state, completed);
            if next.is_some() && levels == Some(completed) {
                // Joined plays can disagree on the number of levels, and this one has more.
                data["win_levels"] = Value::Null;
            }
            let screens = step.screen.iter().chain(next).collect();
            Line { data, screens }
        }))
    });
    let stray = (recording.stray_steps > 0).then(|| Line {
        data: json!({"game_id": game, "stray_steps": recording.stray_steps, "win_levels": levels}),
        screens: Vec::new(),
    });
    let timestamp = json!(recording.date.map(|date| format!("{date}T00:00:00+00:00")));
    lines.chain(stray).map(move |line| spell(line, &timestamp))
}

fn spell(Line { mut data, screens }: Line, timestamp: &Value) -> String {
    const COLOURS: [&str; 16] =
        ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];
    // Archives are sealed by these bytes, so the keys are sorted whatever serde_json's features.
    data.sort_all_objects();
    let mut text = format!(r#"{OPENING}{timestamp},"data":{data}"#);
    if !screens.is_empty() {
        text.pop();
        text += FRAME;
        for (index, screen) in screens.iter().enumerate() {
            for (at, &colour) in screen.pixels().iter().enumerate() {
                text += match (index, at, at % Frame::SIDE) {
                    (0, 0, _) => "[[[",
                    (_, 0, _) => "]],[[",
                    (_, _, 0) => "],[",
                    _ => ",",
                };
                text += COLOURS[usize::from(colour)];
            }
        }
        text += "]]]}";
    }
    text + "}\n"
}

/// Takes the facts from each line, and then insists that they are written as that very line.
pub fn read(path: &str, mut input: impl BufRead, budget: &Budget) -> Result<Recording> {
    let (mut recording, mut known, mut digests) =
        (Recording::default(), HashSet::new(), Vec::new());
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut line)? > 0 {
        budget.afford(0)?;
        digests.push(digest::sha256(&line));
        if take(&mut recording, &mut known, digests.len(), &line).is_none() {
            reject!("{path}:{}: this is not a line of a normalised run", digests.len());
        }
        line.clear();
    }
    let mut written = write(&recording).map(|line| digest::sha256(line.as_bytes()));
    for (number, found) in (1..).zip(digests.into_iter().map(Some).chain([None])) {
        budget.afford(0)?;
        if written.next() != found {
            reject!("{path}:{number}: this is not a line of a normalised run");
        }
    }
    drop(written);
    Ok(recording)
}

/// Equal screens share their memory through `known`.
fn take(
    recording: &mut Recording,
    known: &mut HashSet<Frame>,
    line: usize,
    text: &[u8],
) -> Option<()> {
    let text = str::from_utf8(text).ok()?;
    let (head, grids) = text.split_once(FRAME).unwrap_or((text.strip_suffix("}}\n")?, ""));
    let head: Value = serde_json::from_str(&format!("{head}}}}}")).ok()?;
    let (data, input) = (&head["data"], &head["data"]["action_input"]);
    let small = |value: &Value| u8::try_from(value.as_u64()?).ok();
    let date = head["timestamp"].as_str().and_then(|text| text.split_once('T'));
    recording.date = date.and_then(|(day, _)| day.parse().ok());
    recording.game_id = data["game_id"].as_str().map(str::to_owned);
    recording.levels = recording.levels.max(small(&data["win_levels"]).map(usize::from));
    if let Some(count) = data["stray_steps"].as_u64() {
        recording.stray_steps =
            usize::try_from(count).ok().filter(|_| count <= MOST_STRAY_STEPS)?;
        return Some(());
    }

    let numbers = grids.as_bytes().split(|byte| !byte.is_ascii_digit());
    let colours = Vec::from_iter(numbers.filter_map(|digits| match *digits {
        [] => None,
        [unit] => Some(unit - b'0'),
        [.., unit] => Some(unit - b'0' + 10),
    }));
    let screens = colours.chunks(Frame::PIXELS).map(|pixels| {
        let screen = Frame::from_pixels(pixels)?;
        known.insert(screen.clone());
        known.get(&screen).cloned()
    });
    let mut screens: Vec<Frame> = screens.collect::<Option<_>>()?;
    let level = usize::from(small(&data["levels_completed"])?);
    let place = |axis: &str| small(&input["data"][axis]).filter(|&at| at < 64);
    let start = |first| Attempt { level, line, first, steps: Vec::new() };
    let action = match input["id"].as_str()? {
        "RESET" => {
            return screens.pop().map(|first| recording.attempts.push(start(first)));
        }
        "ACTION6" => Action::Click { x: place("x")?, y: place("y")? },
        id => Action::KEYS.into_iter().find(|key| key.to_string() == id)?,
    };
    let goes_on = |attempt: &&mut Attempt| {
        attempt.steps.last().is_none_or(|step| step.outcome == Outcome::GoesOn)
    };
    let attempt = recording.attempts.last_mut().filter(goes_on)?;
    let (outcome, next) = match data["state"].as_str()? {
        "WIN" => (Outcome::Won, None),
        "GAME_OVER" => (Outcome::Lost, None),
        _ if level == attempt.level => (Outcome::GoesOn, None),
        _ => (Outcome::Won, Some(start(screens.pop()?))),
    };
    let screen = screens.pop();
    (screen.is_some() || next.is_some()).then_some(())?;
    attempt.steps.push(Step { line, action, outcome, screen });
    recording.attempts.extend(next);
    Some(())
}
