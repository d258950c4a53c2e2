//! Lower bounds, for the levels that `solve` and `build --shortest` cannot settle.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::corridor::play;
use crate::forge::Forgery;
use crate::solve::{HELP, helped};
use crate::support::{ARCHIVE, Desk, repository};

/// A corridor's world has seven moves, so this is enough for two worlds: level 1, but not level 2.
const EFFORT: &str = "--effort 14";
const NAME: &str = "GenLean.Solved.L1.at_least";

static SEALED: LazyLock<Forgery> = LazyLock::new(|| {
    let desk = Desk::corridor();
    desk.run(&format!("corridor --shortest {EFFORT}")).exits(0).says("sealed for level 2");
    assert!(desk.read(&format!("{ARCHIVE}/index.html")).contains("A lower bound for level 2"));
    Forgery::read(&desk)
});

fn bound(report: &Value) -> Option<&Value> {
    report["theorems"].as_array()?.iter().find(|theorem| theorem["name"] == NAME)
}

#[test]
fn an_open_level_gets_the_bound_that_its_effort_reaches() {
    let desk = Desk::corridor();
    let report = desk.json(&format!("solve corridor {EFFORT}"), 0);
    assert_eq!(report["verdict"], "replayed");
    let [settled, open] = [0, 1].map(|level| &report["solutions"][level]);
    assert_eq!((&settled["shortest"], settled.get("at_least")), (&json!(true), None));
    assert_eq!((&open["shortest"], &open["at_least"]), (&json!(false), &json!(3)));
    let statement = &bound(&report).unwrap()["statement"];
    assert_eq!(statement, "GenLean.Solved.AtLeast model L1_board L1_start 3");

    desk.run("solve corridor --level 2 --effort 7 --no-plan")
        .exits(0)
        .says("between 2 and 4 actions")
        .says("The planner did not run");
    desk.run("solve corridor --no-plan --no-proof").exits(2);
}

#[test]
fn a_level_that_nobody_won_gets_one_too() {
    let desk = Desk::corridor();
    desk.record("corridor/runs/win.jsonl", &play("RRRR"));
    let command = format!("solve corridor --level 2 --no-plan {EFFORT}");
    assert_eq!(desk.json(&command, 3)["unsolved"][0]["at_least"], 3);
    desk.run(&command).says("any win has at least 3 actions");
}

#[test]
fn a_model_with_a_parser_gets_one_too() {
    let command = format!("solve corridor --level 2 --no-plan {EFFORT}");
    assert_eq!(crate::parsed::parsed().json(&command, 0)["solutions"][0]["at_least"], 3);
}

#[test]
fn a_bound_that_the_kernel_refuses_is_neither_reported_nor_sealed() {
    let desk = helped("help");
    // The search is honest, but what it prints of level 2 is another board.
    let liar = "instance : Repr Board := ⟨fun _ _ => \"⟨3⟩\"⟩\n\n/-- It makes";
    desk.edit(HELP, "/-- It makes", liar);
    let report = desk.json(&format!("solve corridor --level 2 --no-plan {EFFORT}"), 0);
    let open = &report["solutions"][0];
    assert_eq!((open.get("at_least"), bound(&report)), (None, None));
    assert!(open["reason"].as_str().unwrap().contains("No lower bound is proved: the kernel"));

    let report = desk.json(&format!("corridor --shortest {EFFORT}"), 0);
    assert_eq!((&report["solutions"][0]["level"], bound(&report)), (&json!(1), None));
}

#[test]
fn an_argument_settles_a_level_or_bounds_it() {
    let desk = Desk::corridor();
    desk.copy(&repository("tests/models/corridor-argument"), "corridor");
    let report = desk.json("solve corridor --no-plan", 0);
    assert_eq!(report["solutions"][0]["at_least"], 3);
    assert_eq!(report["solutions"][1]["shortest"], true);

    desk.edit(HELP, "least ≤ b.flag - w.x", "least ≤ b.flag - w.x + 1");
    desk.run("solve corridor --no-plan").exits(2).says("Solve/Help.lean:");
}

#[test]
fn an_archive_carries_a_bound_as_a_theorem_of_its_own() {
    let report = SEALED.clone().assert_proved();
    let statement = bound(&report).unwrap()["statement"].as_str().unwrap();
    assert!(statement.ends_with("L1_start actions → 3 ≤ actions.length"), "{statement}");
    assert_eq!(report["solutions"].as_array().unwrap().len(), 1);
}

#[test]
fn a_level_that_the_model_lists_as_open_is_spared_the_full_search() {
    let desk = Desk::corridor();
    // Now a world has 4,102 moves, so the effort of a bound is enough for level 1 alone.
    desk.edit("corridor/Step.lean", "| .down", "| .click 41 63 => .lost w\n  | .down");
    desk.edit("corridor/model.toml", "game =", "open_levels = [1, 2]\ngame =");
    let shortest = |report: &Value| [0, 1].map(|level| report["wins"][level]["shortest"] == true);
    let spared = desk.json("corridor --shortest", 0);
    assert_eq!(shortest(&spared), [true, false]);
    let warning = spared["warnings"][0].as_str().unwrap();
    assert!(warning.contains("sealed for level 2: see `open_levels`"), "{warning}");
    assert_eq!(shortest(&desk.json("corridor --shortest --effort 13000", 0)), [true, true]);
}

#[test]
fn a_bound_that_is_too_high() {
    for least in [4, 5] {
        let forgery = SEALED.clone().sealed("→ 3 ≤", &format!("→ {least} ≤"));
        let forgery = forgery.sealed("pieces 3 ", &format!("pieces {least} "));
        forgery.assert_rejected(&format!("the kernel refuses `{NAME}`"));
    }
}

#[test]
fn a_bound_whose_certificate_lacks_a_state() {
    let forgery = SEALED.clone().sealed("[piece0, piece1]", "[piece0]");
    forgery.assert_rejected(&format!("the kernel refuses `{NAME}`"));
}

#[test]
fn a_bound_in_words_of_the_evidence_is_not_listed() {
    let claim = format!(
        "def GenLean.AtLeast (_ : Nat) := True\ntheorem {NAME} : GenLean.AtLeast 99 := trivial"
    );
    assert_eq!(bound(&Forgery::honest().then(&claim).assert_proved()), None);
}
