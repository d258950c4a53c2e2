//! The page, in Chromium. The scripts that drive it are in `tests/page`.

use std::collections::HashMap;
use std::process::Command;

use serde_json::Value;

use crate::corridor::play;
use crate::support::{ARCHIVE, Desk, Ran, repository};

const MARKUP: &str = "</script><img src=x>";
const THEOREMS: &str = "
/-- Two steps from the flag. -/
theorem near : GenLean.Winnable model ⟨2⟩ ⟨0⟩ :=
  GenLean.winnable_of_actions [.right, .right] (by decide +kernel)

theorem given (h : GenLean.Unsolvable model ⟨0⟩ ⟨0⟩) : GenLean.Unsolvable model ⟨0⟩ ⟨0⟩ := h
";

pub fn browse(desk: &Desk, script: &str, page: &str, args: &[&str]) -> Ran {
    let mut node = Command::new("node");
    node.arg(repository("tests/page").join(script));
    Ran::of(node.arg(desk.path(page)).args(args)).exits(0)
}

/// The text of each selector's elements, as a reader without JavaScript sees it.
pub fn read<const N: usize>(desk: &Desk, page: &str, selectors: [&str; N]) -> [Vec<String>; N] {
    let printed = browse(desk, "read.js", page, &selectors).stdout;
    let texts: HashMap<String, Vec<String>> = serde_json::from_str(&printed).unwrap();
    selectors.map(|selector| texts[selector].clone())
}

/// Runs in `folder` what a page's buttons copy, and compares what that prints with what it shows.
/// `scripts/test-python` runs the command that installs gen-lean.
fn follow_the_commands(desk: &Desk, page: &str, folder: &str) -> Value {
    let (copied, [outputs]) =
        (browse(desk, "copy.js", page, &[]).json(), read(desk, page, [".output"]));
    let run = |section: &str| desk.shell(folder, copied[section].as_str().unwrap()).exits(0);
    assert_eq!(run("with-gen-lean").stdout.lines().last(), Some(&*outputs[0]));
    let alone = run("with-lean");
    assert_eq!(alone.stdout.trim_end(), outputs[1]);
    assert_eq!(alone.stderr, "");
    copied
}

/// A corridor with every kind of gap, and with markup wherever an author can put it.
fn untidy_corridor() -> Desk {
    let desk = Desk::corridor();
    desk.record(&format!("corridor/runs/{MARKUP}&#.jsonl"), &play("CZR"));
    desk.edit("corridor/model.toml", "A dot", MARKUP);
    desk.edit("corridor/model.toml", "Left and right", MARKUP);
    desk.edit("corridor/Rule/Walk.lean", "Right moves", MARKUP);
    desk.edit("corridor/Rule/Walk.lean", ".right", ".right -- an aside");
    desk.write(
        &format!("corridor/Rule/{MARKUP}#?.py"),
        format!("\"\"\"{MARKUP}\"\"\"\r\nidle = '{MARKUP}'  # an aside\r\n"),
    );
    let untested = "{ fall with name := \"<jump>\", guard := fun _ _ a => a == .up }";
    let ignored = "ignored _ := Mask.rect 8 1 32 4";
    let fields = format!("fall, {untested}]\n  {ignored}");
    desk.edit("corridor/Model.lean", "fall]", &fields);
    desk.write(
        "corridor/Proof/More.lean",
        format!("import GenLean.Winnable\nimport Model\n{THEOREMS}"),
    );
    desk
}

#[test]
fn the_replay_shows_every_recorded_screen_and_lights_each_rule_as_often_as_it_fired() {
    for game in ["ar25", "r11l", "ar25-learned"] {
        let desk = Desk::empty();
        let report = desk.json(&format!("{game} --no-check"), 0);
        let page = format!("{}/index.html", report["archive"].as_str().unwrap());
        assert!(desk.read(&page).len() < 500_000);
        assert!(desk.read(&page).contains("Permission is hereby granted"));
        let runs = repository(&format!("fixtures/{game}/runs"));
        let lit = browse(&desk, "pixels.js", &page, &[runs.to_str().unwrap()]).json();
        let rules = report["rules"].as_array().unwrap().iter();
        let fired = rules.filter(|rule| rule["hits"] != 0);
        let hits = fired.map(|rule| (rule["name"].as_str().unwrap(), rule["hits"].clone()));
        assert_eq!(lit, Value::from_iter(hits));
    }
}

#[test]
fn the_controls_keys_and_links_work() {
    let desk = untidy_corridor();
    desk.run("corridor").exits(0);
    browse(&desk, "controls.js", &format!("{ARCHIVE}/index.html"), &[]);
    browse(&desk, "links.js", &format!("{ARCHIVE}/index.html"), &[]);
}

