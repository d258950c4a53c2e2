//! The warning that two recordings cannot both be fitted.

use serde_json::{Value, json};

use crate::corridor::play;
use crate::support::Desk;

/// The corridor's model does not know `Z`, so it passes whatever follows one.
fn warnings(desk: &Desk, other: &[Value], code: i32) -> String {
    desk.record("corridor/runs/one.jsonl", &play("ZR"));
    desk.record("two.jsonl", other);
    desk.json("check corridor --quick --runs two.jsonl", code)["warnings"].to_string()
}

fn doctored(moves: &str, line: usize) -> Vec<Value> {
    let mut lines = play(moves);
    lines[line - 1]["data"]["frame"][0][40][40] = json!(1);
    lines
}

#[test]
fn other_results_of_the_same_actions_get_a_warning_unless_the_game_carries_state() {
    let desk = Desk::corridor();
    assert!(!warnings(&desk, &doctored("ZL", 3), 0).contains("contradict"));
    let (mut lost, mut other_version) = (play("ZR"), doctored("ZR", 3));
    lost[2]["data"]["state"] = json!("GAME_OVER");
    for other in [doctored("ZRR", 3), lost] {
        let said = warnings(&desk, &other, 0);
        assert!(said.contains("two.jsonl:3 and one.jsonl:3 contradict each other"), "{said}");
        assert!(said.contains("give other results") && said.contains("carries_state"), "{said}");
    }
    other_version.iter_mut().for_each(|line| line["data"]["game_id"] = json!("co01-ffffffff"));
    assert!(!warnings(&desk, &other_version, 0).contains("contradict"));

    desk.edit("corridor/model.toml", "game =", "carries_state = true\ngame =");
    assert!(!warnings(&desk, &doctored("ZRR", 3), 0).contains("contradict"));
    desk.run("corridor --no-check").exits(0);
    desk.run("verify archive --hash-only").exits(0);
    desk.edit("corridor/model.toml", "= true", "= \"yes\"");
    desk.run("check corridor --quick").exits(2).says("model.toml:1");
}

#[test]
fn only_a_game_that_carries_state_is_warned_of_at_a_reset_and_only_once() {
    let desk = Desk::corridor();
    let warnings =
        |actions| desk.json(&format!("play corridor {actions}"), 0)["warnings"].to_string();
    let twice = "right reset right reset";
    assert!(!warnings(twice).contains("keeps state"));
    desk.edit("corridor/model.toml", "game =", "carries_state = true\ngame =");
    assert!(!warnings("right").contains("keeps state"));
    assert_eq!(warnings(twice).matches("keeps state across RESET").count(), 1);
    desk.record("lost.jsonl", &play("RD"));
    let plan = "solve corridor --no-proof --after lost.jsonl";
    desk.run(plan).exits(0).says("keeps state across RESET");
}

#[test]
fn another_first_screen_gets_a_warning_beside_the_rejection() {
    let said = warnings(&Desk::corridor(), &doctored("", 1), 1);
    assert!(said.contains("in level 1, the first screens differ"), "{said}");
}
