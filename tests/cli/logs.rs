//! Other people's logs, at each command that takes them.

use serde_json::{Value, json};

use crate::corridor::{LOSS, WIN, play};
use crate::support::{ARCHIVE, Desk};

const NOTHING_COVERED: &str = "no step of --runs is covered";

fn flat(moves: &str) -> Vec<Value> {
    let line = |line: Value| {
        let data = &line["data"];
        json!({
            "action": data["action_input"]["id"], "grid": data["frame"].as_array().unwrap().last(),
            "level": data["levels_completed"], "state": data["state"],
        })
    };
    play(moves).into_iter().map(line).collect()
}

#[test]
fn a_first_screen_is_borrowed_to_check_and_to_verify_and_never_to_seal() {
    let desk = Desk::corridor();
    desk.record("late.jsonl", &play("RRLR")[1..]);
    let built = desk.json("corridor --runs late.jsonl", 0);
    assert!(built["message"].as_str().unwrap().starts_with(NOTHING_COVERED));
    assert_eq!(built["borrowed"], Value::Null);
    assert!(!desk.read(&format!("{ARCHIVE}/runs/added/late.jsonl")).contains("frame"));

    let verified = desk.run(&format!("verify {ARCHIVE} --runs late.jsonl")).exits(0);
    let said = verified.says("yours     4 of the steps, 0 uncovered").says("\nproved: Lean's");
    said.says("borrowed  level 1's first screen, from loss.jsonl, for 1 play");

    desk.record("later.jsonl", &play("RRL")[2..]);
    let failure = &desk.json("check corridor --quick --runs later.jsonl", 1)["failures"][0];
    assert!(failure["warning"].as_str().unwrap().contains("the first screen is borrowed"));
}

#[test]
fn nothing_is_borrowed_from_runs_that_differ_and_the_verdict_says_what_is_left() {
    let desk = Desk::corridor();
    let mut odd = play("");
    odd[0]["data"]["frame"][0][63][63] = json!(1);
    desk.record("corridor/runs/odd.jsonl", &odd);
    desk.record("late.jsonl", &play("RL")[1..]);
    let ran = desk.run("check corridor --quick --runs late.jsonl");
    ran.says("none is borrowed, since the model's own runs differ").says("15, 2 uncovered");

    let desk = Desk::corridor();
    desk.record("undo.jsonl", &play("ZR"));
    let ran = desk.run("check corridor --quick --runs undo.jsonl").exits(0);
    ran.says(&format!("\nreplayed: {NOTHING_COVERED}"));
}

#[test]
fn a_build_does_not_read_its_own_archives() {
    let desk = Desk::corridor();
    let nothing = json!(["--runs adds nothing: it holds only the model's own runs"]);
    for (flags, warnings) in [("--runs . --out out", nothing), ("--out runs", Value::Null)] {
        let build =
            || desk.shell("corridor", &format!("gen-lean . --no-check --zip --json {flags}"));
        let (first, second) = (build().exits(0).json(), build().exits(0).json());
        assert_eq!(first["steps"]["total"], 13);
        assert_eq!(first["sha256"], second["sha256"]);
        assert_eq!(second["warnings"], warnings);
    }
    desk.shell("corridor/runs", "rm corridor-*/formal/Game.lean").exits(0);
    assert_eq!(desk.json("corridor --no-check --out corridor/runs", 0)["steps"]["total"], 13);
}

#[test]
fn a_log_beside_the_only_official_run_leaves_that_one_certified() {
    let desk = Desk::corridor();
    desk.shell("corridor", "sed -i.old /^certified/d model.toml; rm *.old runs/loss.jsonl")
        .exits(0);
    desk.record("corridor/runs/events.jsonl", &flat(LOSS));
    desk.write("corridor/runs/notes.txt", "Notes.");
    let built = desk.run("corridor --no-check").exits(0).says("2 of 2 won").says("steps     13");
    built.says("skipped   1: corridor/runs/notes.txt");
    assert!(desk.path(&format!("{ARCHIVE}/runs/added/events.jsonl")).exists());
}

