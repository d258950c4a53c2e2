//! What `build` writes, and what it leaves alone.

use serde_json::{Value, json};

use crate::corridor::{LOSS, play};
use crate::support::{ARCHIVE, Desk, Ran, files};

#[test]
fn an_archive_has_the_designed_paths_and_checks_without_us() {
    let desk = Desk::corridor();
    desk.write("corridor/notes.md", "Thoughts.");
    desk.write("corridor/runs/LICENSE.txt", "Ours.");
    desk.write("corridor/runs/prompts.txt", "Private.");
    desk.record("more/loss.jsonl", &play(LOSS));
    let report = desk.json("corridor --runs more", 0);
    assert_eq!(report["verdict"], "proved");
    assert_eq!(report["archive"], ARCHIVE);
    assert_eq!(report["levels"], json!({"total": 2, "won": 2}));
    assert_eq!(report["steps"], json!({"total": 17, "uncovered": 0, "unexplained": 0}));
    assert_eq!(report["pixels"], json!({"compared": 17 * 4096, "ignored": 0}));
    assert_eq!(report["rules"][2], json!({"name": "fall", "hits": 2}));

    let written = files(&desk.path(ARCHIVE));
    for path in [
        "formal/Game.lean",
        "formal/lean-toolchain",
        "lean/lakefile.toml",
        "model/model.toml",
        "model/notes.md",
        "model/Rule/Walk.lean",
        "runs/win.jsonl",
        "runs/LICENSE.txt",
        "runs/added/loss.jsonl",
        "SHA256SUMS",
        "check.json",
        ".gitattributes",
    ] {
        assert!(written.contains(&path.to_owned()), "no {path} in {written:?}");
    }
    assert!(!desk.read(&format!("{ARCHIVE}/runs/win.jsonl")).contains("private"));
    assert!(!written.contains(&"runs/prompts.txt".to_owned()));
    desk.run(&format!("verify {ARCHIVE} --hash-only")).exits(0);
    let record: Value = serde_json::from_str(&desk.read(&format!("{ARCHIVE}/check.json"))).unwrap();
    assert_eq!(record["theorems"], report["theorems"]);

    let script = "sha256sum -c SHA256SUMS; sha256sum formal/Game.lean; cd lean; lake build --wfail";
    let checked = desk.shell(ARCHIVE, script).exits(0);
    checked.says(report["sha256"].as_str().unwrap()).says("GUARD_HITS back=3,fall=2,walk=12");
    desk.run("corridor --runs more").exits(0);
}

#[test]
fn the_seal_depends_on_neither_the_folder_nor_the_cache() {
    let (here, there) = (Desk::corridor(), Desk::corridor());
    here.run("corridor").exits(0);
    let mut afresh = there.command("build ./corridor/ --no-check --jobs 1");
    Ran::of(afresh.env("XDG_CACHE_HOME", there.path("cache"))).exits(0);
    let sums = format!("{ARCHIVE}/SHA256SUMS");
    assert_eq!(here.read(&sums), there.read(&sums));
}

#[test]
fn no_check_never_says_proved_nor_replaces_a_proof() {
    let desk = Desk::corridor();
    let ran = desk.run("corridor --no-check").exits(0).says("replayed");
    assert!(!ran.stdout.contains("proved"));
    assert!(!desk.read(&format!("{ARCHIVE}/check.json")).contains("proved"));
    desk.run("corridor").exits(0);
    desk.run("corridor --no-check").exits(2).says("is a proved archive");
}

#[test]
fn a_failed_build_leaves_the_earlier_archive() {
    let desk = Desk::corridor();
    desk.run("corridor").exits(0);
    let before = files(&desk.path("archive"));
    let sums = desk.read(&format!("{ARCHIVE}/SHA256SUMS"));
    desk.edit("corridor/Rule/Walk.lean", "w.x + 1", "w.x + 2");
    desk.run("corridor").exits(1);
    desk.edit("corridor/Rule/Walk.lean", "w.x + 2", "w.y");
    desk.run("corridor").exits(2).says("corridor/Rule/Walk.lean:9:");
    assert_eq!(files(&desk.path("archive")), before);
    assert_eq!(desk.read(&format!("{ARCHIVE}/SHA256SUMS")), sums);
    desk.shell(ARCHIVE, "sha256sum -c SHA256SUMS").exits(0);
}

#[test]
fn other_peoples_files_are_never_overwritten() {
    let desk = Desk::corridor();
    let thesis = format!("{ARCHIVE}/thesis.tex");
    desk.write(&thesis, "mine");
    desk.run("corridor").exits(2).says("is not an archive");
    assert_eq!(files(&desk.path("archive")).len(), 1);

    std::fs::remove_file(desk.path(&thesis)).unwrap();
    desk.run("corridor").exits(0);
    desk.write(&thesis, "mine");
    desk.run("corridor").exits(2).says("thesis.tex is no part of the archive");
    assert_eq!(desk.read(&thesis), "mine");

    desk.write("file", "mine");
    desk.run("corridor --out file").exits(2).says("is a file");
}

/// The format's own tests cover what comes before the model.
#[test]
fn the_sealed_model_and_its_checks() {
    let desk = Desk::corridor();
    desk.run("corridor --no-check").exits(0);
    let sealed = desk.read(&format!("{ARCHIVE}/formal/Game.lean"));
    insta::assert_snapshot!(sealed[sealed.find("/-! # The model -/").unwrap()..]);
}
