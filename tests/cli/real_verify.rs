//! `gen-lean verify --games`. The model does not know ACTION7, so what follows one can be doctored unseen.

use serde_json::{Value, json};

use crate::gate::{GAME, WINS};
use crate::support::{Desk, Ran, sha256};

/// Seals the model with more runs, and verifies that.
fn verified(desk: &Desk, runs: &[(&str, &[Value])], flags: &str) -> Ran {
    for (name, lines) in runs {
        desk.record(&format!("gate/runs/{name}.jsonl"), lines);
    }
    desk.run("gate --no-check").exits(0);
    desk.run(&format!("verify archive --games games {flags}"))
}

fn doctored(mut lines: Vec<Value>, line: usize) -> Vec<Value> {
    lines[line - 1]["data"]["frame"][0][40][40] = json!(1);
    lines
}

#[test]
fn an_honest_archive_is_repeated_and_its_model_fits_fresh_play() {
    let desk = Desk::gate();
    // It begins at level 2, which the archive's wins lead to.
    let mut late = desk.really_played(&format!("{} up reset down", WINS[0]));
    late.drain(..8);
    let report = verified(&desk, &[("late", &late)], "--probe 60 --json").exits(0).json();
    let (real, message) = (&report["real"], report["message"].as_str().unwrap());
    assert_eq!((&report["verdict"], &report["sandboxed"]), (&json!("proved"), &json!(true)));
    assert_eq!(real["game_sha256"], sha256(desk.read(GAME).as_bytes()));
    assert_eq!([&real["replayed"], &report["steps"]["total"], &real["steps"]], [52, 52, 60]);
    let covered = 60 - real["uncovered"].as_u64().unwrap();
    assert!(message.contains(&format!("covers {covered} of 60 fresh steps")), "{message}");
    assert!(real["seed"].is_u64());
}

#[test]
fn one_doctored_pixel_or_outcome_is_rejected_at_its_line() {
    let desk = Desk::gate();
    let honest = desk.really_played("up reset undo right right");
    verified(&desk, &[("mine", &doctored(honest.clone(), 5))], "")
        .exits(1)
        .says("runs/mine.jsonl:5: the real game gives another screen in level 1");
    assert_eq!(desk.json("verify archive", 0)["verdict"], "proved");
    let mut lost = honest;
    lost[5]["data"]["state"] = json!("GAME_OVER");
    verified(&desk, &[("mine", &lost)], "").exits(1).says("mine.jsonl:6").says("another outcome");
}

#[test]
fn an_attempt_that_cannot_be_reached_is_named() {
    let desk = Desk::gate();
    let mut late = desk.really_played(&format!("{} {} up reset down", WINS[0], WINS[1]));
    late.drain(..15);
    std::fs::remove_file(desk.path("gate/runs/win.jsonl.gz")).unwrap();
    desk.edit("gate/model.toml", "win.jsonl.gz", "lose.jsonl.gz");
    verified(&desk, &[("late", &late)], "")
        .exits(3)
        .says("runs/late.jsonl:1: the archive gives no way to reach level 3");
    // A doubt does not hide a later forgery.
    let forged = doctored(desk.really_played("undo up"), 3);
    verified(&desk, &[("mine", &forged)], "").exits(1).says("runs/mine.jsonl:3");
}

#[test]
fn a_game_that_carries_state_is_replayed_in_order_and_dropped_steps_leave_a_doubt() {
    let desk = Desk::gate();
    desk.carry_state(2);
    let in_order = desk.really_played("click 5,5 undo reset undo right");
    let mut two_plays =
        [desk.really_played("undo"), desk.really_played("undo reset undo left")].concat();
    for (at, line) in two_plays.iter_mut().enumerate() {
        line["data"]["guid"] = json!(if at < 2 { "one" } else { "two" });
    }
    verified(&desk, &[("mine", &in_order), ("two", &two_plays)], "").exits(0);

    let mut dropped = in_order;
    dropped[1]["data"]["action_input"]["data"]["x"] = json!(99);
    verified(&desk, &[("mine", &dropped)], "").exits(3).says("its dropped steps");
}

