//! The built-in models, as part of the crate and the binary.

#[allow(dead_code, reason = "its `main` is Cargo's to run")]
#[path = "../../build.rs"]
mod build_script;

use std::fs;
use std::process::Command;

use crate::support::{Desk, Ran, files, repository};

/// The most that a registry takes by default, rounded down.
const MAX_CRATE_BYTES: u64 = 10_000_000;

#[test]
fn the_packaged_crate_has_every_model_and_is_small_enough_to_publish() {
    let desk = Desk::empty();
    let mut package = Command::new(env!("CARGO"));
    package.args(["package", "--locked", "--no-verify", "--allow-dirty", "--target-dir"]);
    Ran::of(package.arg(desk.path("")).current_dir(repository(""))).exits(0);

    let name = concat!("gen-lean-", env!("CARGO_PKG_VERSION"));
    let packaged = desk.path(&format!("package/{name}.crate"));
    let bytes = packaged.metadata().unwrap().len();
    assert!(bytes < MAX_CRATE_BYTES, "the crate has {bytes} bytes");
    let listed = Ran::of(Command::new("tar").arg("-tzf").arg(packaged)).exits(0).stdout;
    for run in files(&repository("fixtures")).iter().filter(|path| path.contains("/runs/")) {
        assert!(listed.contains(&format!("{name}/fixtures/{run}\n")), "{run} is left out");
    }
}

#[test]
fn only_a_change_to_the_code_gives_the_cache_new_keys() {
    let desk = Desk::empty();
    let code = [
        "Cargo.lock",
        "Cargo.toml",
        "askama.toml",
        "lean/A.lean",
        "python/bridge.py",
        "src/a/b.rs",
        "templates/a",
    ];
    let data = ["fixtures/a/Step.lean", "fixtures/a/runs/win.jsonl", "docs/a.md"];
    code.iter().chain(&data).for_each(|path| desk.write(path, "old"));
    let hash = || build_script::code_hash(&desk.path("")).unwrap();
    for path in code.iter().chain(&data) {
        let before = hash();
        desk.write(path, "new");
        assert_eq!(hash() != before, code.contains(path), "{path}");
    }
}

#[test]
fn a_binary_with_one_model_edited_keeps_the_results_of_the_others_and_not_its_own() {
    let desk = Desk::empty();
    let ours = env!("CARGO_BIN_EXE_gen-lean");
    // An edit of the same length stands for a new build, which would take minutes.
    let (old, new) = ("| .guard => figure 8 15", "| .guard => figure 8 14");
    let mut binary = fs::read(ours).unwrap();
    let places = Vec::from_iter(memchr::memmem::find_iter(&binary, old));
    assert!(!places.is_empty());
    places.iter().for_each(|&at| binary[at..at + old.len()].copy_from_slice(new.as_bytes()));
    desk.write("edited.bytes", binary);
    desk.shell("", "install edited.bytes edited").exits(0);

    let check = |program: &str, game: &str| {
        let script = format!("XDG_CACHE_HOME=$PWD/cache '{program}' check {game} --quick");
        desk.shell("", &script)
    };
    let entries = || desk.path("cache/gen-lean").read_dir().unwrap().count();
    check(ours, "ft09").exits(0);
    check(ours, "tu93").exits(0);
    let before = entries();
    check("./edited", "ft09").exits(0);
    assert_eq!(entries(), before);
    check("./edited", "tu93").exits(1).says("rejected");
    assert!(entries() > before);
}
