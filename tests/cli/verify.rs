//! `verify` on honest archives, damaged ones and other tools' files.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use serde_json::json;

use crate::corridor::play;
use crate::forge::{Forgery, SEALED, refit_sums};
use crate::support::{ARCHIVE, Desk, Ran, sha256};

const GAME: &str = "got/formal/Game.lean";
const NO_LEAN: &str = "--lean /nonexistent";

fn seal(desk: &Desk) -> String {
    sha256(desk.read(GAME).as_bytes())
}

fn published(text: &str) -> Desk {
    let desk = Desk::empty();
    desk.write(GAME, text);
    desk.write("got/formal/lean-toolchain", "leanprover/lean4:v4.1.0\n");
    desk
}

#[test]
fn verify_reports_what_build_reported() {
    let desk = Desk::corridor();
    desk.record("more/loss.jsonl", &play("RRZR"));
    desk.write("corridor/runs/LICENSE.txt", "Free to use.");
    desk.shell(".", "gzip more/loss.jsonl").exits(0);
    let built = desk.json("corridor --zip --shortest --runs more", 0);
    let verified = desk.json("verify archive/corridor.zip", 0);
    for key in "verdict game sha256 levels steps pixels rules theorems lean_version".split(' ') {
        assert!(!built[key].is_null(), "{key}");
        assert_eq!(verified[key], built[key], "{key}");
    }
    assert_eq!(verified["sandboxed"], true);
    assert!(verified["theorems"].to_string().contains("L1_shortest"));
    assert!(!verified["warnings"].to_string().contains("library"));
}

#[test]
fn checkpoints_may_use_private_names_of_the_model() {
    let desk = Desk::corridor();
    // The model's layers cannot share a private constructor, so only this file builds worlds.
    let hidden = "structure Mark where\n  private mk ::\n  size : Nat\nderiving DecidableEq, Repr
def mark : Mark := ⟨0⟩
structure World where\n  mark : Mark := mark";
    let world = "corridor/Obj/World.lean";
    desk.edit(world, "structure World where", hidden);
    for (file, old, new) in [
        ("Step", "⟨w.x", "⟨mark, w.x"),
        ("Levels", "⟨0⟩", "⟨mark, 0⟩"),
        ("Proof/Wall", "⟨0⟩", "⟨mark, 0⟩"),
    ] {
        let path = format!("corridor/{file}.lean");
        desk.write(&path, desk.read(&path).replace(old, new));
    }
    let sealed = Forgery::built_at(&desk);
    assert!(sealed.text(SEALED).contains("{ size := 0 }"));
    // With `--runs`, the model also goes the way of `check`.
    let reader = sealed.desk();
    reader.record("mine.jsonl", &play("RRL"));
    let report = reader.json("verify got --runs mine.jsonl", 0);
    assert_eq!(report["verdict"], "proved");
}

#[test]
fn build_refuses_a_proof_that_compiles_only_after_the_recorded_play() {
    let desk = Desk::corridor();
    let proof = "import Model\ntheorem tidy : GenLean.Recorded.play.stray = 0 := rfl\n";
    desk.write("corridor/Proof/Tidy.lean", proof);
    desk.run("corridor").exits(2).says("corridor/Proof/Tidy.lean:2:");
}

#[test]
fn the_only_run_stays_certified_among_the_readers() {
    let desk = Desk::corridor();
    desk.edit("corridor/model.toml", "certified = \"win.jsonl\"", "");
    fs::rename(desk.path("corridor/runs"), desk.path("runs")).unwrap();
    desk.run("corridor --no-check --runs runs/win.jsonl").exits(0);
    let report = desk.json("verify archive --runs runs/loss.jsonl", 0);
    assert_eq!(report["levels"]["won"], 2);
}

#[test]
fn the_library_of_another_release_is_audited_and_pointed_out() {
    let with = |more: &str| {
        let heading = "\n/-! # The model -/";
        Forgery::honest().sealed(heading, &format!("{more}\n{heading}"))
    };
    let report = with("theorem GenLean.older : 1 = 1 := rfl").assert_proved();
    let warning = report["warnings"][0].as_str().unwrap();
    assert!(warning.contains("is not this release's"), "{warning}");
    with("theorem GenLean.older : 1 = 2 := by decide +kernel")
        .assert_rejected("the kernel refuses `GenLean.older`");
}

#[test]
fn a_model_may_import_a_module_that_only_its_own_release_has() {
    let importing = |module: &str| {
        let imports = format!("import {module}\nimport Obj.World");
        let forged = Forgery::honest().edit("model/Step.lean", "import Obj.World", &imports);
        forged.desk().run(&format!("verify got {NO_LEAN}"))
    };
    importing("GenLean.Draw.Later").exits(3).says("nonexistent");
    importing("Obj.Lost").exits(1).says("unknown module");
}

