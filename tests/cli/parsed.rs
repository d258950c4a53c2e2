//! Models that bring their own screen parser.

use std::fs;

use serde_json::{Value, json};

use crate::corridor::{LOSS, WIN, play};
use crate::forge::Forgery;
use crate::support::{ARCHIVE, Desk, repository};

const READINGS: &str = "corridor/runs/win.readings.jsonl";

/// The corridor with a parser, and no readings yet.
fn unread() -> Desk {
    let desk = Desk::corridor();
    fs::remove_file(desk.path("corridor/Render.lean")).unwrap();
    desk.copy(&repository("tests/models/corridor-parsed"), "corridor");
    desk
}

/// The corridor with readings that a pipe has written, as a user without `--parse` would.
pub fn parsed() -> Desk {
    let desk = unread();
    let script = "for run in win loss; do
        gen-lean inspect --screens runs/$run.jsonl | python3 parser.py > runs/$run.readings.jsonl
    done";
    desk.shell("corridor", script).exits(0);
    desk
}

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Replaces a part of the reading on a line, from 1.
fn set(desk: &Desk, line: usize, pointer: &str, value: Value) {
    let mut all = lines(&desk.read(READINGS));
    *all[line - 1]["reading"].pointer_mut(pointer).unwrap() = value;
    desk.record(READINGS, &all);
}

#[test]
fn screens_come_one_a_line_and_a_clearing_step_has_two() {
    let desk = Desk::corridor();
    let ran = desk.run("inspect --screens corridor/runs/win.jsonl").exits(0);
    let screens = lines(&ran.stdout);
    let head = |s: &Value| json!([s["line"], s["level"], s["attempt"], s["action"]]);
    assert_eq!(screens.len(), 11);
    assert_eq!(head(&screens[0]), json!([1, 1, 1, null]));
    assert_eq!(head(&screens[5]), json!([6, 1, 1, "ACTION4"]));
    assert_eq!(head(&screens[6]), json!([6, 2, 2, null]));
    assert_eq!(screens[1]["grid"][10][1], 9);
    assert_eq!(screens[0]["digest"], screens[2]["digest"]);
    assert_ne!(screens[0]["digest"], screens[1]["digest"]);
    desk.run("inspect --screens corridor/runs").exits(2).says("more than one recording");
}

#[test]
fn an_archive_holds_the_parser_and_readings_and_says_that_they_are_trusted() {
    let desk = unread();
    // Blank lines make the archived run's lines differ from the original's.
    desk.edit("corridor/runs/loss.jsonl", "\n", "\n\n\n");
    desk.record("more/loss.jsonl", &play(LOSS));
    let report = desk.json("corridor --parse --runs more", 0);
    assert_eq!(report["verdict"], "proved");
    assert_eq!(report["parser_trusted"], true);
    assert_eq!(report["levels"], json!({"total": 2, "won": 2}));
    assert_eq!(report["steps"], json!({"total": 17, "uncovered": 0, "unexplained": 0}));
    assert_eq!(report.get("pixels"), None);
    let described = report["reading_type"].as_str().unwrap();
    assert!(
        described.contains("offset : Int")
            && described.contains("Place = wall | floor (steps : Nat)"),
        "{described}"
    );
    let theorems = report["theorems"].as_array().unwrap();
    let names = Vec::from_iter(theorems.iter().map(|theorem| theorem["name"].as_str().unwrap()));
    assert_eq!(
        names,
        ["consistent", "faithful", "guard_hits", "L0_winnable", "L1_winnable", "wall_stops"]
    );

    let archived = |path: &str| desk.read(&format!("{ARCHIVE}/{path}"));
    assert_eq!(archived("model/parser.py"), desk.read("corridor/parser.py"));
    assert_eq!(lines(&archived("runs/loss.readings.jsonl"))[1]["line"], 2);
    assert_eq!(lines(&desk.read("corridor/runs/loss.readings.jsonl"))[1]["line"], 4);
    assert_eq!(archived("runs/added/loss.readings.jsonl"), desk.read("more/loss.readings.jsonl"));

    // Without `--parse` the parser is not run, and the way that readings are saved does not matter.
    desk.write(READINGS, format!("\u{feff}{}\r\n", desk.read(READINGS).replace('\n', "\r\n")));
    let again = desk.json("corridor --runs more", 0);
    assert_eq!(again["sha256"], report["sha256"]);
    desk.write("corridor/parser.py", "raise SystemExit(1)");
    desk.run("check corridor")
        .exits(0)
        .says("proved")
        .says("parser    trusted")
        .says("Reading = {");
}

