//! `solve` and `build --shortest`.

use std::sync::LazyLock;

use serde_json::{Value, json};

use crate::corridor::play;
use crate::forge::Forgery;
use crate::support::{ARCHIVE, Desk, repository};

const RIGHT: &str = "ACTION4";
pub const HELP: &str = "corridor/Solve/Help.lean";
const THREE_RIGHT: &str = "L0_start [.right, .right, .right]";
const FIVE_MOVES: &str = "L0_start [.right, .left, .right, .right, .right]";

static SEALED: LazyLock<Forgery> = LazyLock::new(|| {
    let desk = helped("help");
    desk.run("corridor --shortest").exits(0);
    Forgery::read(&desk)
});

pub fn helped(kind: &str) -> Desk {
    let desk = Desk::corridor();
    desk.copy(&repository(&format!("tests/models/corridor-{kind}")), "corridor");
    desk
}

fn best(level: usize, length: usize, recorded: usize) -> Value {
    json!({"level": level, "actions": vec![RIGHT; length], "shortest": true, "recorded": recorded})
}

/// The length of each proved win.
fn proved_lengths(report: &Value) -> Vec<usize> {
    let solutions = report["solutions"].as_array().unwrap().iter();
    let proved = solutions.filter(|solution| solution["shortest"] == true);
    (proved.map(|solution| solution["actions"].as_array().unwrap().len())).collect()
}

/// The actions of a playback file, without their game.
fn played(desk: &Desk, path: &str) -> Vec<Value> {
    let action =
        |line: &str| serde_json::from_str::<Value>(line).unwrap()["data"]["action_input"].take();
    desk.read(path).lines().map(action).collect()
}

#[test]
fn a_model_without_help_is_searched_with_every_click() {
    let desk = Desk::corridor();
    // No recording has a click, and this one click wins. The model's own name is not ours.
    desk.edit(
        "corridor/Step.lean",
        "def step",
        "def regionAt := 0\nexample := regionAt\n\ndef step",
    );
    let secret = "| .click 41 63 => if w.x = 1 then .won w else .ok w\n  | .down";
    desk.edit("corridor/Step.lean", "| .down", secret);
    let report = desk.json("solve corridor --level 2 --out best.jsonl", 0);
    assert_eq!(report["verdict"], "proved");
    let win =
        json!({"level": 2, "actions": [RIGHT, "ACTION6 41,63"], "shortest": true, "recorded": 4});
    assert_eq!(report["solutions"], json!([win]));
    assert_eq!(report["theorems"][0]["name"], "L1_shortest");

    // Level 1 is played as it was recorded.
    let actions = played(&desk, "best.jsonl");
    assert_eq!(Vec::from_iter(actions.iter().map(|a| &a["id"])), [0, 4, 3, 4, 4, 4, 4, 6]);
    assert_eq!(actions[7]["data"], json!({"game_id": "co01-0123abcd", "x": 41, "y": 63}));
    desk.run("inspect best.jsonl").says("actions-only");
}

/// All 4,102 actions of a single world would be more than this effort.
#[test]
fn clicks_that_are_alike_or_in_regions_need_no_help() {
    assert_eq!(proved_lengths(&Desk::corridor().json("solve corridor --effort 100", 0)), [3, 4]);
    let desk = Desk::gate();
    desk.copy(&repository("tests/models/gate-regions"), "gate");
    assert_eq!(proved_lengths(&desk.json("solve gate --level 2 --effort 4000", 0)), [7]);

    desk.run("solve gate --level 2 --effort 300").says("not proved");
    desk.copy(&repository("tests/models/gate-budget"), "gate");
    assert_eq!(proved_lengths(&desk.json("solve gate --level 2 --effort 300", 0)), [7]);
}

/// With its budget, level 3 has enough states for them to be written as numbers.
#[test]
fn states_that_cannot_be_written_as_numbers_are_written_out() {
    let desk = Desk::gate();
    desk.copy(&repository("tests/models/gate-regions"), "gate");
    let sealed = |desk: &Desk| {
        let report = desk.json("gate --shortest --effort 4000", 0);
        assert_eq!(proved_lengths(&report), [6, 7, 9]);
        desk.read(&format!("{}/formal/Game.lean", report["archive"].as_str().unwrap()))
    };
    assert!(sealed(&desk).contains("L2.decode"));

    // The name of the number then hides that of a type.
    let kind = "inductive code | only deriving DecidableEq, Repr\n\n/-- The player's cell";
    desk.edit("gate/Obj/World.lean", "/-- The player's cell", kind);
    desk.edit("gate/Obj/World.lean", "isOpen : Bool", "isOpen : Bool\n  kind : code := .only");
    assert!(!sealed(&desk).contains("L2.decode"));
}