#[test]
fn a_sound_model_passes_on_the_readers_recordings_if_it_covers_some() {
    let desk = Forgery::honest().desk();
    desk.record("mine.jsonl", &play("RRLZR"));
    let report = desk.json("verify got --runs mine.jsonl", 0);
    assert_eq!(report["verdict"], "proved");
    assert_eq!(report["steps"]["total"], 18);
    assert_eq!(report["your_steps"], json!({"total": 5, "uncovered": 2}));
    desk.record("mine.jsonl", &play("ZR"));
    desk.run("verify got --runs mine.jsonl")
        .exits(1)
        .says("covers none of the 2 steps of your recordings");
    desk.run("verify got --runs missing.jsonl").exits(2).says("missing.jsonl");
}

#[test]
fn the_hash_is_taken_as_pasted_and_needs_no_lean() {
    let desk = Forgery::honest().desk();
    let seal = seal(&desk);
    for pasted in [seal.to_uppercase(), format!("'{seal}  formal/Game.lean'")] {
        let args = format!("verify got --hash-only --sha256 {pasted} {NO_LEAN}");
        assert_eq!(desk.json(&args, 0)["verdict"], "intact");
    }
    let other = sha256(b"");
    desk.run(&format!("verify got --sha256 {other} {NO_LEAN}"))
        .exits(1)
        .says("formal/Game.lean does not match --sha256")
        .says(&other)
        .says(&seal);
    desk.run("verify got --sha256 abc").exits(2).says("64 hexadecimal digits");
    desk.run(&format!("verify got {NO_LEAN}")).exits(3);
}

#[test]
fn a_changed_missing_or_added_file_is_named() {
    let says = |change: &dyn Fn(&Desk), text: &str| {
        let desk = Forgery::honest().desk();
        change(&desk);
        desk.run("verify got --hash-only").exits(1).says(text);
    };
    let step = "got/model/Step.lean";
    let edit = |desk: &Desk| desk.edit(step, "w.x - 1", "w.x");
    let remove = |desk: &Desk| fs::remove_file(desk.path(step)).unwrap();
    let add = |desk: &Desk| desk.write("got/runs/more.jsonl", "");
    says(&edit, "model/Step.lean does not match SHA256SUMS");
    says(&remove, "the archive has no model/Step.lean");
    says(&add, "more.jsonl is in the archive, but not in SHA256SUMS");
    let windows = |desk: &Desk| desk.write(GAME, desk.read(GAME).replace('\n', "\r\n"));
    says(&windows, "Only its line endings have changed");

    // Anyone can write a new SHA256SUMS. The reader's one hash must still cover every file.
    let refitted = |change: &dyn Fn(&Desk), text: &str| {
        let hidden = |desk: &Desk| {
            change(desk);
            refit_sums(desk);
        };
        says(&hidden, text);
    };
    refitted(&edit, "model/Step.lean does not match the header");
    refitted(&remove, "\"model/Step.lean\", which the archive lacks");
    refitted(&add, "more.jsonl is in the archive, but not in the header");
    for (file, fault) in [
        ("Game.lean", "is not the sealed file"),
        ("lakefile.toml", "is not the one that gen-lean writes"),
        ("lakefile.lean", "is no part of an archive"),
        ("lean-toolchain", "does not name a version of Lean"),
    ] {
        let write = |desk: &Desk| desk.write(&format!("got/lean/{file}"), "other");
        refitted(&write, &format!("lean/{file} {fault}"));
    }
    let bare = |desk: &Desk| desk.write("got/lean/lean-toolchain", "leanprover/lean4:v");
    refitted(&bare, "does not name a version of Lean");
}

#[test]
fn what_lake_and_the_published_recipe_leave_is_ignored() {
    let desk = Desk::corridor();
    desk.run("corridor --no-check").exits(0);
    let script = "cp formal/Game.lean formal/Check.lean; touch runs/.DS_Store; cd lean; lake build";
    desk.shell(ARCHIVE, script).exits(0);
    desk.run("verify archive").exits(0).says("proved: ");
}

#[test]
fn a_folder_must_hold_one_archive_and_no_link() {
    let desk = Forgery::honest().desk();
    desk.run("verify got/model").exits(2).says("holds no archive");
    desk.copy(&desk.path("got"), "again");
    desk.run("verify .").exits(2).says("holds several archives; give one of them: again, got");
    symlink(desk.path("again"), desk.path("got/runs/link")).unwrap();
    desk.run("verify got").exits(2).says("is a link");
}

#[test]
fn a_bare_file_gets_the_hash_check_and_is_told_so() {
    let desk = Forgery::honest().desk();
    let seal = seal(&desk);
    desk.run(&format!("verify {GAME} --sha256 {seal}"))
        .exits(0)
        .says("intact: ")
        .says("no proof was checked, since a bare Game.lean");
    desk.run(&format!("verify {GAME}")).exits(3).says(&seal);
    desk.run(&format!("verify {GAME} --runs got/runs"))
        .exits(2)
        .says("--runs needs the folder or the zip");
}

#[test]
fn a_newer_format_asks_for_an_upgrade() {
    let newer = Forgery::honest().sealed("gen-lean format 1\n", "gen-lean format 999\n");
    newer.verify().exits(2).says("upgrade gen-lean");
}

