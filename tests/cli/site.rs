//! `build --all`, and the page that lists a folder's archives.

use std::collections::BTreeMap;
use std::fs;
use std::time::SystemTime;

use serde_json::{Value, json};

use crate::corridor::play;
use crate::page::{browse, read};
use crate::support::{Desk, Ran, files, repository};

const ALL: &str = "build --all --out site --zip";

/// The names of the games in a report that have this value at a key.
fn those(report: &Value, key: &str, value: impl Into<Value>) -> Vec<String> {
    let (games, value) = (report["games"].as_array().unwrap().iter(), value.into());
    games.filter(|game| game[key] == value).map(|it| it["game"].as_str().unwrap().into()).collect()
}

fn builtin(desk: &Desk) -> Vec<String> {
    let list = desk.json("list", 0);
    list["games"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap().into()).collect()
}

fn times(desk: &Desk) -> BTreeMap<String, SystemTime> {
    let time = |path: &str| desk.path("site").join(path).metadata().unwrap().modified().unwrap();
    files(&desk.path("site")).into_iter().map(|path| (path.clone(), time(&path))).collect()
}

#[test]
fn a_game_is_built_once_whatever_becomes_of_another() {
    // A folder with the name of a built-in model does not take its place.
    let desk = Desk::corridor();
    fs::rename(desk.path("corridor"), desk.path("ft09")).unwrap();
    // The others fail at once, which keeps the test short.
    let (names, free) = (builtin(&desk), ["ar25", "cd82", "ft09"]);
    let blocked = Vec::from_iter(names.iter().filter(|name| !free.contains(&name.as_str())));
    blocked.iter().for_each(|name| desk.write(&format!("site/{name}.zip"), "mine"));
    let ran = desk.run(&format!("{ALL} --json")).exits(2).says(&format!("[{0}/{0}] ", names.len()));
    assert!(!ran.stderr.contains("Compiling"), "{}", ran.stderr);
    let report = ran.json();
    assert_eq!(those(&report, "verdict", "proved"), free);
    assert_eq!(Vec::from_iter(&those(&report, "verdict", "error")), blocked);
    assert!(report["message"].as_str().unwrap().contains("tu93: site/tu93.zip is not a zip"));
    assert_eq!(desk.read("site/tu93.zip"), "mine");
    assert_eq!(report["site"], "site/index.html");

    desk.shell("site", "rm tu93.zip cd82.html ft09-*/formal/Game.lean").exits(0);
    let second = desk.json(ALL, 2);
    assert_eq!(those(&second, "verdict", "proved"), ["ar25", "cd82", "ft09", "tu93"]);
    assert_eq!(those(&second, "unchanged", true), ["ar25"]);

    let before = times(&desk);
    let third = desk.run("--all --zip --out ./site/").exits(2);
    let row = third.stdout.lines().find(|line| line.contains("ar25 ")).unwrap();
    let cells = Vec::from_iter(row.split("  ").map(str::trim).filter(|cell| !cell.is_empty()));
    assert_eq!(cells, ["ar25", "proved", "8 of 8", "0", "253", "748", "825 of 825", "unchanged"]);
    assert!(times(&desk) == before);
    // Other flags are another build, and this one may replace no proof.
    assert_eq!(those(&desk.json(&format!("{ALL} --no-check"), 2), "verdict", "error"), names);

    let visited = browse(&desk, "site.js", "site/index.html", &[]).json();
    assert_eq!(visited, json!(["ar25", "cd82", "ft09", "tu93"]));
    assert_eq!(desk.json("verify site/ft09.zip", 0)["game_id"], "ft09-0d8bbf25");
}

#[test]
#[ignore = "proves every model, which takes eight minutes"]
fn the_whole_site_has_every_game() {
    let desk = Desk::empty();
    let names = builtin(&desk);
    desk.run(ALL).exits(0).says(&format!("proved: {} models, 0 unchanged", names.len()));
    assert_eq!(those(&desk.json(ALL, 0), "unchanged", true), names);
    assert_eq!(browse(&desk, "site.js", "site/index.html", &[]).json(), json!(names));
    let [totals] = read(&desk, "site/index.html", ["header dd"]);
    assert_eq!(totals[..4], ["25", "183 of 183", "5,546", "17,135"]);
}

