//! The built-in models that draw their screens, on real play.

use serde_json::{Value, json};

use crate::support::{Desk, Ran, shared};

/// Insists that a report leaves nothing out, and returns its number of steps.
fn is_complete(report: &Value, levels: usize) -> u64 {
    assert_eq!(report["levels"], json!({"total": levels, "won": levels}));
    let steps = report["steps"]["total"].as_u64().unwrap();
    assert_eq!(report["steps"], json!({"total": steps, "uncovered": 0, "unexplained": 0}));
    assert_eq!(report["pixels"], json!({"compared": steps * 4096, "ignored": 0}));
    for rule in report["rules"].as_array().unwrap() {
        assert_ne!(rule["hits"], 0, "{rule}");
    }
    steps
}

/// As `is_complete`, and insists on every claim, with `propext` at most.
fn is_proved(report: &Value, levels: usize, own_theorems: &[&str]) -> u64 {
    assert_eq!(report["verdict"], "proved");
    let axioms = |name: &str| {
        let mut theorems = report["theorems"].as_array().unwrap().iter();
        let found = theorems.find(|theorem| theorem["name"] == name);
        found.unwrap_or_else(|| panic!("no theorem {name}"))["axioms"].clone()
    };
    for name in claims(levels) {
        assert!([json!([]), json!(["propext"])].contains(&axioms(&name)), "{name}");
    }
    for name in own_theorems {
        axioms(name);
    }
    is_complete(report, levels)
}

fn claims(levels: usize) -> Vec<String> {
    let whole = ["consistent", "faithful", "grounded", "guard_hits"].map(String::from);
    whole.into_iter().chain((0..levels).map(|n| format!("L{n}_winnable"))).collect()
}

/// Builds an archive, and checks it by the published recipe, which uses nothing but the file.
fn passes_the_published_recipe(game: &str, levels: usize, own_theorems: &[&str]) -> u64 {
    let desk = Desk::empty();
    let report = desk.json(&format!("{game} --out archive/"), 0);
    let steps = is_proved(&report, levels, own_theorems);

    let sealed = desk.read(&format!("{}/formal/Game.lean", report["archive"].as_str().unwrap()));
    let questions = claims(levels).into_iter().map(|name| format!("#print axioms {name}\n"));
    desk.write("Check.lean", sealed + &String::from_iter(questions));
    let printed = desk.shell(".", "lean -M60000 Check.lean").exits(0).stdout;

    let rules = report["rules"].as_array().unwrap().iter();
    let mut hits =
        Vec::from_iter(rules.map(|rule| (rule["name"].as_str().unwrap(), rule["hits"].as_u64())));
    hits.sort_unstable();
    let hits = Vec::from_iter(hits.iter().map(|(name, hits)| format!("{name}={}", hits.unwrap())));
    let answers =
        claims(levels).into_iter().map(|name| format!("'{name}' depends on axioms: [propext]\n"));
    assert_eq!(printed, format!("GUARD_HITS {}\n{}", hits.join(","), String::from_iter(answers)));
    steps
}

/// Checks a game's own runs together with other people's, where those are at hand.
fn with_outside_runs(game: &str, flags: &str) -> Value {
    let desk = Desk::empty();
    let mut command = desk.command(&format!("check {game} {flags} --json"));
    if let Some(outside) = shared(&format!("games/{game}/outside")) {
        command.arg("--runs").arg(outside);
    }
    Ran::of(&mut command).exits(0).json()
}

fn replays_outside_runs(game: &str, levels: usize) {
    let report = with_outside_runs(game, "--quick");
    assert_eq!(report["verdict"], "replayed");
    is_complete(&report, levels);
}

fn is_proved_and_replays_outside_runs(game: &str, levels: usize, own_theorem: &str) {
    let report = Desk::empty().json(&format!("check {game}"), 0);
    is_proved(&report, levels, &[own_theorem]);
    replays_outside_runs(game, levels);
}

#[test]
fn ar25() {
    let theorems = ["click_is_free", "unsolvable_of_invariant"];
    assert_eq!(passes_the_published_recipe("ar25", 8, &theorems), 825);
    replays_outside_runs("ar25", 8);
}

#[test]
fn r11l() {
    let theorems = [
        "terrain_static",
        "unsolvable_by_noInk",
        "stuck_unsolvable",
        "twin_winnable",
        "unsolvable_of_invariant",
    ];
    passes_the_published_recipe("r11l", 6, &theorems);
    replays_outside_runs("r11l", 6);
}

#[test]
fn ft09() {
    is_proved_and_replays_outside_runs("ft09", 6, "any_order");
}

#[test]
fn lp85() {
    is_proved_and_replays_outside_runs("lp85", 8, "press_can_be_undone");
}

#[test]
fn cd82() {
    is_proved_and_replays_outside_runs("cd82", 6, "start_again");
}

#[test]
fn tu93() {
    is_proved_and_replays_outside_runs("tu93", 9, "too_far_unsolvable");
}

#[test]
#[ignore = "takes about five minutes"]
fn every_game_is_proved_on_outside_runs() {
    let games = [("ar25", 8), ("r11l", 6), ("ft09", 6), ("lp85", 8), ("cd82", 6), ("tu93", 9)];
    for (game, levels) in games {
        is_proved(&with_outside_runs(game, ""), levels, &[]);
    }
}
