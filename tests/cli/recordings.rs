//! Real recordings, and the same play saved in other ways.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::corridor::{LOSS, WIN, jsonl, play};
use crate::support::{ARCHIVE, Desk, Ran, shared};

#[test]
fn inspect_agrees_with_the_expected_tables() {
    let desk = Desk::empty();
    for folder in ["recordings", "games"].into_iter().filter_map(shared) {
        let table = fs_err::read_to_string(folder.join("expected.tsv")).unwrap();
        let mut rows = table.lines().map(|row| Vec::from_iter(row.split('\t')));
        let columns = rows.next().unwrap();
        let present = Vec::from_iter(rows.filter(|row| folder.join(row[0]).exists()));
        assert!(present.len() > 10);
        for row in present {
            let ran = Ran::of(desk.command("inspect --json").arg(folder.join(row[0])));
            if row[1] == "own" {
                ran.exits(2).says(row[0]);
                continue;
            }
            let found = &ran.exits(0).json()["recordings"][0];
            for (&column, &expected) in columns.iter().zip(&row).skip(1) {
                let expected = match (column, expected) {
                    ("origin", _) => continue,
                    (_, "-" | "?") => Value::Null,
                    ("last_grid_sha256", digest) => json!(digest),
                    (_, text) => text.parse::<u64>().map_or(json!(text), Value::from),
                };
                assert_eq!(found[column], expected, "{column} of {}", row[0]);
            }
        }
    }
}

#[test]
fn other_dialects_of_real_play_hold_against_our_models() {
    let Some(folder) = shared("recordings") else {
        return;
    };
    for (game, file) in
        [("cd82", "duck-cd82.jsonl.gz"), ("lp85", "made-toolkit-lp85-resets.jsonl.gz")]
    {
        let desk = Desk::empty();
        let mut command = desk.command(&format!("check {game} --quick --json --runs"));
        let report = Ran::of(command.arg(folder.join(file))).exits(0).json();
        assert_eq!(report["steps"]["uncovered"], 0, "{file}");
    }
}

#[test]
fn the_way_a_play_was_saved_does_not_change_the_seal() {
    let desk = Desk::corridor();
    let clean = desk.json("corridor --no-check", 0);

    let mut lines = play(WIN);
    for line in &mut lines {
        let id = &mut line["data"]["action_input"]["id"];
        let number = id.as_str().unwrap().strip_prefix("ACTION");
        *id = json!(number.map_or(0, |number| number.parse().unwrap()));
    }
    lines.push(json!({"data": {"card_id": "card", "score": 2}}));
    let text = format!("\u{feff}{}", jsonl(&lines).replace('\n', "\r\n\r\n"));
    let mut packed = GzEncoder::new(Vec::new(), Compression::fast());
    packed.write_all(text.as_bytes()).unwrap();
    desk.write("corridor/runs/win.jsonl", packed.finish().unwrap());
    let manifest = desk.read("corridor/model.toml").replace('\n', "\r\n");
    desk.write("corridor/model.toml", format!("\u{feff}{manifest}"));
    assert_eq!(desk.json("corridor --no-check", 0)["sha256"], clean["sha256"]);
}

#[test]
fn a_folder_of_runs_skips_notes_and_other_games_and_warns_of_other_versions() {
    let desk = Desk::corridor();
    let loss = jsonl(&play(LOSS));
    desk.write("more/notes.txt", "Notes.");
    desk.write("more/other.jsonl", loss.replace("co01", "zz99"));
    desk.write("more/deep/newer.log", loss.replace("0123abcd", "ffffffff"));
    let report = desk.json("check corridor --quick --runs more", 0);
    assert_eq!(report["skipped"], 2);
    assert_eq!(report["steps"]["total"], 17);
    assert!(report["warnings"].to_string().contains("co01-ffffffff"));
    for file in ["notes.txt", "other.jsonl"] {
        desk.run(&format!("check corridor --quick --runs more/{file}")).exits(2).says(file);
    }

    desk.edit("more/deep/newer.log", "ACTION3", "ACTION4");
    let failure = &desk.json("check corridor --quick --runs more", 1)["failures"][0];
    assert!(failure["warning"].as_str().unwrap().contains("co01-ffffffff"));
}

#[test]
fn credits_are_not_skipped_files_and_a_repeated_run_gets_a_warning() {
    let desk = Desk::corridor();
    desk.write("corridor/runs/LICENSE.txt", "Free.");
    let report = desk.json("check corridor --quick --runs corridor/runs/win.jsonl", 0);
    assert_eq!(report["skipped"], Value::Null);
    assert_eq!(
        report["warnings"],
        json!([
            "the runs added/win.jsonl and win.jsonl have the same actions, and both are counted"
        ])
    );
}

#[test]
fn a_run_that_is_missed_because_it_was_skipped_gives_the_cause() {
    let desk = Desk::corridor();
    let text = format!("\u{feff}{}", jsonl(&play(WIN)));
    let wide = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for (folder, flags) in [("more", "--runs more"), ("corridor/runs", "")] {
        desk.write(&format!("{folder}/win.jsonl"), &wide);
        let ran = desk.run(&format!("check corridor {flags}")).exits(2);
        ran.says(&format!("{folder}/win.jsonl:1: the text is UTF-16"));
    }
}

#[test]
fn steps_before_a_known_start_are_proved_to_be_uncovered() {
    let desk = Desk::corridor();
    desk.record("late.jsonl", &play(WIN)[2..]);
    let report = desk.json("corridor --runs late.jsonl", 0);
    assert_eq!(report["steps"], json!({"total": 21, "uncovered": 4, "unexplained": 0}));
    let again = desk.json(&format!("inspect {ARCHIVE}/runs/added/late.jsonl"), 0);
    assert_eq!(again["recordings"][0]["dialect"], "toolkit");
}