#[test]
fn an_undo_stack_is_dropped_and_sealed() {
    let desk = helped("undo");
    desk.run("corridor --shortest --effort 30").exits(0);
    assert_eq!(proved_lengths(&desk.json("verify archive", 0)), [3, 4]);
}

#[test]
fn a_module_that_a_proof_and_the_help_both_import_is_sealed_once() {
    let (desk, import) = (helped("help"), "import GenLean.Kit.Lemmas.Dir\n");
    desk.write("corridor/Proof/Directions.lean", import);
    desk.write(HELP, import.to_owned() + &desk.read(HELP));
    assert_eq!(proved_lengths(&desk.json("corridor --shortest", 0)), [3, 4]);
}

#[test]
fn a_model_without_help_is_sealed_without_its_hints() {
    let desk = Desk::corridor();
    let hints = "import GenLean.Solve.Hints\nimport Step\ndef hints : GenLean.Solve.Hints Board World := {}";
    desk.write("corridor/Solve/Hints.lean", hints);
    desk.run("corridor --shortest --effort 100").exits(0);
    assert_eq!(proved_lengths(&desk.json("verify archive", 0)), [3, 4]);
    assert!(!desk.read(&format!("{ARCHIVE}/formal/Game.lean")).contains("def hints"));
}

#[test]
fn a_bound_leaves_the_kernel_no_states_to_check() {
    let ran = helped("bound").run("solve corridor --level 1 --effort 1");
    ran.exits(0)
        .says("level 1: 3 actions, proved shortest (the recorded win has 5)")
        .says("claims about the model");
}

#[test]
fn a_model_with_a_parser_is_solved_too() {
    let desk = crate::parsed::parsed();
    desk.copy(&repository("tests/models/corridor-help"), "corridor");
    let report = desk.json("solve corridor --level 1", 0);
    assert_eq!(report["solutions"], json!([best(1, 3, 5)]));
    let report = desk.json("corridor --shortest", 0);
    assert_eq!(proved_lengths(&report), [3, 4]);
}

#[test]
fn a_win_without_a_proof_is_marked() {
    let report = Desk::corridor().json("solve corridor --level 1 --effort 5", 0);
    assert_eq!(report["verdict"], "replayed");
    assert_eq!(report.get("theorems"), None);
    let found = &report["solutions"][0];
    assert_eq!(found["actions"], json!([RIGHT, RIGHT, RIGHT]));
    assert_eq!(found["shortest"], false);
    assert!(found["reason"].as_str().unwrap().contains("--effort 5"));
}

#[test]
fn help_that_does_not_fit_a_level_proves_nothing() {
    let desk = helped("bound");
    let unfit = "def help : Help step Board World := { sideways with
      checks := fun _ _ _ => [false]
      simulates := fun _ _ _ passed => nomatch passed false (.head _)
      bounds := fun _ _ _ passed => nomatch passed false (.head _) }
def bounded :=";
    desk.edit(HELP, "def help :=", unfit);
    desk.run("solve corridor --level 2")
        .exits(0)
        .says("level 2: 4 actions, not proved shortest")
        .says("check 1 of the help is false")
        .says("These are the recorded actions");
}

#[test]
fn a_limit_leaves_the_best_win_so_far() {
    let desk = helped("bound");
    // The limit is reached before the search prints anything.
    let greedy = "def help := if (List.range 150_000_000).isEmpty then sideways
      else sideways.withBound (fun _ _ => 0) fun _ _ _ _ => Nat.zero_le _
def bounded :=";
    desk.edit(HELP, "def help :=", greedy);
    desk.run("solve corridor --level 1 --memory 1200")
        .exits(3)
        .says("level 1: 3 actions, not proved shortest")
        .says("Raise it with --memory");
}

#[test]
fn a_level_that_nobody_won_is_left_open_or_proved_unsolvable() {
    let desk = helped("help");
    desk.record("corridor/runs/win.jsonl", &play("RRRR"));
    let wall = ".right => if b.flag = 4 ∧ w.x = 2 then .ok w else if";
    desk.edit("corridor/Step.lean", ".right => if", wall);
    let ran = desk.run("solve corridor --level 2 --effort 1 --out best.jsonl");
    ran.exits(3).says("level 2: no win found").says("stops before level 2");
    assert_eq!(played(&desk, "best.jsonl").len(), 4);

    let report = desk.json("solve corridor --level 2", 0);
    assert_eq!(
        report["unsolved"],
        json!([{"level": 2, "unsolvable": true, "to_unknown": ["ACTION7"]}])
    );
    assert_eq!(report["solutions"], json!([]));
    let statement = &report["theorems"][0]["statement"];
    assert_eq!(statement, "GenLean.Unsolvable model L1_board L1_start");
}

