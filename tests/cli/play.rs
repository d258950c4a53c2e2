//! `gen-lean play`.

use serde_json::{Value, json};

use crate::corridor::{LOSS, play};
use crate::support::{Desk, repository};

/// The level, the action's last letter and the outcome of each step, as in `1:4:ok`.
fn played(report: &Value) -> String {
    let step = |step: &Value| {
        let [action, outcome] = ["action", "outcome"].map(|key| step[key].as_str().unwrap());
        format!("{}:{}:{outcome}", step["level"], action.chars().last().unwrap())
    };
    Vec::from_iter(report["played"].as_array().unwrap().iter().map(step)).join(" ")
}

#[test]
fn it_goes_through_wins_and_resets_as_the_engine_does() {
    let desk = Desk::corridor();
    for (args, expected) in [
        ("4 4 4 4", "1:4:ok 1:4:ok 1:4:won 2:4:ok"),
        ("reset 4 reset 4", "1:4:ok 1:T:ok 1:4:ok"),
        ("4 4 4 reset", "1:4:ok 1:4:ok 1:4:won 1:T:ok"),
        ("reset down reset reset --level 2", "2:2:lost 2:T:ok 1:T:ok"),
        ("4 4 4 4 up reset --level 2", "2:4:ok 2:4:ok 2:4:ok 2:4:won 1:T:ok"),
        ("undo up reset up", "1:7:unknown 1:T:ok 1:1:ok"),
        ("4 4 --after corridor/runs/loss.jsonl", "1:4:ok 1:4:won"),
        ("reset 4 4 --after corridor/runs/loss.jsonl", "1:T:ok 1:4:ok 1:4:ok"),
    ] {
        assert_eq!(played(&desk.json(&format!("play corridor {args}"), 0)), expected, "{args}");
    }
    desk.write("plan.json", r#"{"level": 2, "actions": [1]}"#);
    desk.run("play corridor plan.json").exits(0).says("plan.json:1: `level` is not read");
    let lost = desk.json("play corridor left down up up", 0);
    let first = json!({"level": 1, "action": "ACTION3", "outcome": "ok", "fired": ["back"]});
    assert_eq!(lost["played"][0], first);
    let warning = "ACTIONS:1: the game is over until a RESET; actions not played: 2";
    assert_eq!(lost["warnings"], json!([warning]));
}

#[test]
fn a_summary_has_the_totals_and_no_rows() {
    let (desk, win) = (Desk::corridor(), "play corridor corridor/runs/win.jsonl");
    assert!(desk.run(win).exits(0).stdout.contains("ACTION4"));
    let brief = desk.run(&format!("{win} --summary")).exits(0).says("9 actions");
    assert!(!brief.says("level 2 at step 9").stdout.contains("ACTION4"));
    desk.run("play corridor --summary up undo").exits(0).says("1 step, the first at step 2");
}

#[test]
fn a_recording_is_played_from_its_own_starts() {
    let desk = Desk::corridor();
    let loss = desk.shell("", "gzip < corridor/runs/loss.jsonl | gen-lean play corridor - --json");
    assert_eq!(played(&loss.exits(0).json()), "1:4:ok 1:3:ok 1:2:lost 1:T:ok 1:4:ok");
    // Neither play has an opening screen, and the second begins somewhere in level 2.
    let mut late = play(&format!("RRR{LOSS}")).split_off(6);
    late.iter_mut().for_each(|line| line["data"]["guid"] = json!("late"));
    desk.record("two.jsonl", &[&play("RR")[1..], &late].concat());
    let two = desk.json("play corridor two.jsonl", 0);
    assert_eq!(played(&two), "1:4:ok 1:4:ok 2:T:ok 2:4:ok");
    let warning =
        "two.jsonl:3: it is not known where play stands in level 2; actions not played: 1";
    assert!(two["warnings"][0].as_str().unwrap().contains("taken to begin with the game"));
    assert_eq!(two["warnings"][1], warning);

    let mut gap = play("RRD0L");
    gap[2]["data"]["frame"] = json!([]);
    desk.record("gap.jsonl", &gap);
    let ran =
        desk.run("play corridor gap.jsonl --json").says("gap.jsonl:3: this line has no screen");
    assert_eq!(played(&ran.json()), "1:4:ok 1:T:ok 1:3:ok");
}

#[test]
fn each_outcome_that_differs_from_a_recording_gets_a_warning() {
    let desk = Desk::corridor();
    desk.edit("corridor/Levels.lean", "3 + number", "2 + 7 * number");
    let ran = desk.run("play corridor corridor/runs/win.jsonl --json").exits(0);
    let expected = "1:4:ok 1:3:ok 1:4:ok 1:4:won 2:4:ok 2:4:ok 2:4:ok 2:4:ok";
    assert_eq!(played(&ran.json()), expected);
    ran.says("win.jsonl:5: the model says `won` to ACTION4, and the recording `ok`")
        .says("win.jsonl:6: the model has ended the attempt")
        .says("win.jsonl:10: the model says `ok` to ACTION4, and the recording `won`");
}

#[test]
fn a_playback_file_and_a_document_win() {
    let desk = Desk::corridor();
    desk.run("solve corridor --out best.jsonl").exits(0);
    assert_eq!(played(&desk.json("play corridor best.jsonl", 0)).matches("won").count(), 2);
    let list = repository("tests/cases/action-list.json");
    let report = desk.json(&format!("play ft09 {}", list.display()), 0);
    assert_eq!(
        [&report["played"][3]["action"], &report["played"][3]["outcome"]],
        ["ACTION6 54,46", "won"]
    );
    desk.run(&format!("play corridor {}", list.display())).exits(2).says("another game, ft09");
    desk.run(&format!("check ft09 --runs {}", list.display())).exits(2).says("gen-lean play");
}

#[test]
fn the_picture_has_each_screen_and_replaces_only_a_picture() {
    let desk = Desk::corridor();
    for _ in 0..2 {
        assert_eq!(desk.json("play corridor right --png out.png", 0)["png"], "out.png");
    }
    let file = std::io::Cursor::new(std::fs::read(desk.path("out.png")).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let mut image = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut image).unwrap().line_size;
    let colour = |screen: usize, x: usize| image[(40 + 6 * 10) * width + 30 + 414 * screen + 6 * x];
    assert_eq!(
        [colour(0, 0), colour(0, 1), colour(1, 0), colour(1, 1), colour(1, 3)],
        [9, 5, 5, 9, 8]
    );
    desk.run("play corridor right --png corridor/model.toml").exits(2).says("is not a picture");
    let long = desk.run(&format!("play corridor {} --png out.png", "up ".repeat(400)));
    long.exits(0).says("the last 324 of 401 screens");
}

#[test]
fn bad_input_is_refused() {
    let desk = Desk::corridor();
    desk.record("stray.jsonl", &play("RR")[1..]);
    for (args, cause) in [
        ("'my plan.txt'", "there is no file my plan.txt"),
        ("corridor", "corridor holds more than one recording"),
        ("up jump", "ACTIONS:1: unknown action `jump`"),
        ("up --level 3", "shows the first screen of level 3"),
        ("up --after stray.jsonl", "stray.jsonl:2: the recording ends outside any attempt"),
        ("up --png none/out.png", "a folder that does not exist"),
    ] {
        desk.run(&format!("play corridor {args}")).exits(2).says(cause);
    }
}

#[test]
fn the_steps_before_a_panic_are_shown() {
    let desk = Desk::corridor();
    desk.edit("corridor/Step.lean", ".undo => .unknown", ".undo => .ok ⟨[0][w.x]!⟩");
    let ran = desk.run("play corridor right undo").exits(2).says("ACTION4        ok       walk");
    ran.says("`step` crashed on ACTION7, in level 1").says("corridor/Step.lean:9");
}

#[test]
fn the_manual_does_what_it_says() {
    let page = std::fs::read_to_string(repository("docs/serve.md")).unwrap();
    for block in page.split("```").skip(1).step_by(2) {
        Desk::empty().repeats(block);
    }
}