#[test]
fn fresh_play_rejects_a_wrong_model() {
    let desk = Desk::gate();
    std::fs::remove_file(desk.path("gate/runs/lose.jsonl.gz")).unwrap();
    desk.edit(
        "gate/Step.lean",
        "| .left => walk b w { w with x := w.x - 1 }",
        "| .left => .lost w",
    );
    let report = verified(&desk, &[], "--probe 200 --json").exits(1).json();
    assert_eq!(report["failures"][0]["action"], "ACTION3");
    assert!(report.get("theorems").is_none());
}

#[test]
fn fresh_play_rejects_a_model_that_memorises_its_recordings() {
    let desk = Desk::gate();
    std::fs::remove_dir_all(desk.path("gate/runs")).unwrap();
    desk.edit("gate/model.toml", "win.jsonl.gz", "win.jsonl");
    let known = "step := fun b w a => if [.down, .down, .right, .right, .right, .right][16 - w.left]? \
                 == some a then step b w a else .unknown";
    desk.edit("gate/Model.lean", "step := step", known);
    desk.edit("gate/Levels.lean", "  some (", "  if _number > 0 then none else some (");
    verified(&desk, &[("win", &desk.really_played(WINS[0]))], "--probe 40")
        .exits(1)
        .says("covers none of 40 fresh steps");
}

#[test]
fn the_real_game_needs_a_whole_archive() {
    let desk = Desk::gate();
    let archive = desk.json("gate --no-check", 0)["archive"].as_str().unwrap().to_owned();
    for flags in ["--probe 5", "--games games --hash-only", "--games games --probe 0"] {
        desk.run(&format!("verify archive {flags}")).exits(2);
    }
    desk.run(&format!("verify {archive}/formal/Game.lean --games games"))
        .exits(2)
        .says("--games needs");
}

#[test]
fn a_forged_end_of_the_game_is_rejected() {
    let desk = Desk::gate();
    std::fs::remove_dir_all(desk.path("gate/runs")).unwrap();
    desk.edit("gate/model.toml", "win.jsonl.gz", "win.jsonl");
    let mut short = desk.really_played(WINS[0]);
    short[6]["data"]["frame"].as_array_mut().unwrap().pop();
    short[6]["data"]["state"] = json!("WIN");
    short.iter_mut().for_each(|line| line["data"]["win_levels"] = json!(1));
    verified(&desk, &[("win", &short)], "").exits(1).says("another number of levels");
    short.iter_mut().for_each(|line| line["data"]["win_levels"] = Value::Null);
    verified(&desk, &[("win", &short)], "").exits(0).says("but has 3 levels, and not 1");
}

#[test]
fn a_run_that_skips_to_a_level_is_excused_only_in_a_game_that_carries_state() {
    let desk = Desk::gate();
    let mut late = desk.really_played(&format!("{} up reset undo down", WINS[0]));
    late.drain(..8);
    verified(&desk, &[("late", &doctored(late, 3))], "").exits(1).says("runs/late.jsonl:3");

    // Now ACTION7 shows the way that the last arrow went, even one before a RESET.
    desk.edit(GAME, "(ARCBaseGame):\n", "(ARCBaseGame):\n    facing = 0\n\n");
    desk.edit(GAME, "self.moves_left -= 1", "self.moves_left -= 1; self.facing = right + 2 * down");
    desk.on_action(7, "self.named('bar')[0].move(self.facing, 0)");
    let mut late = desk.really_played(&format!("{} up reset undo", WINS[0]));
    late.drain(..8);
    verified(&desk, &[("late", &late)], "").exits(3).says("play that it does not show");
}

#[test]
fn the_verdict_says_which_pixels_and_levels_fresh_play_left_out() {
    let desk = Desk::gate();
    std::fs::remove_dir_all(desk.path("gate/runs")).unwrap();
    desk.edit("gate/model.toml", "win.jsonl.gz", "win.jsonl");
    let blind = "  ignored b := if b.gate == 0 then 0 else Mask.rect 0 0 64 64\n  rules :=";
    desk.edit("gate/Model.lean", "  rules :=", blind);
    desk.edit("gate/Step.lean", ".undo => .unknown", ".undo => .ok w");
    let said = "40 of 40 fresh steps (100%) on 2 of 3 levels, but ignores 50% of their pixels";
    verified(&desk, &[("win", &desk.really_played(WINS[0]))], "--probe 40").exits(0).says(said);
    desk.run("probe gate --games games --steps 40").exits(0).says(said);
}