#[test]
fn readings_of_any_plain_type_serve_an_unfinished_model_whose_world_is_a_number() {
    let desk = Desk::empty();
    desk.copy(&repository("tests/models/odd-types"), "odd");
    desk.record("odd/runs/win.jsonl", &play(WIN)[1..3]);
    desk.run("check odd --parse").exits(1).says("a proof would say nothing");
    desk.record("odd/runs/win.jsonl", &play(WIN));
    desk.record("odd/runs/loss.jsonl", &play(LOSS));
    let report = desk.json("check odd --parse", 0);
    assert_eq!(report["verdict"], "proved");
    assert_eq!(report["levels"], json!({"total": 2, "won": 1}));
    assert_eq!(report["steps"]["uncovered"], 5);
}

#[test]
fn a_changed_reading_is_rejected_where_it_stands() {
    let desk = parsed();
    set(&desk, 4, "/offset", json!(-7));
    let report = desk.json("check corridor", 1);
    assert_eq!(report["parser_trusted"], true);
    let failure = &report["failures"][0];
    assert_eq!(failure["claim"], "faithful");
    assert_eq!((&failure["run"], &failure["line"]), (&json!("win.jsonl"), &json!(4)));
    assert_eq!(failure["reading_at"], format!("{READINGS}:4"));
    desk.run("check corridor --quick").exits(1).says("offset: -1 → -7");
}

#[test]
fn verify_runs_no_parser_even_on_the_readers_recordings() {
    let desk = parsed();
    let trace = desk.path("the parser ran");
    desk.write("corridor/parser.py", format!("open({trace:?}, 'w')"));
    desk.run("corridor --no-check").exits(0);
    desk.record("mine.jsonl", &play(LOSS));
    let held_out = format!("verify {ARCHIVE} --runs mine.jsonl");
    desk.run(&held_out).exits(2).says("mine.readings.jsonl is missing");
    desk.write("mine.readings.jsonl", desk.read("corridor/runs/loss.readings.jsonl"));
    desk.run(&held_out).exits(0).says("steps     17").says("parser    trusted");
    assert!(!trace.exists());
}

