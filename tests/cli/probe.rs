//! `gen-lean probe`, on the small game.

use std::fs;

use serde_json::{Value, json};

use crate::gate::GAME;
use crate::support::{Desk, files, repository};

const PROBE: &str = "probe gate --games games --seed 1";

fn with_the_win_alone() -> Desk {
    let desk = Desk::gate();
    fs::remove_file(desk.path("gate/runs/lose.jsonl.gz")).unwrap();
    desk
}

fn each(list: &Value, key: &str) -> Vec<Value> {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

/// Plants a mistake that fits the win, and returns the first counterexample.
#[track_caller]
fn found(file: &str, old: &str, new: &str) -> Value {
    let desk = with_the_win_alone();
    desk.edit(file, old, new);
    desk.run("check gate --quick").exits(0);
    let report = desk.json(&format!("{PROBE} --steps 1500 --save found"), 1);
    let (failure, checked) =
        (&report["failures"][0], desk.json("check gate --quick --runs found", 1));
    let name = format!("found/{}", failure["run"].as_str().unwrap());
    assert!(report["saved"].as_array().unwrap().contains(&json!(name)));
    assert!(each(&checked["failures"], "actions").contains(&failure["actions"]));
    // What is saved is one real play from the game's start.
    desk.run(&format!("play ga01 {name} --games games --out again.jsonl")).exits(0);
    assert_eq!(
        each(&json!(desk.lines("again.jsonl")), "data"),
        each(&json!(desk.lines(&name)), "data")
    );
    failure.clone()
}

#[test]
fn a_sound_model_gets_the_same_play_from_the_same_seed() {
    let desk = Desk::gate();
    let report = desk.json(&format!("{PROBE} --steps 200 --save found --jobs 1"), 0);
    assert_eq!((&report["verdict"], &report["saved"]), (&json!("replayed"), &json!([])));
    assert_eq!(each(&report["probed"], "steps"), [67, 67, 66]);
    assert_eq!([&report["real"]["steps"], &report["real"]["seed"]], [200, 1]);
    // It tries ACTION7, which the game does not offer and the model does not know.
    assert_ne!(report["real"]["uncovered"], 0);
    assert_eq!(each(&report["rules"], "name"), ["arrow_costs", "lever_works"]);
    assert!(!each(&report["rules"], "hits").contains(&json!(0)));

    let play = |report: &Value| json!([report["probed"], report["rules"]]);
    assert_eq!(play(&desk.json(&format!("{PROBE} --steps 200 --jobs 3"), 0)), play(&report));
    let other = desk.json("probe gate --games games --steps 200", 0);
    assert_ne!(other["real"]["seed"], 1);
    assert_ne!(play(&other), play(&report));
}

#[test]
fn the_named_levels_get_all_the_steps_and_a_tour_ends_with_them() {
    let desk = Desk::gate();
    let report = desk.json(&format!("{PROBE} --steps 60 --level 3 --level 1"), 0);
    assert_eq!(each(&report["probed"], "level"), [1, 3]);
    assert_eq!(each(&report["probed"], "steps"), [30, 30]);

    let report = desk.json(&format!("{PROBE} --steps 60 --level 2 --save found --tour 20"), 0);
    let tour = desk.lines(report["saved"][0].as_str().unwrap());
    assert_eq!(tour.last().unwrap()["data"]["levels_completed"], 1);
    desk.run(&format!("{PROBE} --level 4")).exits(2).says("no level 4: the game has 3");
}

#[test]
fn it_finds_a_win_on_the_very_last_move() {
    let failure =
        found("gate/Step.lean", "meets b.goal then", "meets b.goal && next.left > 0 then");
    assert_eq!([&failure["outcome"], &failure["recorded_outcome"]], ["lost", "won"]);
    let arrows = failure["actions"].as_array().unwrap().iter();
    assert_eq!(arrows.filter(|it| !it.as_str().unwrap().starts_with("ACTION6")).count(), 16);
}

#[test]
fn it_finds_a_hit_box_that_is_one_pixel_too_wide() {
    let wider = "(b.lever.has x y || b.lever.has (x - 1) y) }";
    let failure = found("gate/Step.lean", "b.lever.has x y }", wider);
    assert_eq!(failure["actions"].as_array().unwrap().len(), 1);
}

#[test]
fn it_finds_a_passage_on_the_last_level_and_shrinks_the_way_there() {
    let hollow = "if ahead != \"wall\" and";
    let at = "(self.level_index, player.x + right, player.y + down)";
    let failure = found(GAME, hollow, &format!("if (ahead != \"wall\" or {at} == (2, 7, 4)) and"));
    assert_eq!([&failure["level"], &failure["action"]], [&json!(3), &json!("ACTION2")]);
    // The lever, and the shortest way to the cell above it.
    assert!((10..=12).contains(&failure["actions"].as_array().unwrap().len()), "{failure}");
}

#[test]
fn it_finds_a_rule_that_does_not_hold() {
    let failure = found("gate/Rule/Lever.lean", "isOpen := !w.isOpen", "isOpen := true");
    assert_eq!([&failure["claim"], &failure["rule"]], ["consistent", "lever_works"]);
    assert_eq!(failure["actions"].as_array().unwrap().len(), 2);
}

#[test]
fn it_saves_what_the_runs_lack_and_says_what_it_cannot_reach() {
    let desk = Desk::gate();
    fs::remove_dir_all(desk.path("gate/runs")).unwrap();
    desk.record("gate/runs/win.jsonl", &desk.really_played(crate::gate::WINS[0]));
    desk.edit("gate/model.toml", "win.jsonl.gz", "win.jsonl");
    desk.run(&format!("{PROBE} --level 3")).exits(2).says("level 3 cannot be reached");
    let report = desk.json(&format!("{PROBE} --steps 1000 --save gate/runs/found"), 0);
    assert_eq!(each(&report["probed"], "level"), [1, 2]);
    assert!(report["warnings"].to_string().contains("no recording wins level 2"));
    let saved = files(&desk.path("gate/runs/found"));
    let kinds = Vec::from_iter(saved.iter().map(|name| name.rsplit_once('-').unwrap().0));
    assert_eq!(kinds, ["loss-level1", "rule-level2", "win-level2"]);
    assert!(!each(&desk.json("check gate --quick", 0)["rules"], "hits").contains(&json!(0)));
    assert_eq!(each(&desk.json(&format!("{PROBE} --steps 30"), 0)["probed"], "level"), [1, 2, 3]);
}

#[test]
fn a_tour_is_one_real_play_of_the_asked_length_through_every_level() {
    let desk = with_the_win_alone();
    let steps = |report: &Value| report["steps"]["total"].as_u64().unwrap();
    let before = desk.json("check gate --quick", 0);
    desk.run(&format!("{PROBE} --tour 90")).exits(2).says("--save");
    let report = desk.json(&format!("{PROBE} --steps 600 --save found --tour 90"), 0);
    let mut saved = report["saved"].as_array().unwrap().iter().map(|name| name.as_str().unwrap());
    let tour = saved.find(|name| name.starts_with("found/tour-")).unwrap();
    let after = desk.json(&format!("check gate --quick --runs {tour}"), 0);
    // The wins of the first two levels take 13 steps.
    assert!((80..=90).contains(&(steps(&after) - steps(&before) - 13)));
    assert_eq!(after["steps"]["uncovered"], 0);
    desk.run(&format!("play ga01 {tour} --games games --out again.jsonl")).exits(0);
    let data = |name| each(&json!(desk.lines(name)), "data");
    assert_eq!(data("again.jsonl"), data(tour));
    assert_eq!(data(tour).last().unwrap()["levels_completed"], 2);
}

#[test]
fn a_tour_spends_its_steps_on_the_levels_that_the_model_knows() {
    let desk = with_the_win_alone();
    desk.edit("gate/Levels.lean", "  some (", "  if _number > 0 then none else some (");
    desk.run(&format!("{PROBE} --steps 600 --save found --tour 90")).exits(0);
    desk.shell(".", "mv found/tour-* tour.jsonl.gz").exits(0);
    let tour = &desk.json("inspect tour.jsonl.gz", 0)["recordings"][0];
    assert!(tour["transitions"].as_u64().unwrap() >= 80 && tour["final_state"] != "WIN", "{tour}");
    assert_eq!(tour["levels_final"], 0);

    desk.edit("gate/Levels.lean", "_number > 0", "_number < 9");
    desk.run(&format!("{PROBE} --steps 60 --save found --tour 90")).says("no tour was saved");
}

#[test]
fn saving_beside_a_run_that_was_certified_by_being_alone_gets_a_warning() {
    let desk = with_the_win_alone();
    desk.edit("gate/model.toml", "certified = \"win.jsonl.gz\"", "");
    let probe = |folder| desk.run(&format!("{PROBE} --steps 300 --save gate/{folder}")).exits(0);
    assert!(!probe("runs/added").says("loss-level").stderr.contains("certified"));
    desk.run("check gate --quick").exits(0);
    std::fs::remove_dir_all(desk.path("gate/runs/added")).unwrap();
    probe("runs").says("`certified` in model.toml");
}

#[test]
fn a_disagreement_that_needs_earlier_attempts_is_saved_with_them() {
    let desk = Desk::gate();
    desk.carry_state(1);
    let report = desk.json(&format!("{PROBE} --steps 300 --save found"), 1);
    assert!(report["warnings"].to_string().contains("needs those before it"));
    let saved = report["saved"][0].as_str().unwrap();
    desk.run(&format!("play gate {saved} --games games")).exits(1);
}

#[test]
fn a_model_that_says_nothing_new_is_rejected() {
    let desk = Desk::gate();
    desk.edit("gate/Model.lean", "step := step", "step := fun _ _ _ => .unknown");
    desk.run(&format!("{PROBE} --steps 30")).exits(1).says("covers no fresh step");
    desk.run("probe gate").exits(2).says("--games");
    desk.run(&format!("{PROBE} --save gate/model.toml")).exits(2).says("not a folder");
    let ran = desk.run(&format!("{PROBE} --save gate/model.toml/below")).exits(2);
    assert!(ran.stderr.contains("cannot write in --save") && !ran.stderr.contains("Probing"));
}

#[test]
fn a_model_with_a_parser_is_compared_by_its_readings() {
    let desk = Desk::gate();
    desk.copy(&repository("tests/models/gate-parsed"), "gate");
    let probe = format!("{PROBE} --steps 90");
    desk.run(&probe).exits(2);
    desk.run(&format!("{probe} --parse")).exits(0);
    desk.run("gate --no-check").exits(0);
    desk.run("verify archive --games games --probe 10").exits(3).says("never run");

    desk.edit(
        "gate/Step.lean",
        "| .left => walk b w { w with x := w.x - 1 }",
        "| .left => walk b w w",
    );
    let report = desk.json(&format!("{probe} --parse --save found"), 1);
    assert_eq!(report["failures"][0]["action"], "ACTION3");
    assert!(report["failures"][0]["reading"].is_string());
    desk.run("check gate --quick --runs found").exits(1);
    desk.run("play gate right left --games games --parse").exits(1).says("recorded reading");
    desk.run("play gate right --games games --parse").exits(0);
}
