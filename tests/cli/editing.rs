//! The edit loop: counterexamples, unfinished models, the cache and rebuilding.

use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::corridor::{jsonl, play};
use crate::support::{ARCHIVE, Desk, Ran, files};

#[test]
fn a_counterexample_has_the_same_facts_in_json() {
    let desk = Desk::corridor();
    desk.edit("corridor/Step.lean", ".ok ⟨w.x - 1⟩", ".ok w");
    let report = desk.json("check corridor --quick", 1);
    let [pixels, rule] = &report["failures"].as_array().unwrap()[..] else { panic!("{report}") };
    for (failure, claim) in [(pixels, "grounded"), (rule, "consistent")] {
        let expected = json!({
            "claim": claim, "rule": "back", "file": "corridor/Rule/Back.lean:6", "run": "loss.jsonl",
            "line": 3, "level": 1, "action": "ACTION3", "actions": ["ACTION4", "ACTION3"],
            "board": "{ flag := 3 }", "before": "{ x := 1 }", "after": "{ x := 1 }", "others": 1,
        });
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(&failure[key], value, "{key}");
        }
    }
    let picture = std::fs::read(pixels["picture"].as_str().unwrap()).unwrap();
    assert!(picture.starts_with(b"\x89PNG"));
    assert_eq!(report["levels"], json!({"total": 2, "won": 1}));
    assert_eq!(report["gaps"][0]["kind"], "unreached");
}

#[test]
fn an_unfinished_model_proves_a_part_and_says_what_is_left() {
    let desk = Desk::corridor();
    desk.record("corridor/runs/loss.jsonl", &play("RUZRR"));
    desk.edit("corridor/Levels.lean", "number < 2", "number < 1");
    let ignoring = "  ignored _ := Mask.rect 0 0 64 2\n  rules";
    desk.edit("corridor/Model.lean", "  rules", ignoring);
    let ran = desk.run("check corridor").exits(0);
    assert!(!ran.stdout.contains("L1_winnable"));
    ran.says("L0_winnable")
        .says("1 of 2 won")
        .says("14, 7 uncovered, 1 unexplained")
        .says("4 uncovered on level 2, where `level` gives `none`")
        .says("3 uncovered on level 1, from where `step` gives `unknown`: first at loss.jsonl:4,")
        .says("1 unexplained on level 1: first at loss.jsonl:3, ACTION1 (up)")
        .says(&format!("{} compared, {} ignored", 7 * 62 * 64, 7 * 2 * 64))
        .says("untested  fall");
}

#[test]
fn a_model_that_claims_nothing_is_refused() {
    for (old, new, cause) in [
        ("level := level", "level _ _ := none", "covers no recorded step"),
        ("  rules", "  ignored _ := Mask.all\n  rules", "no pixel is compared"),
    ] {
        let desk = Desk::corridor();
        desk.edit("corridor/Model.lean", old, new);
        desk.run("check corridor --quick").exits(1).says(cause);
    }
}

#[test]
fn neither_sharing_a_cache_nor_damage_to_it_changes_the_seal() {
    let desk = Desk::corridor();
    let start = |out: &str| {
        let mut command = desk.command(&format!("corridor --no-check --json --out {out}"));
        command.env("XDG_CACHE_HOME", desk.path("cache"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    };
    let seal = |run: Child| {
        let report = Ran::from(run.wait_with_output().unwrap()).exits(0).json();
        report["sha256"].as_str().unwrap().to_owned()
    };
    let [first, second] = [start("a"), start("b")].map(seal);
    assert_eq!(first, second);

    let cached = files(&desk.path("cache"));
    assert!(cached.iter().any(|path| path.ends_with("Rules.olean")));
    for path in cached.iter().map(|path| desk.path(&format!("cache/{path}"))) {
        let mut bytes = std::fs::read(&path).unwrap();
        let middle = bytes.len() / 2;
        // A module's record stays whole, so that only its digest can show the damage.
        if path.extension().is_some() {
            bytes[middle] ^= 1;
        } else if files(path.parent().unwrap()).len() == 1 {
            bytes.truncate(middle);
        }
        std::fs::write(path, bytes).unwrap();
    }
    assert_eq!(seal(start("c")), first);
}

#[test]
fn a_rebuild_says_what_changed_even_under_a_new_date() {
    let desk = Desk::corridor();
    let first = desk.json("corridor --no-check", 0);
    assert_eq!(first["changes"], Value::Null);
    desk.run("corridor --no-check").exits(0).says(&format!("The seal is that of {ARCHIVE}."));

    let later = jsonl(&play("RR")).replace("2026-03-04", "2026-03-05");
    desk.write("corridor/runs/later.jsonl", later);
    desk.edit("corridor/Rule/Fall.lean", "\"fall\"", "\"drop\"");
    desk.edit("corridor/Rule/Walk.lean", "w.x + 1", "1 + w.x");
    let one_level = "level n first := if n = 0 then level n first else none";
    desk.edit("corridor/Model.lean", "level := level", one_level);
    let second = desk.json("corridor --no-check", 0);
    let changes = &second["changes"];
    assert_eq!(changes["against"], ARCHIVE);
    assert_eq!(changes["sha256"], json!({"before": first["sha256"], "after": second["sha256"]}));
    assert_eq!(changes["rules"], json!({"drop": "added", "fall": "removed", "walk": "edited"}));
    assert_eq!(changes["files"]["runs/later.jsonl"], "added");

    std::fs::remove_dir_all(desk.path(second["archive"].as_str().unwrap())).unwrap();
    desk.run("corridor --no-check")
        .exits(0)
        .says("walk edited")
        .says("rule hits walk 10 → 8")
        .says("2 of 2 won → 1 of 2 won");
}
