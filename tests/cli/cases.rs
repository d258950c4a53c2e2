//! The inputs in `tests/cases`, each with its right result.

use serde_json::json;

use crate::support::{Desk, Ran, repository};

fn verify(arguments: &str) -> Ran {
    Ran::of(
        Desk::empty()
            .command(&format!("verify {arguments}"))
            .current_dir(repository("tests/cases")),
    )
}

fn corridor_with(case: &str) -> Desk {
    let desk = Desk::corridor();
    desk.copy(&repository(&format!("tests/cases/corridor/{case}")), "corridor");
    desk
}

#[test]
fn wrong_on_your_runs() {
    let ran = verify("wrong-on-your-runs.zip --runs wrong-on-your-runs.jsonl.gz");
    ran.exits(1).says("`implemented_by` is not allowed in a model");
}

#[test]
fn hidden_macro() {
    verify("hidden-macro.zip").exits(1).says("`macro_rules` is not allowed in a model");
}

#[test]
fn renamed_game() {
    let ran = verify("renamed-game.zip").exits(0).says("  game      co01-0123abcd\n");
    assert!(!ran.stdout.contains("ls20"));
    ran.says("warning: the archive's folder is named for \"ls20\"");
    assert_eq!(verify("renamed-game.zip --lean absent --json").json()["game_id"], "co01-0123abcd");
}

#[test]
fn forged_report_lines() {
    let report = verify("forged-report-lines.zip").exits(0).stdout;
    let starting = |word| report.lines().filter(|line| line.trim().starts_with(word)).count();
    assert_eq!(["game", "levels", "steps", "proved", "L7_"].map(starting), [1, 1, 1, 1, 0]);
}

#[test]
fn slow_to_read() {
    let ran = verify("slow-to-read.zip --timeout 2 --memory 600");
    ran.exits(1).says("the text of model/X.lean is changed or missing");
}

#[test]
fn module_header() {
    verify("module-header.lean").exits(3).says("has a `module` header");
}

#[test]
fn def_main() {
    let desk = corridor_with("def-main");
    desk.passes_alike("corridor");
    desk.copy(&repository("tests/models/corridor-help"), "corridor");
    assert_eq!(desk.json("solve corridor --level 1", 0)["verdict"], "proved");
}

#[test]
fn quoted_theorem() {
    let report = corridor_with("quoted-theorem").passes_alike("corridor");
    let listed = json!({"name": "end", "statement": "1 = 1", "axioms": []});
    assert!(report["theorems"].as_array().unwrap().contains(&listed));
}

#[test]
fn world_vector() {
    let desk = corridor_with("world-vector");
    desk.write("corridor/Proof/Wall.lean", "");
    desk.passes_alike("corridor");
}

#[test]
fn private_across() {
    let desk = corridor_with("private-across");
    desk.edit("corridor/Rule/Walk.lean", "import Obj.World", "import Obj.World\nimport Obj.H");
    desk.edit("corridor/Rule/Walk.lean", "w.x + 1", "w.x + secret - 2");
    desk.passes_alike("corridor");
}

#[test]
fn library_private() {
    let desk = corridor_with("library-private");
    for command in ["check", "build"] {
        let ran = desk.run(&format!("{command} corridor")).exits(2);
        ran.says("corridor/Proof/More.lean:4:").says("`Fast.branch_eq` is private to our library");
    }
}

fn check_ft09(runs: &str) -> Ran {
    let mut command = Desk::empty().command(&format!("check ft09 --quick --json --runs {runs}"));
    Ran::of(command.current_dir(repository("tests/cases")))
}

#[test]
fn other_teams_logs() {
    let logs = [
        "flat-events.jsonl.gz",
        "attempt-folders",
        "bare-response.jsonl.gz",
        "no-opening.jsonl.gz",
    ];
    let report = check_ft09(&logs.join(" --runs ")).exits(0).json();
    assert_eq!(report["your_steps"], json!({"total": 6 + 3 + 6 + 6, "uncovered": 0}));
    let borrowed = json!({"run": logs[3], "line": 1, "steps": 4, "from": "explore.jsonl.gz"});
    assert_eq!(report["borrowed"], json!([borrowed]));
}

#[test]
fn silent_skip() {
    let failure = &check_ft09("silent-skip").exits(1).json()["failures"][0];
    assert_eq!((&failure["run"], &failure["line"]), (&json!("events.jsonl.gz"), &json!(3)));
    assert_eq!(failure["warning"], "events.jsonl.gz names no game, and may be of another");
}
