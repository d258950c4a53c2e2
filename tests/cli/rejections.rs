//! A model and a record that disagree are rejected: by the replay, and without it by the kernel.

use serde_json::{Value, json};

use crate::corridor::{WIN, play};
use crate::support::{ARCHIVE, Desk};

/// The first failure of a model that is rejected.
fn first_failure(desk: &Desk) -> Value {
    let report = desk.json("check corridor", 1);
    assert_eq!(report["verdict"], "rejected");
    assert!(report.get("theorems").is_none());
    report["failures"][0].clone()
}

#[test]
fn a_changed_pixel_action_or_outcome_names_its_run_and_line() {
    let changes = [
        (8, "/data/frame/0/63/63", json!(4)),
        (6, "/data/frame/0/10/4", json!(4)),
        (4, "/data/action_input/id", json!("ACTION1")),
        (9, "/data/state", json!("GAME_OVER")),
    ];
    for (line, place, value) in changes {
        let desk = Desk::corridor();
        let mut lines = play(WIN);
        *lines[line - 1].pointer_mut(place).unwrap() = value;
        desk.record("corridor/runs/win.jsonl", &lines);
        let failure = first_failure(&desk);
        assert_eq!(failure["claim"], "grounded", "{place}");
        assert_eq!(failure["run"], "win.jsonl", "{place}");
        assert_eq!(failure["line"], line, "{place}");
    }
}

#[test]
fn a_wrong_rule_names_itself_and_a_step() {
    let desk = Desk::corridor();
    desk.edit("corridor/Rule/Fall.lean", "isLost", "isWon");
    let failure = first_failure(&desk);
    assert_eq!(failure["claim"], "consistent");
    assert_eq!(failure["rule"], "fall");
    assert_eq!(failure["run"], "loss.jsonl");
    assert_eq!(failure["line"], 4);
    assert_eq!(failure["level"], 1);
    assert_eq!(failure["action"], "ACTION2");
}

#[test]
fn a_wrong_step_is_rejected_though_no_rule_minds() {
    let desk = Desk::corridor();
    desk.edit("corridor/Step.lean", "w.x + 1 = b.flag", "w.x + 1 = 3");
    let failure = first_failure(&desk);
    assert_eq!(failure["claim"], "grounded");
    assert_eq!(failure["run"], "win.jsonl");
    assert_eq!(failure["line"], 9);
    assert_eq!(failure["level"], 2);
}

#[test]
fn a_proof_of_nothing_is_refused() {
    let edits = [
        ("Model.lean", "  rules :=", "  ignored := fun _ => Mask.all\n  rules :=", "no pixel"),
        ("Levels.lean", "number < 2", "number < 0", "covers no recorded step"),
    ];
    for (file, old, new, cause) in edits {
        let desk = Desk::corridor();
        desk.edit(&format!("corridor/{file}"), old, new);
        desk.run("check corridor").exits(1).says(cause);
    }
}

/// Changes the leading digit of the first numeral after `marker`.
fn with_another_digit(text: &str, marker: &str) -> String {
    let marked = text.find(marker).unwrap();
    let at = marked + text[marked..].find("0x").unwrap() + 2;
    let digit = if &text[at..=at] == "1" { "2" } else { "1" };
    format!("{}{digit}{}", &text[..at], &text[at + 1..])
}

#[test]
fn the_kernel_alone_rejects_a_tampered_frame_checkpoint_or_count() {
    let desk = Desk::corridor();
    desk.run("corridor --no-check").exits(0);
    let honest = desk.read(&format!("{ARCHIVE}/formal/Game.lean"));
    let checks = honest.find("# The checks").unwrap();
    let in_checks = |old: &str, new: &str| {
        assert!(honest[checks..].contains(old), "no `{old}`");
        honest[..checks].to_owned() + &honest[checks..].replacen(old, new, 1)
    };
    let tampered = [
        ("frame", with_another_digit(&honest, "noncomputable def part0 : List")),
        ("board", in_checks("{ flag := 3 }", "{ flag := 4 }")),
        ("checkpoint", in_checks("{ x := 1 }", "{ x := 2 }")),
        ("tally", in_checks("(nat_lit 0x1", "(nat_lit 0x2")),
        ("hits", in_checks("(\"fall\", 1)", "(\"fall\", 2)")),
    ];
    for (what, text) in tampered {
        desk.write(&format!("{what}.lean"), text);
        let printed = desk.shell(".", &format!("lean {what}.lean")).exits(1).stdout;
        let first = printed.lines().next().unwrap();
        let tactic = if what == "hits" { "Tactic `rfl`" } else { "Tactic `decide`" };
        assert!(first.contains(tactic), "{what}: {first}");
    }
}