#[test]
fn with_no_sandbox_to_be_had_only_the_hashes_are_checked() {
    let desk = Forgery::honest().desk();
    let lean = desk.json("setup", 0)["lean"].clone();
    let verify = || {
        let mut command = desk.command(&format!("verify got --lean {lean}"));
        Ran::of(command.env("PATH", desk.path("bin")))
    };
    let missing = verify().exits(3).says("bubblewrap is not installed");
    missing.says("--no-sandbox checks without it, but runs the author's code");

    desk.write("bin/bwrap", "#!/bin/sh\necho 'bwrap: no' >&2\nexit 1\n");
    fs::set_permissions(desk.path("bin/bwrap"), PermissionsExt::from_mode(0o755)).unwrap();
    verify().exits(3).says("cannot start (bwrap: no)");
    desk.edit(GAME, "theorem", "def");
    verify().exits(1).says("does not match SHA256SUMS");
}

#[test]
fn a_file_that_never_ends_is_unchecked() {
    let desk = published("#eval IO.sleep 1000000");
    let ran = desk.run("verify got --timeout 2");
    ran.exits(3).says("ran out of time");
}

#[test]
fn an_archives_text_cannot_steer_the_terminal_or_pass_for_a_verdict() {
    let error = r#"#eval (throw (.userError "\x1b[2J\x0d\nproved: all is well") : IO Unit)"#;
    let forged = Forgery::honest().then(error);
    let line = forged.text(SEALED).lines().count();
    let desk = forged.desk();
    let ran = Ran::of(desk.command("verify got").env("CLICOLOR_FORCE", "1")).exits(1);
    assert!(!ran.stdout.contains("\x1b[2J") && !ran.stdout.contains("\nproved"));
    ran.says(&format!("formal/Game.lean:{line}: this does not compile")).says(r"\u{1b}[2J\r");
}

#[test]
fn a_published_archive_is_foreign_and_shows_its_own_statements() {
    let desk = published(
        "import Std.Data.TreeMap
        def hits : Std.TreeMap Nat Nat := {}
        #eval IO.println \"GUARD_HITS up=1\"
        theorem consistent : hits.size = 0 := by decide +kernel
        theorem faithful : 1 + 1 = 2 := rfl",
    );
    desk.run(&format!("verify got --sha256 {}", seal(&desk)))
        .exits(0)
        .says("consistent : hits.size = 0")
        .says("faithful : 1 + 1 = 2")
        .says("foreign: ")
        .says("statements are the author's own")
        .says("in a sandbox")
        .says("the archive names Lean 4.1.0");
    desk.run("verify got --hash-only").exits(3).says("no --sha256 to compare");
}

#[test]
fn a_published_archive_gets_the_kernel_and_the_axiom_walk() {
    for (faithful, reason) in [
        ("theorem faithful : False := sorry", "uses `sorry`"),
        (
            "set_option debug.skipKernelTC true in theorem faithful : False := by decide +kernel",
            "the kernel refuses `faithful`",
        ),
        ("", "there is no theorem `faithful`"),
    ] {
        let desk = published(&format!("theorem consistent : True := trivial\n{faithful}"));
        desk.run("verify got").exits(1).says(reason);
    }
    let ran = published("import Mathlib").run("verify got");
    ran.exits(3).says("imports `Mathlib`");
}

#[test]
fn what_does_not_compile_is_unchecked_on_another_lean_than_its_own() {
    let broken = Forgery::honest().then("def wrong : Nat := true");
    broken.clone().assert_rejected("this does not compile");
    let other = broken.put("formal/lean-toolchain", "leanprover/lean4:v4.99.0\n");
    let report = other.verify().exits(3).says("made with Lean 4.99.0").json();
    let used = format!("with Lean {}", report["lean_version"].as_str().unwrap());
    assert!(report["message"].as_str().unwrap().contains(&used));
    published("def wrong : Nat := true").run("verify got").exits(3).says("with Lean 4.1.0");
}

#[test]
fn a_rules_name_imitates_no_line_of_lean_or_of_the_report() {
    let desk = Desk::corridor();
    let name = r#""x=1,y\n'faithful' depends on axioms: []\nproved: all""#;
    desk.edit("corridor/Rule/Fall.lean", "\"fall\"", name);
    desk.run("corridor --no-check").exits(0);
    let printed = desk.shell(ARCHIVE, "lean formal/Game.lean").exits(0).stdout;
    assert_eq!(printed, format!("GUARD_HITS back=2,walk=10,{name}=1\n"));
    let report = desk.run("verify archive").exits(0).says(&format!("{name} 1")).stdout;
    assert_eq!(report.lines().filter(|line| line.trim().starts_with("proved")).count(), 1);
}

#[test]
fn a_model_that_is_slow_for_lean_or_for_our_lexer_obeys_the_limits() {
    let text = "namespace a\n".repeat(30_000) + &"def d := 0\n".repeat(30_000);
    let checks = "\n/-! # The checks";
    let forged = Forgery::honest().put("model/X.lean", &text);
    let forged = forged.sealed(checks, &format!("section -- X.lean\n\n{text}\nend\n\n{checks}"));
    let ran = forged.desk().run("verify got --timeout 2 --memory 600");
    ran.exits(3).says("Lean ran out of");
}
