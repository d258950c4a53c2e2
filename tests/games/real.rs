//! The public games themselves. Each test gets their `environment_files` folder.

use std::path::Path;

use crate::fixture::carries_state;
use crate::support::Desk;

pub fn probe_finds_nothing(game: &str, games: &Path) {
    let report =
        Desk::empty().json(&format!("probe {game} --games {games:?} --steps 20000 --seed 1"), 0);
    assert_eq!(report["real"]["steps"], 20_000);
    let mut gaps = report["probed"].as_array().unwrap().iter().filter(|it| it["uncovered"] != 0);
    assert!(gaps.all(|it| game == "sc25" && it["level"] == 3), "{report}");
    assert_eq!(report["probed"].as_array().map(|levels| levels.len() > 5), Some(true));
}

pub fn archive_is_real(game: &str, games: &Path) {
    let desk = Desk::empty();
    let built = desk.json(&format!("{game} --no-check"), 0);
    let report = desk.json(&format!("verify archive --games {games:?} --probe 200"), 0);
    assert_eq!(report["real"]["replayed"], built["steps"]["total"]);
    assert!(report["real"]["uncovered"] == 0 || carries_state(game), "{}", report["real"]);
}

/// Chance alone finishes about 200 of sc25's spells, which take three or four clicks.
pub fn probe_casts_spells_in_sc25(games: &Path, _: &Path) {
    let flags = format!("--games {games:?} --steps 20000 --seed 2");
    let report = Desk::empty().json(&format!("probe sc25 {flags}"), 0);
    let mut rules = report["rules"].as_array().unwrap().iter();
    let casts = rules.find(|rule| rule["name"] == "cast_wipes_pad").unwrap();
    assert!(casts["hits"].as_u64().unwrap() > 350, "{casts}");
}

/// Plays the actions of each of the 19 outside wins, with no model.
pub fn wins_are_repeated(games: &Path, shared: &Path) {
    let desk = Desk::empty();
    let names = crate::support::files(&shared.join("games/others"));
    assert_eq!(names.len(), 19);
    for name in names {
        let win = shared.join(crate::outside::runs_of(&name[..4]));
        let recorded = &desk.json(&format!("inspect {win:?}"), 0)["recordings"][0];
        desk.run(&format!(
            "play {} {win:?} --games {games:?} --out again.jsonl.gz",
            recorded["game_id"]
        ))
        .exits(0);
        let again = &desk.json("inspect again.jsonl.gz", 0)["recordings"][0];
        for key in ["transitions", "final_state", "last_grid_sha256"] {
            assert_eq!(again[key], recorded[key], "{key} of {name}");
        }
    }
}

pub fn sc25_contradicts_itself_and_is_real(games: &Path, shared: &Path) {
    let (desk, run) = (Desk::empty(), shared.join("games/current/sc25-facing.jsonl.gz"));
    desk.run(&format!("new mine --from {run:?}")).exits(0);
    desk.run("mine --no-check")
        .exits(0)
        .says("facing.jsonl.gz:32 and sc25-facing.jsonl.gz:37 contradict");
    desk.run(&format!("verify archive --games {games:?}")).exits(0);
}

pub fn probe_finds_the_passage_in_ls20(games: &Path, shared: &Path) {
    let desk = Desk::empty();
    desk.copy(&shared.join("cases/plain-ls20"), "ls20");
    desk.edit("ls20/Levels.lean", "holes := if number == 1 then [⟨10, 7⟩] else []", "holes := []");
    let report = desk.json(&format!("probe ls20 --games {games:?} --seed 1"), 1);
    let is_at_hole = |failure: &serde_json::Value| {
        let near = ["x := 10, y := 6", "x := 10, y := 8", "x := 9, y := 7"];
        failure["level"] == 2
            && near.iter().any(|cell| {
                failure["before"].as_str().unwrap().starts_with(&format!("{{ pos := {{ {cell} }}"))
            })
    };
    assert!(
        report["failures"].as_array().unwrap().iter().any(is_at_hole),
        "{}",
        report["failures"]
    );
}
