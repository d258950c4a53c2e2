//! `gen-lean play --games`.

use serde_json::{Value, json};

use crate::gate::{GAME, WINS};
use crate::support::{Desk, Ran, sha256};

fn outcomes(report: &Value) -> String {
    let played = report["played"].as_array().unwrap().iter();
    Vec::from_iter(
        played.map(|one| format!("{}{}", one["level"], one["outcome"].as_str().unwrap())),
    )
    .join(" ")
}

#[test]
fn a_list_becomes_a_recording_and_goes_on_past_unknown() {
    let desk = Desk::gate();
    let list = format!("reset undo right down up reset {} right", WINS[0]);
    let report =
        desk.json(&format!("play gate {list} --games games --out run.jsonl.gz --png p.png"), 0);
    assert_eq!(outcomes(&report), "1unknown 1unknown 1unknown 1ok 1ok 1ok 1ok 1ok 1ok 1won 2ok");
    assert_eq!([&report["played"][1]["real"], &report["played"][2]["real"]], ["ok", "lost"]);
    assert_eq!(report["played"][4]["fired"], json!(["arrow_costs"]));
    let digest = sha256(desk.read(GAME).as_bytes());
    assert_eq!(
        report["real"],
        json!({"game_id": "ga01-0123abcd", "game_sha256": digest, "steps": 10, "uncovered": 3})
    );
    assert!(report["warnings"][0].as_str().unwrap().contains("over until a RESET"));
    assert!(desk.path("p.png").exists());

    let found = &desk.json("inspect run.jsonl.gz", 0)["recordings"][0];
    let counts = ["transitions", "resets", "game_overs", "levels_final", "grids"];
    assert_eq!(counts.map(|key| &found[key]), [10, 1, 1, 1, 13]);
    assert_eq!(desk.json("check gate --quick --runs run.jsonl.gz", 0)["steps"]["uncovered"], 3);
}

#[test]
fn it_writes_what_the_toolkits_own_play_showed() {
    let desk = Desk::gate();
    desk.run("play ga01 gate/runs/lose.jsonl.gz --games games --out again.jsonl")
        .exits(0)
        .says("there is no model ga01");
    let settled = |file| {
        let keys = |line: Value| {
            let data = &line["data"];
            json!([
                data["frame"].as_array().unwrap().last(),
                data["state"],
                data["levels_completed"]
            ])
        };
        Vec::from_iter(desk.lines(file).into_iter().map(keys))
    };
    assert_eq!(settled("again.jsonl"), settled("gate/runs/lose.jsonl.gz"));
}

#[test]
fn the_games_own_outcomes_are_shown_and_a_long_table_has_totals() {
    let (desk, list) = (Desk::gate(), format!("right down reset {}", WINS[0]));
    let list = format!("{list} {}", ["interact"; 12].join(" "));
    desk.run(&format!("play ga01 {list} --games games"))
        .exits(0)
        .says("ACTION4        ok\n     9      1  ACTION4        won\n")
        .says("  won       level 1 at step 9\n  lost      level 1 at step 2\n");
    desk.run("play gate undo right down --games games").exits(0).says("unknown  (real: lost)\n");
    let ran = desk.run(&format!("play gate {list} --games games")).exits(0);
    assert!(!ran.says("rule hits arrow_costs 8").stdout.contains("real: won"));
}

#[test]
fn a_games_name_is_played_alone_where_its_built_in_model_cannot_be() {
    let desk = Desk::gate();
    let install = |version: &str| {
        let source = desk.read(GAME).replace("ga01", "ls20").replace("Ga01", "Ls20");
        desk.write(&format!("games/ls20/{version}/ls20.py"), source);
        let metadata = json!({"game_id": format!("ls20-{version}")});
        desk.write(&format!("games/ls20/{version}/metadata.json"), metadata.to_string());
    };
    let is_alone = |ran: Ran, cause: &str| {
        let report = ran.exits(0).says(cause).json();
        assert_eq!((&report["real"]["steps"], report.get("verdict")), (&json!(1), None));
    };
    let play = || desk.command("play ls20 down --games games --json --out played.jsonl");
    install("0123abcd");
    is_alone(Ran::of(&mut play()), "of another version, ls20-9607627b");
    desk.run("play ls20 down --games games").exits(3).says("it has only ls20-0123abcd");
    desk.write("old.jsonl", desk.read("played.jsonl"));

    install("9607627b");
    is_alone(Ran::of(play().args(["--runs", "old.jsonl"])), "of another version");
    let mut bare = play();
    bare.env_remove("GEN_LEAN_LEAN").env("PATH", "").env("XDG_DATA_HOME", desk.path("data"));
    is_alone(Ran::of(&mut bare), "needs Lean");
    Ran::of(play().args(["--lean", "nowhere"])).exits(3).says("there is no Lean at nowhere");
    Ran::of(&mut play()).exits(1).says("ls20 disagrees with the real game");
}