#[test]
fn a_certificate_that_the_kernel_refuses_proves_nothing_and_is_not_sealed() {
    let desk = helped("help");
    // The search is honest, but what it prints of level 2 is another board.
    let liar = "instance : Repr Board := ⟨fun _ _ => \"⟨3⟩\"⟩\n\n/-- It makes";
    desk.edit(HELP, "/-- It makes", liar);
    let report = desk.json("solve corridor --level 2", 3);
    assert_eq!(report["solutions"][0]["shortest"], false);
    assert!(report["solutions"][0]["reason"].as_str().unwrap().contains("the kernel refuses"));

    let report = desk.json("corridor --shortest", 0);
    assert_eq!(report["solutions"], json!([best(1, 3, 5)]));
    assert!(report["warnings"][0].as_str().unwrap().contains("level 2"));
}

#[test]
fn a_help_that_leaves_out_a_move_is_refused() {
    let desk = helped("bound");
    desk.edit(HELP, "[.left, .right]", "[.left]");
    desk.run("solve corridor --no-plan").exits(2).says("Solve/Help.lean:");
}

#[test]
fn mistakes_in_the_help_stop_only_the_solver() {
    let desk = helped("help");
    desk.edit(HELP, ".ofKeys step", ".ofKeys step 7");
    desk.run("solve corridor").exits(2).says("Solve/Help.lean:7:");
    desk.run("corridor --no-check").exits(0);
    assert!(!desk.read(&format!("{ARCHIVE}/formal/Game.lean")).contains("namespace GenLean.Solve"));

    desk.write(HELP, "def help := 7");
    desk.run("solve corridor").exits(2).says("`help` must be").says("Solve/Help.lean:1:");
    desk.write(HELP, "def hint := 7");
    desk.run("solve corridor").exits(2).says("defines `help`");
    desk.edit("corridor/Model.lean", "import Step", "import Solve.Help");
    desk.run("check corridor").exits(2).says("only files in Solve/");
}

#[test]
fn bad_requests_are_refused_and_lose_nothing() {
    let desk = Desk::corridor();
    desk.run("solve corridor --level 3").exits(2).says("they show levels 1, 2");
    desk.run("solve corridor --level 0").exits(2);
    desk.run("corridor --shortest --no-check").exits(2);
    desk.run("solve corridor --out none/best.jsonl").exits(2).says("does not exist");
    let recording = desk.read("corridor/runs/win.jsonl");
    desk.run("solve corridor --out corridor/runs/win.jsonl").exits(2).says("so it stays");
    assert_eq!(desk.read("corridor/runs/win.jsonl"), recording);
    desk.write("empty", "");
    std::os::unix::fs::symlink("empty", desk.path("link")).unwrap();
    desk.run("solve corridor --out link").exits(2).says("not a regular file");

    desk.edit("corridor/Step.lean", ".ok ⟨w.x - 1⟩", ".ok w");
    assert_eq!(desk.json("solve corridor", 1).get("solutions"), None);
}

#[test]
fn sealed_shortest_wins_are_verified() {
    let report = SEALED.clone().assert_proved();
    assert_eq!(report["solutions"], json!([best(1, 3, 5), best(2, 4, 4)]));
}

#[test]
fn a_win_that_is_not_the_shortest() {
    let forgery = SEALED.clone().sealed(THREE_RIGHT, FIVE_MOVES);
    forgery.assert_rejected("the kernel refuses `L0_shortest`");
}

#[test]
fn a_certificate_with_a_bound_raised() {
    // Level 1 has the first two pieces. With two more moves to spare, they fit the longer win.
    let raise = |checks: &str| {
        let checks = checks.replacen("checked chart 1 ", "checked chart 3 ", 1);
        checks.replacen("checked chart 0 ", "checked chart 2 ", 1)
    };
    let forgery = SEALED.clone().sealed(THREE_RIGHT, FIVE_MOVES).checks(raise);
    forgery.assert_rejected("the kernel refuses `GenLean.Solved.L0.piece1`");
}

#[test]
fn a_certificate_with_a_state_missing() {
    let forgery = SEALED.clone().sealed("[piece0, piece1, piece2]", "[piece0, piece2]");
    forgery.assert_rejected("the kernel refuses `L1_shortest`");
}

#[test]
fn a_certificate_with_a_move_left_out() {
    // The start's only move to another state is the one to the right. Its hint is taken out.
    let forgery = SEALED.clone().checks(|checks| {
        let (before, piece) = checks.split_at(checks.find("Piece.checked").unwrap());
        let (sizes, hints) = piece.split_once("0x").unwrap();
        format!("{before}{sizes}0x{}", hints.replacen('1', "", 1))
    });
    forgery.assert_rejected("the kernel refuses `GenLean.Solved.L0.piece0`");
}

#[test]
fn a_claim_that_only_sounds_like_shortest() {
    let claim = "theorem L0_shortest : GenLean.Winnable model L0_board L0_start := L0_winnable";
    Forgery::honest().then(claim).assert_rejected("`L0_shortest` must state `GenLean.Shortest");
}
