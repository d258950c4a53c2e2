//! What every built-in model must do.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Desk, Ran, files, repository};

pub fn manifest(game: &str) -> toml::Table {
    fs::read_to_string(repository(&format!("fixtures/{game}/model.toml"))).unwrap().parse().unwrap()
}

pub fn draws(game: &str) -> bool {
    !manifest(game).contains_key("parser")
}

/// Whether a step can depend on what no screen shows, so that the model must answer `unknown`.
pub fn carries_state(game: &str) -> bool {
    manifest(game).get("carries_state") == Some(&true.into())
}

/// Insists that every level is won, that all steps but so many are covered, and that a drawn model
/// leaves out nothing.
fn is_complete(game: &str, report: &Value, uncovered: u64) {
    assert_eq!(report["levels"]["won"], report["levels"]["total"]);
    let steps = report["steps"]["total"].as_u64().unwrap() - uncovered;
    assert_eq!(report["steps"]["uncovered"], uncovered);
    let pixels = draws(game).then(|| json!({"compared": steps * 4096, "ignored": 0}));
    assert_eq!(report.get("pixels"), pixels.as_ref());
    if draws(game) {
        assert_eq!(report["steps"]["unexplained"], 0);
        for rule in report["rules"].as_array().unwrap() {
            assert_ne!(rule["hits"], 0, "{rule}");
        }
    }
}

fn claims(game: &str, report: &Value) -> Vec<String> {
    let whole = ["consistent", "faithful", "guard_hits"]
        .into_iter()
        .chain(draws(game).then_some("grounded"));
    let levels = 0..report["levels"]["total"].as_u64().unwrap();
    whole.map(String::from).chain(levels.map(|n| format!("L{n}_winnable"))).collect()
}

/// The names after `theorem` at the margin of the files in `Proof/`.
fn own_theorems(game: &str) -> Vec<String> {
    let folder = repository(&format!("fixtures/{game}/Proof"));
    let text = String::from_iter(
        files(&folder).iter().map(|file| fs::read_to_string(folder.join(file)).unwrap()),
    );
    let names = text.lines().filter_map(|line| line.strip_prefix("theorem ")?.split(' ').next());
    names.map(String::from).collect()
}

pub fn is_replayed(game: &str) {
    let report = Desk::empty().json(&format!("check {game} --quick"), 0);
    assert_eq!(report["verdict"], "replayed");
    is_complete(game, &report, 0);
}

pub fn is_built_and_verified(game: &str) {
    let desk = Desk::empty();
    let built = desk.json(&format!("{game} --zip"), 0);
    assert_eq!(built["verdict"], "proved");
    is_complete(game, &built, 0);
    let theorems = built["theorems"].as_array().unwrap();
    for name in claims(game, &built) {
        let axioms = &theorems.iter().find(|theorem| theorem["name"] == name).unwrap()["axioms"];
        assert!([json!([]), json!(["propext"])].contains(axioms), "{name}: {axioms}");
    }
    for name in own_theorems(game) {
        let is_it = |theorem: &Value| theorem["name"].as_str().unwrap().ends_with(&name);
        assert!(theorems.iter().any(is_it), "no theorem {name}");
    }

    let verified = desk.json(&format!("verify archive/{game}.zip --sha256 {}", built["sha256"]), 0);
    for key in "verdict game levels steps pixels rules theorems reading_type".split(' ') {
        assert_eq!(verified[key], built[key], "{key}");
    }
    assert_eq!(verified["game_id"].as_str(), manifest(game)["game"].as_str());
    assert!(!verified["warnings"].to_string().contains("folder"));
}

/// The recipe uses nothing but the sealed file.
pub fn passes_the_published_recipe(game: &str) {
    let desk = Desk::empty();
    let report = desk.json(&format!("{game} --no-check"), 0);
    let sealed = desk.read(&format!("{}/formal/Game.lean", report["archive"].as_str().unwrap()));
    let claims = claims(game, &report);
    let questions = claims.iter().map(|name| format!("#print axioms {name}\n"));
    desk.write("Check.lean", sealed + &String::from_iter(questions));

    let rules = report["rules"].as_array().unwrap().iter();
    let mut hits =
        Vec::from_iter(rules.map(|rule| (rule["name"].as_str().unwrap(), &rule["hits"])));
    hits.sort_by_key(|(name, _)| *name);
    let hits = Vec::from_iter(hits.iter().map(|(name, hits)| format!("{name}={hits}"))).join(",");
    let answers = claims.iter().map(|name| format!("'{name}' depends on axioms: [propext]\n"));
    let printed = desk.shell(".", "lean -M60000 Check.lean").exits(0).stdout;
    assert_eq!(printed, format!("GUARD_HITS {hits}\n{}", String::from_iter(answers)));
}

/// Checks a game's own runs together with other people's.
pub fn holds_on(game: &str, runs: &Path, flags: &str) {
    let desk = Desk::empty();
    let mut command = desk.command(&format!("check {game} {flags} --json --runs"));
    // That win of sc25 opens level 3 with a fireball, which leaves the rest of the level uncovered.
    let uncovered = if game == "sc25" { 30 } else { 0 };
    is_complete(game, &Ran::of(command.arg(runs)).exits(0).json(), uncovered);
}

pub fn sc25_knows_a_fireball_only_after_an_arrow() {
    let outcome = |first: &str| {
        let fireball = "click 30,50 click 30,55 click 30,60";
        let report = Desk::empty().json(&format!("play sc25 --level 3 {first} {fireball}"), 0);
        report["played"].as_array().unwrap().last().unwrap()["outcome"].clone()
    };
    assert_eq!([outcome(""), outcome("right")], ["unknown", "ok"]);
}
