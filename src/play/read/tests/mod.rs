//! Writers of every dialect, and the tests that use them.

mod cases;
mod flat;
mod properties;
mod refusals;
mod shelves;

use std::path::Path;

use serde_json::{Value, json};

use super::survey::Survey;
use super::{Attempt, Frame, Recording};
use crate::format::v1::normal;
use crate::lean::{Budget, Limits};

const GAME: &str = "ab12-0123abcd";

/// One action of a play, with each grid named by the seed of its pixels.
#[derive(Clone, Debug)]
struct Line {
    id: u8,
    click: (i32, i32),
    grids: Vec<u8>,
    state: &'static str,
    completed: usize,
}

fn line(id: u8, grids: &[u8], state: &'static str, completed: usize) -> Line {
    Line { id, click: (12, 30), grids: grids.to_vec(), state, completed }
}

fn goes_on(id: u8, grid: u8, completed: usize) -> Line {
    line(id, &[grid], "NOT_FINISHED", completed)
}

/// A screen of its own for each seed, which shares most of its rows with the others.
fn screen(seed: u8) -> Frame {
    let mut pixels = [5; Frame::PIXELS];
    pixels[1] = seed % 16;
    pixels[usize::from(seed) * 16 + 15] = 15;
    Frame::from_pixels(&pixels).unwrap()
}

fn grid(seed: u8) -> String {
    format!("{:?}", screen(seed).pixels().chunks(64).collect::<Vec<_>>())
}

const DIALECTS: [&str; 8] = [
    "toolkit",
    "flat",
    "site-new",
    "site-old",
    "human",
    "agents-old",
    "benchmarking",
    "duck-events",
];

/// Writes a play of a game with three levels.
fn write(dialect: &str, guid: &str, play: &[Line]) -> String {
    let envelope = |data: Value| json!({"timestamp": "2026-03-01T23:30:00-02:00", "data": data});
    let mut text = String::new();
    for (index, line) in play.iter().enumerate() {
        let name = match line.id {
            0 => "RESET".to_owned(),
            id => format!("ACTION{id}"),
        };
        let (x, y) = line.click;
        if dialect == "duck-events" {
            let Some(&last) = line.grids.last() else {
                continue;
            };
            for kind in [if index == 0 { "initial" } else { "action" }, "analysis"] {
                let event = json!({
                    "type": kind, "board": "@", "state": line.state, "score": line.completed,
                    "action_name": name, "action_display": format!("MOUSE(row={y}, col={x})"),
                    "transcript": "secret",
                });
                text += &format!("{event}\n").replace("\"@\"", &grid(last));
            }
            continue;
        }
        if dialect == "flat" {
            text += &flat_line(line);
            continue;
        }
        let mut data = json!({
            "game_id": GAME, "guid": guid, "frame": "@", "state": line.state,
            "action_input": {
                "id": line.id,
                "data": if line.id == 6 { json!({"x": x, "y": y}) } else { json!({}) },
                "reasoning": {"frame": [[1]], "state": "WIN", "why": "\\\" secret [[ \\"},
            },
        });
        let (completed, levels) = match dialect {
            "site-old" => ("score", "win_score"),
            "agents-old" => ("score", "unread"),
            _ => ("levels_completed", "win_levels"),
        };
        data[completed] = line.completed.into();
        data[levels] = if line.grids.is_empty() { 0 } else { 3 }.into();
        if matches!(dialect, "toolkit" | "site-new") {
            data["action_input"]["id"] = name.into();
        }
        if !matches!(dialect, "toolkit" | "benchmarking") {
            data["action_input"]["data"]["game_id"] = GAME.into();
        }
        if matches!(dialect, "agents-old" | "benchmarking") {
            text += &format!("{}\n", envelope(json!({"tokens": 9, "assistant": "secret"})));
        }
        let grids: Vec<String> = line.grids.iter().map(|&seed| grid(seed)).collect();
        let frame = format!("[{}]", grids.join(", "));
        text += &format!("{}\n", envelope(data)).replace("\"@\"", &frame);
    }
    if matches!(dialect, "site-old" | "human") {
        text += &format!("{}\n", envelope(json!({"score": 0.5, "cards": {GAME: {}}})));
    }
    text
}

