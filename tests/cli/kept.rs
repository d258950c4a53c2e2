//! The archives in `tests/archives`, which every later release must verify.

use std::fs;

use serde_json::{Value, json};

use crate::corridor::{LOSS, WIN, play};
use crate::parsed::parsed;
use crate::support::{Desk, repository};

const DRAWN: &str = "tests/archives/format-1.zip";
const PARSED: &str = "tests/archives/format-1-parsed.zip";

fn verified(zip: &str) -> Value {
    let report = Desk::empty().json(&format!("verify {:?}", repository(zip)), 0);
    assert_eq!(report["verdict"], "proved");
    assert_eq!(report["levels"], json!({"total": 2, "won": 2}));
    assert_eq!(report["steps"], json!({"total": 167, "uncovered": 4, "unexplained": 2}));
    assert!(report["theorems"].to_string().contains("L1_shortest"));
    assert!(!report["warnings"].to_string().contains("is not this release's"));
    report
}

#[test]
fn format_1_verifies() {
    assert_eq!(verified(DRAWN)["pixels"]["ignored"], 256 * 162);
}

#[test]
fn format_1_with_a_parser_verifies() {
    assert_eq!(verified(PARSED)["parser_trusted"], true);
}

/// The checks for a reader's runs are this release's, on the library that the archive sealed.
#[test]
fn format_1_takes_a_readers_recordings() {
    let desk = Desk::empty();
    desk.record("mine.jsonl", &play(&format!("RL{LOSS}")));
    let report = desk.json(&format!("verify {:?} --runs mine.jsonl", repository(DRAWN)), 0);
    assert_eq!(report["your_steps"], json!({"total": 6, "uncovered": 0}));
}

#[test]
#[ignore = "may write to the repository: see tests/archives/README.md"]
fn write_missing_archives() {
    let drawn = Desk::corridor();
    let ignoring = "  ignored _ := Mask.rect 0 60 64 4\n  rules :=";
    drawn.edit("corridor/Model.lean", "  rules :=", ignoring);
    for (desk, flag, zip) in [(drawn, "", DRAWN), (parsed(), "--parse", PARSED)] {
        vary(&desk);
        desk.run(&format!("corridor --zip --shortest --runs more {flag}")).exits(0);
        if !repository(zip).exists() {
            fs::copy(desk.path("archive/corridor.zip"), repository(zip)).unwrap();
        }
    }
}

/// Adds one of each thing that the format has a rule for, so that a change to any rule is noticed.
fn vary(desk: &Desk) {
    // An attempt of five parts, then attempts that branch, repeat, have no steps and are uncovered.
    let long = play(&format!("{}0RC0RU0RL0RL00RZR", "RL".repeat(65)));
    desk.record("corridor/runs/day 2/long.jsonl", &long);
    desk.shell("corridor/runs", "gzip */long.jsonl").exits(0);

    // A second first screen, rows that change alike and unlike, and a clear with no solved board.
    let mut other = play(WIN);
    for (line, x, rows) in [(0, 5, 63..64), (1, 7, 60..63), (2, 63, 61..62)] {
        for y in rows {
            other[line]["data"]["frame"][0][y][x] = json!(12);
        }
    }
    other[5]["data"]["frame"].as_array_mut().unwrap().remove(0);
    desk.record("more/win.jsonl", &other);
    desk.record("more/stray.jsonl", &play("RR0RR")[1..]);

    desk.write("corridor/runs/LICENSE.txt", "Free to use.");
    desk.write("corridor/notes \"é\".md", "Thoughts.");
    let left_open = "namespace Corridor.First\nsection\n\ndef model";
    desk.edit("corridor/Model.lean", "def model", left_open);
}