#[test]
fn the_screen_and_its_controls_fit_a_phone_together() {
    for game in ["ar25", "lf52"] {
        let desk = Desk::empty();
        desk.run(&format!("{game} --no-check --zip")).exits(0);
        browse(&desk, "phone.js", &format!("archive/{game}.html"), &[]);
    }
}

#[test]
fn the_replay_names_resets_endings_and_screens_that_no_recording_has() {
    let desk = Desk::corridor();
    let mut bare = [play("RRR"), play("")].concat();
    // The clearing step shows only the next level.
    bare[3]["data"]["frame"].as_array_mut().unwrap().remove(0);
    desk.record("corridor/runs/bare.jsonl", &bare);
    desk.record("corridor/runs/over.jsonl", &play("R0D"));
    desk.run("corridor --shortest").exits(0);
    browse(&desk, "story.js", &format!("{ARCHIVE}/index.html"), &[]);
}

#[test]
fn gaps_and_theorems_read_without_a_script_and_markup_stays_text() {
    let desk = untidy_corridor();
    let report = desk.json("corridor", 0);
    let page = format!("{ARCHIVE}/index.html");
    let [gaps, written, python, walk, won, stuck, other, said, injected] = read(
        &desk,
        &page,
        [
            "header .badge",
            ".summary, #plays p, #rule-1 p, .python p",
            ".python :is(h4, .badge, pre)",
            "#rule-1 :is(.badge, pre)",
            "#can-be-won h4",
            "#cannot-be-won h4",
            "#other-theorems h4",
            ".claim pre",
            "img[src=x]",
        ],
    );
    assert_eq!(
        gaps,
        [
            "Proved on 14 of 16 steps",
            "1,792 ignored pixels",
            "2 uncovered steps",
            "1 unexplained step",
            "1 untested rule",
            "1 Python rule"
        ]
    );
    assert_eq!(written.len(), 4);
    assert!(written.iter().all(|text| text.starts_with(MARKUP)));
    assert!(injected.is_empty());
    let (name, code) = (format!("{MARKUP}#?"), format!("idle = '{MARKUP}'"));
    assert_eq!(python, [&name, "Python: not checked by Lean", &code]);
    assert_eq!(walk[0], "10 hits");
    assert!(walk[1].contains("action == .right\n  effect"), "{walk:?}");
    assert!(!desk.read(&page).contains("an aside"));

    assert_eq!(won, ["L0_winnable", "L1_winnable", "near"]);
    assert_eq!(stuck, ["given"]);
    assert_eq!(other, ["wall_stops"]);
    let theorems = report["theorems"].as_array().unwrap();
    assert_eq!(said.len(), theorems.len());
    for theorem in theorems {
        assert!(said.iter().any(|text| theorem["statement"] == **text));
    }
}

#[test]
fn the_commands_print_what_the_pages_show() {
    let desk = Desk::corridor();
    let game = "-it's $here";
    std::fs::rename(desk.path("corridor"), desk.path(game)).unwrap();
    let report = desk.json(&format!("\"./{}\" --zip", game.replace('$', "\\$")), 0);
    let folder = report["archive"].as_str().unwrap();
    follow_the_commands(&desk, &format!("{folder}/index.html"), folder);

    let (page, zip) = (format!("archive/{game}.html"), format!("{game}.zip"));
    let bytes = std::fs::read(desk.path(&format!("archive/{zip}"))).unwrap();
    let files = zip::ZipArchive::new(std::io::Cursor::new(&bytes)).unwrap().len();
    let size = format!("{} kB, {files} files", (bytes.len() + 500) / 1000);
    let [download] = read(&desk, &page, [".download > *"]);
    assert_eq!(download, [format!("Download {zip}"), size]);
    desk.write(&format!("downloads/{zip}"), bytes);
    let copied = follow_the_commands(&desk, &page, "downloads");
    assert_eq!(copied["check"], report["sha256"]);
    let install = fs_err::read_to_string(repository("templates/page/install.txt")).unwrap();
    assert_eq!(copied["get-gen-lean"], install.trim_end());
}

#[test]
fn the_command_for_the_real_game_repeats_the_runs() {
    let desk = Desk::gate();
    let report = desk.json("gate --zip", 0);
    let folder = report["archive"].as_str().unwrap();
    let follow = |page: &str, folder: &str| {
        let copied = browse(&desk, "copy.js", page, &[]).json();
        desk.shell(folder, copied["with-game"].as_str().unwrap())
    };
    follow("archive/gate.html", "archive").exits(3).says("ENVIRONMENTS_DIR=environment_files");
    desk.copy(&desk.path("games"), "archive/environment_files");
    for (page, folder) in
        [("archive/gate.html", "archive"), (&format!("{folder}/index.html"), folder)]
    {
        follow(page, folder).exits(0).says("proved").says("real game");
    }
}