#[test]
fn only_a_quick_check_of_added_runs_does_without_the_certified_one() {
    let desk = Desk::corridor();
    desk.run("check corridor --quick --runs corridor/runs/loss.jsonl").exits(0).says("2 of 2 won");
    desk.shell(".", "mv corridor/runs/win.jsonl theirs.jsonl").exits(0);
    desk.run("check corridor --quick --runs theirs.jsonl")
        .exits(0)
        .says("`win.jsonl` is missing or unreadable, so theirs.jsonl stands in for it")
        .says("2 of 2 won");
    for args in ["check --quick", "check --runs theirs.jsonl", "build --runs theirs.jsonl"] {
        desk.run(&format!("{args} corridor")).exits(2).says("runs/ has no such recording");
    }
}

#[test]
fn a_folder_of_attempts_is_sealed_beside_the_files_that_lie_in_it() {
    let desk = Desk::corridor();
    for (at, line) in play("RL").iter().enumerate() {
        let start =
            format!("mine/level_01_attempt_01/{}", ["initial", "step_0001", "step_0002"][at]);
        let rows: Vec<Vec<u8>> = serde_json::from_value(line["data"]["frame"][0].clone()).unwrap();
        let digits = |row: &Vec<u8>| String::from_iter(row.iter().map(u8::to_string)) + "\n";
        let screen = if at == 0 { "frame" } else { "final" };
        desk.write(&format!("{start}_{screen}.txt"), String::from_iter(rows.iter().map(digits)));
        desk.write(&format!("{start}_metadata.json"), line["data"].to_string());
    }
    desk.record("mine/mine/events.jsonl", &flat("RU"));
    assert_eq!(desk.json("corridor --no-check --runs mine", 0)["your_steps"]["total"], 4);
    desk.run(&format!("verify {ARCHIVE} --hash-only")).exits(0);
    desk.edit("mine/level_01_attempt_01/step_0002_final.txt", "9", "7");
    let ran = desk.run("check corridor --quick --runs mine").exits(1);
    ran.says("line 3 is mine/level_01_attempt_01/step_0002_metadata.json");
}

#[test]
fn each_command_for_one_recording_takes_it_from_a_zip() {
    let desk = Desk::corridor();
    desk.write("win.json", json!(flat(WIN)).to_string());
    desk.record("part.jsonl", &flat("RR"));
    desk.shell("", "python3 -m zipfile -c logs.zip win.json part.jsonl").exits(0);
    desk.run("diff logs.zip").exits(2).says("name one, such as logs.zip/part.jsonl");
    assert_eq!(desk.json("diff logs.zip/win.json", 0)["changes"].as_array().unwrap().len(), 9);
    let played = desk.json("play corridor logs.zip/part.jsonl --after logs.zip/part.jsonl", 0);
    assert_eq!(played["played"].as_array().unwrap().last().unwrap()["outcome"], "ok");
    desk.run("new mine --from logs.zip/win.json").exits(0);
    assert_eq!(desk.json("inspect mine/runs/win.jsonl.gz", 0)["recordings"][0]["actions"], 9);
}

#[test]
fn the_advice_for_a_log_without_screens_makes_a_recording() {
    let desk = Desk::gate();
    let step = |action| json!({"action": action, "state": "IN_PROGRESS", "frame_path": "1.png"});
    desk.record("log.jsonl", &["(initial state)", "move_right", "move_right"].map(step));
    let refusal = desk.run("check gate --runs log.jsonl").exits(2).stderr;
    let advice = refusal.split('`').nth(1).unwrap().strip_prefix("gen-lean ").unwrap();
    let places = [("GAME", "gate"), ("FILE", "log.jsonl"), ("environment_files", "games")];
    desk.run(&places.iter().fold(advice.to_owned(), |text, (old, new)| text.replace(old, new)))
        .exits(0);
    assert_eq!(desk.json("inspect NEW", 0)["recordings"][0]["transitions"], 2);
}
