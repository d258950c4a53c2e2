//! Other people's recordings and files. Each test gets its path under `../shared`.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Desk, Ran, files, repository};

/// Where under `../shared` the play of a game's current version is.
pub fn runs_of(game: &str) -> String {
    let win = |folder| format!("games/{folder}/{game}-win.jsonl.gz");
    let mut places = [format!("games/{game}/outside"), win("current")].into_iter();
    places.find(|place| repository("../shared").join(place).exists()).unwrap_or(win("others"))
}

pub fn inspect_agrees_with_the_expected_table(folder: &Path) {
    let desk = Desk::empty();
    let table = fs_err::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut rows = table.lines().map(|row| Vec::from_iter(row.split('\t')));
    let columns = rows.next().unwrap();
    let present = Vec::from_iter(rows.filter(|row| folder.join(row[0]).exists()));
    assert!(present.len() > 10);
    for row in present {
        let ran = Ran::of(desk.command("inspect --json").arg(folder.join(row[0])));
        if row[1] == "own" && row[3] == "no-frames" {
            ran.exits(2).says(row[0]).says("gen-lean play");
            continue;
        }
        let found = &ran.exits(0).json()["recordings"][0];
        for (&column, &expected) in columns.iter().zip(&row).skip(1) {
            let expected = match (column, expected) {
                ("origin", _) => continue,
                ("dialect", "own") => json!("flat"),
                (_, "-" | "?") => Value::Null,
                ("last_grid_sha256", digest) => json!(digest),
                (_, text) => text.parse::<u64>().map_or(json!(text), Value::from),
            };
            assert_eq!(found[column], expected, "{column} of {}", row[0]);
        }
    }
}

pub fn other_dialects_hold_against_our_models(folder: &Path) {
    for (game, file) in
        [("cd82", "duck-cd82.jsonl.gz"), ("lp85", "made-toolkit-lp85-resets.jsonl.gz")]
    {
        let desk = Desk::empty();
        let mut command = desk.command(&format!("check {game} --quick --json --runs"));
        let report = Ran::of(command.arg(folder.join(file))).exits(0).json();
        assert_eq!(report["steps"]["uncovered"], 0, "{file}");
    }
}

/// Starts a model from the win of each other public game whose place is wanted.
pub fn starters_pass(folder: &Path, wanted: fn(usize) -> bool) {
    let games = files(folder);
    assert_eq!(games.len(), 19);
    for (_, name) in games.iter().enumerate().filter(|(place, _)| wanted(*place)) {
        let desk = Desk::empty();
        desk.write(name, std::fs::read(folder.join(name)).unwrap());
        desk.run(&format!("new mine --from {name}")).exits(0);
        assert_eq!(desk.json("check mine --quick", 0)["verdict"], "replayed", "{name}");
    }
}

/// As the games' own sources have them.
pub fn diff_sees_each_bar_scroll_and_fog(folder: &Path) {
    for name in ["bp35", "ls20", "m0r0", "sb26", "vc33"] {
        let file = folder.join(format!("{name}-win.jsonl.gz"));
        let report = Ran::of(Desk::empty().command("diff --json").arg(file)).exits(0).json();
        let changes = report["changes"].as_array().unwrap();
        let levels = changes.last().unwrap()["level"].as_u64().unwrap();
        let bars = report["bars"].as_array().unwrap().len() as u64;
        assert_eq!(bars, levels * if name == "m0r0" { 2 } else { 1 }, "{name}");
        assert_eq!(changes.iter().any(|step| step.get("scroll").is_some()), name == "bp35");
        let fogs = if name == "ls20" { json!([{"level": 7, "colour": 5}]) } else { json!([]) };
        assert_eq!(report["fogs"], fogs, "{name}");
    }
}

pub fn is_foreign(file: &Path) {
    assert_eq!(Desk::empty().json(&format!("verify {file:?}"), 0)["verdict"], "foreign");
}