#[test]
fn verify_rejects_a_changed_reading_wherever_it_is_made_to_fit() {
    let honest = Forgery::built_at(&parsed());
    let in_runs =
        (honest.clone()).edit("runs/win.readings.jsonl", r#""offset": 2"#, r#""offset": 7"#);
    in_runs.clone().assert_rejected("differ from the reference");
    let in_reference = in_runs.sealed(r#"\"offset\": 2"#, r#"\"offset\": 7"#);
    in_reference.clone().assert_rejected("reading 4 is not the recorded one");
    let in_term = in_reference.sealed(".ofNat (nat_lit 2)", ".ofNat (nat_lit 7)");
    in_term.assert_rejected("GenLean.Checked.part");

    let about = |read: &str| format!("Parsed.Consistent model {read}");
    let other = honest.sealed(&about("GenLean.Readings.read"), &about("GenLean.Readings.find0"));
    other.assert_rejected("`consistent` must state");
}

/// All proofs of a proposition are equal, so this view would match every reading.
#[test]
fn verify_rejects_a_reading_whose_field_is_a_proof() {
    let data = "Place | wall | floor (steps : Nat)\nderiving DecidableEq, Repr";
    Forgery::built_at(&parsed())
        .model("Obj/Reading.lean", data, "Place : Prop | wall | floor (steps : Nat)")
        .model("Obj/Reading.lean", "if w.x = 0 then .wall else .floor w.x", ".wall")
        .assert_rejected("`Place` is a proposition");
}

#[test]
fn a_reading_that_does_not_fit_is_reported_at_its_field() {
    let desk = parsed();
    let good = desk.read(READINGS);
    for (pointer, value, said) in [
        (
            "/behind/0",
            json!(-1),
            ".behind[0] does not fit the model's `Reading` type: expected a whole number, 0 or more, found -1",
        ),
        (
            "/dot",
            json!([1, 2, 3]),
            ".dot does not fit the model's `Reading` type: expected a list of 2",
        ),
        (
            "/place",
            json!("roof"),
            ".place does not fit the model's `Reading` type: expected one of the constructors [wall, floor]",
        ),
        (
            "/place/floor",
            json!({"step": 1}),
            ".place.floor.step does not fit the model's `Reading` type: the type has no such field",
        ),
    ] {
        desk.write(READINGS, &good);
        set(&desk, 5, pointer, value);
        desk.run("check corridor --quick").exits(2).says(&format!("{READINGS}:5: reading{said}"));
    }
}

#[test]
fn readings_must_be_those_of_the_run() {
    let desk = parsed();
    let good = lines(&desk.read(READINGS));
    let refused = |said: &str| {
        drop(desk.run("check corridor").exits(2).says(READINGS).says(said).says("--parse"))
    };
    desk.record(READINGS, &good[..10]);
    refused("too few lines: 10 readings for 11 screens");
    desk.record(READINGS, &[&good[..], &good[..1]].concat());
    refused(":12: too many lines");
    let mut stale = good.clone();
    stale[2]["digest"] = good[1]["digest"].clone();
    desk.record(READINGS, &stale);
    refused(":3: stale reading");
    desk.write(READINGS, "{\"dot\": [0, 10]}\n");
    refused(":1: not an object with `line`, `digest` and `reading`");
    fs::remove_file(desk.path(READINGS)).unwrap();
    refused("is missing");
    desk.record("corridor/runs/win", &play(LOSS));
    desk.run("check corridor").exits(2).says("would share the readings");
}

#[test]
fn a_failing_parser_gets_a_clear_error_and_the_old_readings_stay() {
    let desk = parsed();
    let (manifest, good) = (desk.read("corridor/model.toml"), desk.read(READINGS));
    for (command, code, said) in [
        ("python3 -c 1/0", 2, "ZeroDivisionError"),
        ("sleep 600", 3, "did not finish loss.jsonl within 2 s"),
        (
            "sh -c 'python3 parser.py | sed 7,99d'",
            2,
            "given win.jsonl: output: too few lines: 6 readings for 11 screens",
        ),
        ("echo hello", 2, "output:1: not an object"),
        ("no-such-parser", 2, "cannot start no-such-parser"),
    ] {
        let timeout = if code == 3 { "timeout = 2\n" } else { "" };
        desk.write("corridor/model.toml", manifest.replace("python3 parser.py", command) + timeout);
        desk.run("check corridor --parse").exits(code).says(said);
        assert_eq!(desk.read(READINGS), good);
    }
}

#[test]
fn the_two_kinds_of_model_do_not_mix() {
    let desk = parsed();
    let manifest = desk.read("corridor/model.toml");
    desk.write("corridor/model.toml", manifest.split("[parser]").next().unwrap());
    desk.run("check corridor").exits(2).says("add a `[parser]` table");
    desk.copy(&repository("tests/models/corridor"), "corridor");
    fs::remove_file(desk.path("corridor/Obj/Reading.lean")).unwrap();
    desk.run("check corridor --parse").exits(2).says("--parse needs a command");
    desk.write("corridor/model.toml", manifest);
    desk.run("check corridor --quick").exits(2).says("must be a `GenLean.Parsed.Model`");
}

#[test]
fn ar25_learned_has_the_readings_that_its_parser_prints() {
    let desk = Desk::empty();
    desk.run("new learned --from ar25-learned").exits(0);
    let script = "gen-lean inspect --screens runs/win.jsonl.gz | python3 parser.py | cmp - runs/win.readings.jsonl";
    desk.shell("learned", script).exits(0);
}

#[test]
fn ar25_learned_is_proved_on_the_win_and_refuted_by_exploring() {
    let desk = Desk::empty();
    let report = desk.json("ar25-learned --out archive/", 0);
    assert_eq!(report["verdict"], "proved");
    assert_eq!(report["parser_trusted"], true);
    assert_eq!(report["levels"], json!({"total": 8, "won": 8}));
    assert_eq!(report["steps"], json!({"total": 253, "uncovered": 0, "unexplained": 16}));
    let rules = report["rules"].as_array().unwrap().iter();
    let untested = Vec::from_iter(rules.filter(|rule| rule["hits"] == 0).map(|rule| &rule["name"]));
    assert_eq!(untested, ["click_selects", "click_is_free"]);

    let recipe = "cp formal/Game.lean ../Check.lean
        printf '#print axioms consistent\\n#print axioms faithful\\n' >> ../Check.lean
        lean -M60000 ../Check.lean";
    let archive = report["archive"].as_str().unwrap();
    desk.shell(archive, recipe)
        .exits(0)
        .says("GUARD_HITS click_is_free=0,")
        .says("'consistent' depends on axioms: [propext]")
        .says("'faithful' depends on axioms: [propext]");

    let verified = desk.json(&format!("verify {archive}"), 0);
    for key in ["verdict", "parser_trusted", "reading_type", "levels", "theorems"] {
        assert_eq!(verified[key], report[key]);
    }

    let explore = fs::read(repository("fixtures/ar25/runs/explore.jsonl.gz")).unwrap();
    desk.write("explore.jsonl.gz", explore);
    let report = desk.json("check ar25-learned --runs explore.jsonl.gz --parse", 1);
    let mut failures = report["failures"].as_array().unwrap().iter();
    // The real piece moves onto the other, where the model leaves it in place.
    let collision = failures.find(|f| {
        f["before"] == f["view"]
            && f["message"].as_str().unwrap().contains("view")
            && f["action"].as_str().unwrap() < "ACTION5"
    });
    assert_eq!(collision.unwrap()["run"], "explore.jsonl.gz");
}

#[test]
fn a_fields_name_cannot_pass_for_several_fields() {
    let (desk, name) = (unread(), "note : Nat, caption");
    desk.edit("corridor/Obj/Reading.lean", "  note : ", &format!("  «{name}» : "));
    desk.edit("corridor/Obj/Reading.lean", "  note := ", &format!("  «{name}» := "));
    desk.edit("corridor/parser.py", "\"note\"", &format!("\"{name}\""));
    desk.run("check corridor --parse").exits(0).says(&format!("«{name}» : String"));
}

#[test]
fn a_first_screen_is_borrowed_only_where_the_parser_may_run() {
    let desk = unread();
    desk.record("late.jsonl", &play("RRRR")[1..]);
    let check = "check corridor --quick --runs late.jsonl";
    assert_eq!(desk.json(&format!("{check} --parse"), 0)["your_steps"]["uncovered"], 0);
    let saved = desk.json(check, 0);
    assert_eq!(saved["your_steps"], json!({"total": 4, "uncovered": 3}));
    assert!(saved["warnings"].to_string().contains("no readings without `check --parse`"));
    desk.shell("", "python3 -m zipfile -c late.zip late.jsonl late.readings.jsonl").exits(0);
    desk.run("check corridor --runs late.zip").exits(2).says("no readings are kept; unpack it");
}