#[test]
fn each_game_has_the_whole_timeout_and_a_site_that_fails_leaves_nothing() {
    let desk = Desk::empty();
    let mut command = desk.command("--all --out site --shortest --timeout 1 --jobs 4 --json");
    let report = Ran::of(command.env("XDG_CACHE_HOME", desk.path("cache"))).exits(3).json();
    let names = builtin(&desk);
    assert_eq!(those(&report, "verdict", "unchecked"), names);
    // On one clock, it would all have ended in the first second.
    assert!(report["seconds"].as_f64().unwrap() >= (names.len() / 4) as f64);
    assert!(!desk.path("site").exists());
}

#[test]
fn what_would_fail_every_game_is_said_once() {
    let desk = Desk::empty();
    desk.write("file", "");
    for (flags, code, cause) in [
        ("--out file", 2, "is a file"),
        ("--lean nowhere", 3, "there is no Lean at nowhere"),
        ("ar25", 2, "cannot be used with"),
        ("--runs file", 2, "cannot be used with"),
    ] {
        let ran = desk.run(&format!("build --all {flags}")).exits(code);
        assert_eq!(ran.stderr.matches(cause).count(), 1, "{}", ran.stderr);
    }
}

#[test]
fn the_list_has_each_archives_coverage_and_totals_of_what_is_proved() {
    let desk = Desk::corridor();
    desk.edit("corridor/model.toml", "game =", "human_baseline = [9, 11]\ngame =");
    for copy in ["alley", "partial"] {
        desk.copy(&desk.path("corridor"), copy);
    }
    desk.record("partial/runs/win.jsonl", &play("RRRZRRRR"));
    desk.write("archive/notes-1/check.json", "{}");
    for build in ["corridor --zip --shortest", "alley --no-check", "partial"] {
        desk.run(build).exits(0);
    }
    let [headings, levels, actions, totals, linked] = read(
        &desk,
        "archive/index.html",
        [
            ".game:has(img) .heading > *",
            ".levels-won",
            ".actions dd",
            "header dd",
            "a[href='corridor.html']",
        ],
    );
    let verdicts = ["Nothing is proved", "✓ Proved on all 13 steps", "Proved on 7 of 12 steps"];
    let names = ["alley", "corridor", "partial"];
    assert_eq!(headings, Vec::from_iter(names.into_iter().zip(verdicts).flat_map(<[_; 2]>::from)));
    assert_eq!(
        levels,
        ["2 of 2 levels won", "2 of 2 levels won, 2 proved shortest", "1 of 2 levels won"]
    );
    assert_eq!(actions, ["9", "20", "7", "20", "3", "9"]);
    // All three are of one game.
    assert_eq!(totals, ["1", "2 of 2", "2", "7", "20", "13"]);
    assert_eq!(linked, ["corridor"]);
    assert_eq!(browse(&desk, "site.js", "archive/index.html", &[]).json(), json!(names));

    desk.shell("", "unzip -q archive/corridor.zip -d alone").exits(0);
    assert!(read(&desk, "alone/corridor-20260304/index.html", ["#list"])[0].is_empty());
}

#[test]
fn an_archive_of_an_earlier_release_is_listed_without_its_actions() {
    let desk = Desk::corridor();
    let record = format!("{}/check.json", desk.json("corridor", 0)["archive"].as_str().unwrap());
    let mut keys: Value = serde_json::from_str(&desk.read(&record)).unwrap();
    keys.as_object_mut().unwrap().remove("wins").unwrap();
    desk.write(&record, keys.to_string());
    desk.copy(&desk.path("corridor"), "alley");
    desk.run("alley --no-check").exits(0);
    let [levels, marks] = read(&desk, "archive/index.html", [".levels-won", ".marks"]);
    assert_eq!((levels, marks.len()), (vec!["2 of 2 levels won".to_owned(); 2], 1));
}

/// An archive's runs are normalised, and the notes go with them.
#[test]
fn no_note_of_origin_gives_a_files_size() {
    for name in builtin(&Desk::empty()) {
        let note = fs::read_to_string(repository(&format!("fixtures/{name}/runs/PROVENANCE.md")));
        assert!(!note.unwrap().contains("bytes"), "{name}");
    }
}