#[test]
fn it_stops_at_the_first_surprise_with_the_counterexample_of_check() {
    let desk = Desk::gate();
    desk.edit("gate/Step.lean", ".interact => .ok w", ".interact => .ok { w with left := 3 }");
    let play = "play gate right interact down down --games games";
    let report = desk.json(&format!("{play} --out run.jsonl"), 1);
    assert_eq!((outcomes(&report), desk.lines("run.jsonl").len()), ("1ok 1ok".to_owned(), 3));
    std::fs::remove_file(desk.path("gate/runs/lose.jsonl.gz")).unwrap();
    let checked = desk.json("check gate --quick --runs run.jsonl", 1);
    assert_eq!(report["failures"], checked["failures"]);
    assert_eq!(report["failures"][0]["line"], 3);
    desk.run(play).exits(1).says("rules fired").says("`grounded` fails").says("step 2, ACTION5");

    desk.edit("gate/Rule/Arrows.lean", "after.left + 1", "after.left + 2");
    assert_eq!(desk.json(play, 1)["failures"][0]["claim"], "consistent");
    desk.edit("gate/Levels.lean", "left := 16", "left := 16 - _number");
    desk.edit("gate/Rule/Arrows.lean", "after.left + 2", "after.left + 1");
    let report = desk.json(&format!("play gate {} up --games games", WINS[0]), 1);
    assert_eq!([&report["failures"][0]["level"], &report["real"]["steps"]], [2, 6]);
}

#[test]
fn ignored_pixels_are_no_surprise() {
    let desk = Desk::gate();
    desk.edit("gate/Render.lean", "4) 6", "4) 7");
    desk.run("play gate right --games games").exits(1);
    desk.edit("gate/Model.lean", "  rules :=", "  ignored _ := Mask.rect 0 60 64 4\n  rules :=");
    desk.run("play gate right --games games").exits(0).says("ignores 7% of their pixels");
}

#[test]
fn a_level_is_reached_by_the_known_wins_or_by_a_recording() {
    let desk = Desk::gate();
    let report = desk.json("play gate down --level 3 --games games --out run.jsonl", 0);
    assert_eq!((outcomes(&report), desk.lines("run.jsonl").len()), ("3ok".to_owned(), 15));
    let report =
        desk.json("play gate down reset --after run.jsonl --games games --out run.jsonl", 0);
    assert_eq!((outcomes(&report), desk.lines("run.jsonl").len()), ("3lost 3ok".to_owned(), 17));

    let mut doctored = desk.really_played("right");
    doctored[1]["data"]["frame"][0][40][40] = json!(1);
    desk.record("doctored.jsonl", &doctored);
    desk.run("play gate up --after doctored.jsonl --games games").exits(1).says("doctored.jsonl:2");
    desk.run("play gate up --level 4 --games games").exits(2).says("the game has 3");
    desk.run("play ga01 up --level 2 --games games").exits(2).says("no recording wins level 1");
}

#[test]
fn out_replaces_nothing_but_its_own_kind() {
    let desk = Desk::gate();
    desk.really_played("up");
    for kept in ["gate/model.toml", "gate/runs/win.jsonl.gz", "gate", "played.jsonl"] {
        let before = std::fs::read(desk.path(kept)).ok();
        desk.run(&format!("play gate played.jsonl --games games --out {kept}")).exits(2).says(kept);
        assert_eq!(std::fs::read(desk.path(kept)).ok(), before);
    }
    let archive = desk.json("gate --no-check", 0)["archive"].as_str().unwrap().to_owned();
    desk.run(&format!("play gate up --games games --out {archive}/runs/win.jsonl.gz"))
        .exits(2)
        .says("inside the archive");
    let own = "play gate up --games games --out gate/runs/new.jsonl";
    desk.run(own).exits(0);
    desk.run(own).exits(2).says("one of the model's runs");
    desk.run(&format!("{own} --after gate/runs/new.jsonl")).exits(0);
    // Predicted screens are never a recording.
    desk.run("play gate up --out new.jsonl").exits(2).says("--games");
}
