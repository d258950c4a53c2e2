//! The same play, saved in several ways.

use std::io::Write;

use flate2::Compression;
use flate2::write::GzEncoder;
use serde_json::{Value, json};

use crate::corridor::{LOSS, WIN, jsonl, play};
use crate::support::{ARCHIVE, Desk};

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
    assert_eq!(report["skipped_files"][1]["file"], "more/notes.txt");
    desk.run("inspect more").exits(0).says("not a recording: more/notes.txt");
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