#[test]
fn a_trusted_parser_is_named_with_the_type_that_it_reads() {
    let desk = crate::parsed::parsed();
    let report = desk.json("corridor", 0);
    let page = format!("{ARCHIVE}/index.html");
    let [badges, figures, reading] =
        read(&desk, &page, ["header .warn", "header dt", "#reading pre"]);
    assert_eq!(badges, ["The screen parser is trusted"]);
    assert_eq!(figures, ["levels won", "rules"]);
    assert_eq!(report["reading_type"], reading[0]);
    assert!(["grounded", "pixels compared"].iter().all(|it| !desk.read(&page).contains(it)));
    follow_the_commands(&desk, &page, ARCHIVE);
}

#[test]
fn the_shortest_win_stands_beside_the_recorded_one() {
    let desk = Desk::corridor();
    desk.run("corridor --shortest").exits(0);
    let [caution, plays] = read(
        &desk,
        &format!("{ARCHIVE}/index.html"),
        ["#shortest .lead", ".best:first-of-type :is(strong, kbd)"],
    );
    assert!(caution[0].contains("moves that no recording may have tried"));
    assert_eq!(plays.concat(), "3→→→5→←→→→");
}

#[test]
fn a_page_says_first_what_is_proved_and_counts_in_good_english() {
    let desk = Desk::corridor();
    desk.edit("corridor/model.toml", "game =", "human_baseline = [9, 11]\ngame =");
    for rule in ["Back", "Fall"] {
        std::fs::remove_file(desk.path(&format!("corridor/Rule/{rule}.lean"))).unwrap();
        desk.edit("corridor/Model.lean", &format!("import Rule.{rule}\n"), "");
    }
    desk.edit("corridor/Model.lean", ", back, fall]", "]");
    desk.run("corridor").exits(0);
    let [short, sections, figures, win, list] = read(
        &desk,
        &format!("{ARCHIVE}/index.html"),
        [
            "header #in-short",
            "section:nth-child(2) :is(h2, h3)",
            "header dl div",
            ".wins .words",
            "#list",
        ],
    );
    assert!(short[0].starts_with("Proved: ") && short[0].contains("Not proved: "), "{short:?}");
    assert_eq!(
        sections[..3],
        ["What is proved", "Lean's kernel has checked", "It has not checked"]
    );
    assert_eq!(figures, ["levels won\n2 of 2", "actions\n9", "human baseline\n20", "rule\n1"]);
    let second = "Level 2, which is 1 to Lean, can be won. The certified run takes 4 actions, and the human baseline is 11.";
    assert_eq!(win[1], second);
    assert_eq!(list, ["← Games"]);
}

#[test]
fn an_unchecked_archive_says_that_nothing_is_proved() {
    let desk = Desk::corridor();
    desk.run("corridor --no-check").exits(0);
    let page = format!("{ARCHIVE}/index.html");
    let [notes, claims, all] = read(
        &desk,
        &page,
        [".title .badge, #scope p, #our-check", ".claim, .output, .yes, .good", "body"],
    );
    assert_eq!(notes.len(), 3);
    assert!(notes.iter().all(|it| it.starts_with("Nothing is proved")));
    assert!(claims.is_empty());
    let rest = all[0].replace("Nothing is proved", "").to_lowercase();
    for word in ["proved", "proof", "theorem", "✓"] {
        assert!(!rest.contains(word), "{word}: {rest}");
    }
    assert!(!desk.read(&page).contains("· certified"));
}

#[test]
fn a_rebuild_replaces_only_our_own_unedited_pages_and_keeps_the_cost_of_the_real_check() {
    let desk = Desk::corridor();
    let pages = ["archive/index.html", "archive/corridor.html"];
    desk.run("corridor --zip").exits(0);
    desk.edit("corridor/model.toml", "A dot", "A speck");
    desk.edit("corridor/Proof/Wall.lean", "the dot", "the speck");
    assert_eq!(desk.json("corridor --zip", 0)["warnings"], Value::Null);
    assert!(pages.iter().all(|it| desk.read(it).contains("A speck")));

    desk.write(pages[0], "mine");
    desk.edit(pages[1], "A speck", "My speck");
    let pages = [pages[0], pages[1], &format!("{ARCHIVE}/index.html")];
    let before = pages.map(|page| desk.read(page));
    assert!(before[2].contains(" MB of memory"));
    let ran = desk.run("corridor --zip").exits(0);
    ran.says("index.html is not the page").says("corridor.html is not the page");
    assert!(pages.map(|page| desk.read(page)) == before);
}

#[test]
fn pages_built_inside_a_model_do_not_become_part_of_it() {
    let desk = Desk::corridor();
    let seal = || desk.json("corridor --zip --no-check --out corridor/site", 0)["sha256"].clone();
    let first = seal();
    assert_eq!(seal(), first);
    for gone in ["corridor-*/formal", "corridor-*"] {
        desk.shell("corridor/site", &format!("rm -r {gone}")).exits(0);
        assert_eq!(seal(), first, "{gone}");
    }
}
