//! Other people's machines: a Lean on libc++, a bubblewrap that is refused, and macOS.

use std::process::Command;

use crate::support::{Desk, Ran, repository};

const UNCAUGHT: &str = "libc++abi: terminating due to uncaught exception of type";

/// Has an archive in `got/`, and a toolchain `lean/` that does `compiling` with every file.
fn stand_in(version: &str, compiling: &str) -> Desk {
    let desk = Desk::empty();
    desk.write("got/formal/Game.lean", "def wrong : Nat := true");
    desk.write("got/formal/lean-toolchain", "leanprover/lean4:v4.33.0\n");
    desk.write("lean/lib/lean/Init.olean", "");
    let banner = format!("echo 'Lean (version {version}, commit 5da8, Release)'");
    let script = format!("[ \"$1\" = --version ] && {banner} && exit\n{compiling}");
    desk.program("lean/bin/lean", &script);
    desk
}

/// Has the stand-in print an error.
fn error(text: &str) -> String {
    let message =
        serde_json::json!({"severity": "error", "pos": {"line": 2, "column": 0}, "data": text});
    format!("echo '{message}'")
}

fn verify(desk: &Desk, more: &str) -> Command {
    let mut command = desk.command(&format!("verify got --lean lean/ {more}"));
    command.env("PATH", desk.path("bin")).env("XDG_CACHE_HOME", desk.path("cache"));
    command
}

#[test]
fn a_limit_in_the_words_of_libcxx_is_unchecked_unless_an_error_quotes_them() {
    let said = format!("{UNCAUGHT} lean::memory_exception: excessive memory consumption detected");
    let dies = stand_in("4.33.0", &format!("{}\necho '{said}' >&2\nexit 134", error("failed")));
    Ran::of(&mut verify(&dies, "--no-sandbox")).exits(3).says("Lean ran out of memory while");
    let quotes = stand_in("4.33.0", &error(&said));
    Ran::of(&mut verify(&quotes, "--no-sandbox")).exits(1).says("this does not compile");
}

#[test]
fn what_does_not_compile_on_a_patch_of_its_lean_is_rejected() {
    for (version, code) in [("4.33.1", 1), ("4.34.1", 3)] {
        let desk = stand_in(version, &error("type mismatch"));
        Ran::of(&mut verify(&desk, "--no-sandbox")).exits(code).says("type mismatch");
    }
}

#[test]
fn a_running_model_that_runs_out_of_stack_is_unchecked() {
    let desk = Desk::corridor();
    let deep = "def count : Nat → Nat | 0 => 0 | n + 1 => count n + 1\n\ndef step";
    desk.edit("corridor/Step.lean", "def step", deep);
    desk.edit("corridor/Step.lean", ".undo => .unknown", ".undo => .ok ⟨count (10 ^ 9 + w.x)⟩");
    desk.run("play corridor right undo").exits(3).says("`step` ran out of stack on ACTION7");
}

/// The real bubblewrap is refused here, inside one that masks a part of `/proc` as Docker does.
#[test]
fn masked_paths_are_named() {
    let desk = stand_in("4.33.0", "");
    let masked = "--unshare-user --uid 1000 --dev-bind / / --ro-bind /dev/null /proc/version";
    let ran = desk.shell(".", &format!("bwrap {masked} gen-lean verify got --lean lean/"));
    let ran = ran.exits(3).says("there is no sandbox: bubblewrap cannot start");
    let ran = ran.says("masked paths");
    assert!(!ran.stderr.contains("install bubblewrap"), "{}", ran.stderr);
}

#[test]
fn only_a_sandbox_that_never_started_gets_advice() {
    let desk = stand_in("4.33.0", "");
    let refusal = "echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1";
    desk.program("bin/bwrap", refusal);
    Ran::of(&mut verify(&desk, "")).exits(3).says("AppArmor").says("bwrap-userns-restrict");

    // A stranger's code could print the same, to have its reader drop the sandbox.
    desk.program("bin/bwrap", &format!("case $* in *--version) exit ;; esac\n{refusal}"));
    let said = Ran::of(&mut verify(&desk, "")).exits(3).says("the sandbox failed while").stderr;
    assert!(!said.contains("AppArmor") && !said.contains("--no-sandbox"), "{said}");
}

#[test]
fn on_macos_the_scripts_name_no_debian_package() {
    let desk = Desk::empty();
    let missing = |pair: &str| {
        let script = format!("source \"$0\"; OSTYPE=darwin24 PATH=; get_packages {pair}");
        let mut command = Command::new("bash");
        command.args(["-euc", &script]).arg(repository("scripts/tools.sh"));
        Ran::of(command.current_dir(desk.path(""))).exits(3)
    };
    missing("pip3:python3-pip").says("Homebrew, then run this again: pip3\n");
    missing("bwrap:bubblewrap").says("runs on Linux only");
}
