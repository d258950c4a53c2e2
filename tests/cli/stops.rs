//! Whatever stops a build says why, leaves no Lean running, and spares the archive that was there.

use std::fs;
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{ARCHIVE, Desk, Ran, eventually, files};

/// Keeps Lean busy for hours, in little memory.
const ENDLESS: &str = "\n#guard (10 ^ 15).fold (fun i _ sum => (sum + i) % 7) 0 < 7\n";

struct Built {
    desk: Desk,
    files: Vec<String>,
}

impl Built {
    fn new() -> Self {
        let desk = Desk::corridor();
        desk.run("corridor --no-check").exits(0);
        fs::create_dir(desk.path("tmp")).unwrap();
        let files = files(&desk.path("archive"));
        Self { desk, files }
    }

    /// Every Lean that this starts works in a folder under `tmp`.
    fn build(&self, flags: &str) -> Command {
        let mut command = self.desk.command(&format!("corridor {flags}"));
        command.env("TMPDIR", self.desk.path("tmp"));
        command
    }

    fn make_endless(&self) {
        let path = "corridor/Step.lean";
        self.desk.write(path, self.desk.read(path) + ENDLESS);
    }

    fn processes(&self) -> usize {
        let all = fs::read_dir("/proc").unwrap().flatten();
        let folders = all.filter_map(|process| fs::read_link(process.path().join("cwd")).ok());
        folders.filter(|folder| folder.starts_with(self.desk.path("tmp"))).count()
    }

    /// Returns once a Lean has run for a while.
    fn started(&self, command: &mut Command) -> Child {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        eventually(|| self.processes() > 0);
        sleep(Duration::from_secs(2));
        assert!(child.try_wait().unwrap().is_none(), "it ended by itself");
        child
    }

    fn is_unharmed(&self) {
        assert_eq!(self.processes(), 0);
        assert_eq!(files(&self.desk.path("tmp")), [""; 0]);
        assert_eq!(files(&self.desk.path("archive")), self.files);
        self.desk.shell(ARCHIVE, "sha256sum -c SHA256SUMS").exits(0);
    }
}

#[test]
fn no_lean_or_an_old_one() {
    let built = Built::new();
    let mut bare = built.build("");
    bare.env_remove("GEN_LEAN_LEAN").env("PATH", "");
    bare.env("XDG_DATA_HOME", built.desk.path("none"));
    Ran::of(&mut bare).exits(3).says("gen-lean setup");

    let script = "#!/bin/sh\ncase $1 in\n  --print-prefix) dirname \"$(dirname \"$0\")\" ;;\n  \
        *) echo 'Lean (version 4.9.0, x86_64-unknown-linux-gnu, commit 8f9843a4a5fe, Release)' ;;\nesac\n";
    built.desk.write("old/bin/lean", script);
    let runnable = fs::Permissions::from_mode(0o755);
    fs::set_permissions(built.desk.path("old/bin/lean"), runnable).unwrap();
    let old = Ran::of(&mut built.build("--lean old/bin/lean"));
    old.exits(3).says("4.9.0").says("4.33.0");
    built.is_unharmed();
}

#[test]
fn a_missing_or_empty_recording() {
    let built = Built::new();
    built.desk.write("empty.jsonl", "");
    for name in ["missing.jsonl", "empty.jsonl"] {
        Ran::of(&mut built.build(&format!("--runs {name}"))).exits(2).says(name);
    }
    built.desk.write("corridor/runs/win.jsonl", "");
    Ran::of(&mut built.build("")).exits(2).says("win.jsonl");
    built.is_unharmed();
}

#[test]
fn an_out_folder_that_cannot_be_made_is_refused_before_lean_is_needed() {
    let ran = Desk::corridor().run("corridor --out corridor/model.toml/proofs --lean absent");
    ran.exits(2).says("cannot write to --out corridor/model.toml/proofs");
}

#[test]
fn the_limits_of_time_and_memory() {
    let built = Built::new();
    built.make_endless();
    let late = Ran::of(&mut built.build("--timeout 2 --json")).exits(3);
    assert_eq!(late.says("--timeout").json()["verdict"], "unchecked");
    Ran::of(&mut built.build("--memory 100")).exits(3).says("--memory");
    built.is_unharmed();
}

#[test]
fn kill_9() {
    let built = Built::new();
    built.make_endless();
    built.desk.write("Endless.lean", ENDLESS);
    let verbs =
        ["check corridor", "corridor", "solve corridor", "serve corridor", "play corridor up"];
    for args in verbs.into_iter().chain(["verify Endless.lean"]) {
        let mut child =
            built.started(built.desk.command(args).env("TMPDIR", built.desk.path("tmp")));
        child.kill().unwrap();
        child.wait().unwrap();
        let left = || fs::read_dir(built.desk.path("tmp")).unwrap().count();
        eventually(|| built.processes() == 0 && left() == 0);
        built.is_unharmed();
    }
}

#[test]
fn ctrl_c_while_play_waits_for_its_actions() {
    let desk = Desk::corridor();
    let mut child = desk.command("play corridor -").stdin(Stdio::piped()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    // More than a pipe holds, so it is reading by now.
    input.write_all(&[b' '; 1 << 20]).unwrap();
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
}

#[test]
fn what_a_power_cut_leaves_is_no_second_archive() {
    let desk = Desk::corridor();
    desk.run("corridor --no-check").exits(0);
    desk.copy(&desk.path(ARCHIVE), "archive/.gen-lean-x1y2z3/new");
    assert_eq!(desk.json("verify archive --hash-only", 0)["verdict"], "intact");
    desk.copy(&desk.path(ARCHIVE), "archive/.other/new");
    desk.run("verify archive --hash-only").exits(2).says("several archives");
}

#[test]
fn ctrl_c() {
    let built = Built::new();
    built.make_endless();
    let child = built.started(&mut built.build(""));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    Ran::from(child.wait_with_output().unwrap()).exits(130).says("nterrupted");
    built.is_unharmed();
}