/// As Kepler logs it, with the last grid alone.
fn flat_line(line: &Line) -> String {
    let action = match (line.id, line.click) {
        (0, _) => json!({"name": "RESET"}),
        (6, (x, y)) => json!({"name": "ACTION6", "x": x, "y": y}),
        (id, _) => json!({"name": format!("ACTION{id}")}),
    };
    let event =
        json!({"action": action, "level": line.completed, "state": line.state, "grid": "@"});
    format!("{event}\n")
        .replace("\"@\"", &line.grids.last().map_or("[]".into(), |&seed| grid(seed)))
}

fn as_list(lines: &str, between: &str) -> String {
    format!("[{}]", lines.trim_end().replace('\n', between))
}

fn toolkit(play: &[Line]) -> String {
    write("toolkit", "one", play)
}

fn read(name: &str, input: impl std::io::Read) -> anyhow::Result<Recording> {
    Survey::of(name, input).into_recording()
}

fn accept(text: impl AsRef<[u8]>) -> Recording {
    read("run", text.as_ref()).unwrap()
}

fn whole_game() -> Vec<Line> {
    vec![
        goes_on(0, 0, 0),
        goes_on(1, 1, 0),
        line(2, &[2, 3], "NOT_FINISHED", 1),
        line(3, &[4], "GAME_OVER", 1),
        goes_on(0, 3, 1),
        line(4, &[5, 6], "NOT_FINISHED", 2),
        goes_on(5, 7, 2),
        line(6, &[8], "WIN", 3),
    ]
}

/// Each attempt as its level, its line and the lines of its steps.
fn outline(recording: &Recording) -> Vec<(usize, usize, Vec<usize>)> {
    let lines = |attempt: &Attempt| attempt.steps.iter().map(|step| step.line).collect();
    let attempts = recording.attempts.iter();
    attempts.map(|a| (a.level, a.line, lines(a))).collect()
}

#[track_caller]
fn assert_refused(input: impl std::io::Read, start: &str) {
    let message = format!("{:#}", read("run", input).map(drop).unwrap_err());
    assert!(message.starts_with(start), "{message}");
}

fn without_lines(mut attempts: Vec<Attempt>) -> Vec<Attempt> {
    for attempt in &mut attempts {
        attempt.line = 0;
        attempt.steps.iter_mut().for_each(|step| step.line = 0);
    }
    attempts
}

/// Checks all that an archive promises of a run, with both readers.
fn assert_normalises(recording: &Recording) {
    let text = normalised(recording);
    assert!(!text.contains("secret"));
    let strict = normal::read("run", text.as_bytes(), &Budget::new(Limits::default())).unwrap();
    let facts = |r: &Recording| (r.game_id.clone(), r.levels, r.date, r.stray_steps);
    for again in [accept(&text), strict] {
        assert_eq!(normalised(&again), text);
        assert_eq!(facts(&again), facts(recording));
        assert!(without_lines(again.attempts) == without_lines(recording.attempts.clone()));
    }
}

fn normalised(recording: &Recording) -> String {
    normal::write(recording).collect()
}

fn folder(files: &[(impl AsRef<Path>, impl AsRef<[u8]>)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs_err::create_dir_all(path.parent().unwrap()).unwrap();
        fs_err::write(path, text).unwrap();
    }
    folder
}

fn gzip(text: &[u8]) -> Vec<u8> {
    let mut packed = Vec::new();
    let mut encoder = flate2::read::GzEncoder::new(text, flate2::Compression::fast());
    std::io::copy(&mut encoder, &mut packed).unwrap();
    packed
}
