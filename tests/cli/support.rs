//! A folder to work in, and the `gen-lean` binary run inside it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::{Duration, Instant};

use serde_json::Value;
use sha2::{Digest, Sha256};
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::corridor;

/// Where `gen-lean corridor` puts its archive.
pub const ARCHIVE: &str = "archive/corridor-20260304";

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn empty() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Has the model `corridor/`, with a win and a loss.
    pub fn corridor() -> Self {
        let desk = Self::empty();
        desk.copy(&repository("tests/models/corridor"), "corridor");
        desk.record("corridor/runs/win.jsonl", &corridor::play(corridor::WIN));
        desk.record("corridor/runs/loss.jsonl", &corridor::play(corridor::LOSS));
        desk
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        fs_err::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    /// Writes a shell script that can be run. A child does it, since a file that any of our threads
    /// has open for writing cannot be run.
    pub fn program(&self, path: &str, script: &str) {
        let write = r#"mkdir -p "${0%/*}" && printf '#!/bin/sh\n%s\n' "$1" >"$0" && chmod +x "$0""#;
        Ran::of(Command::new("sh").args(["-c", write]).arg(self.path(path)).arg(script)).exits(0);
    }

    pub fn record(&self, path: &str, lines: &[Value]) {
        self.write(path, corridor::jsonl(lines));
    }

    /// Replaces the first `old`, which must be there.
    #[track_caller]
    pub fn edit(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert!(text.contains(old), "{path} has no `{old}`");
        self.write(path, text.replacen(old, new, 1));
    }

    pub fn copy(&self, folder: &Path, to: &str) {
        for path in files(folder) {
            self.write(&format!("{to}/{path}"), fs::read(folder.join(&path)).unwrap());
        }
    }

    /// `args` are split as by a shell. All tests share one cache, unless they set another.
    pub fn command(&self, args: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gen-lean"));
        command.args(shlex::split(args).unwrap()).current_dir(self.0.path());
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        command
    }

    pub fn run(&self, args: &str) -> Ran {
        Ran::of(&mut self.command(args))
    }

    /// Runs with `--json`, and insists on the exit code.
    #[track_caller]
    pub fn json(&self, args: &str, code: i32) -> Value {
        self.run(&format!("{args} --json")).exits(code).json()
    }

    /// Insists that `check`, `build` and `verify` prove the same, and returns the report of the last.
    #[track_caller]
    pub fn passes_alike(&self, model: &str) -> Value {
        let [checked, built] =
            ["check", "build"].map(|verb| self.json(&format!("{verb} {model}"), 0));
        let verified = self.json("verify archive", 0);
        assert_eq!(verified["verdict"], "proved");
        for key in ["verdict", "levels", "steps", "pixels", "rules", "theorems"] {
            assert_eq!([&checked[key], &built[key]], [&verified[key]; 2], "{key}");
        }
        verified
    }

    /// Runs a `console` block of the manual. Each command is followed by some of the lines that it prints.
    pub fn repeats(&self, block: &str) {
        for session in block.strip_prefix("console").unwrap().split("\n$ ").skip(1) {
            let (command, printed) = session.split_once('\n').unwrap_or((session, ""));
            let code = i32::from(printed.contains("rejected:"));
            let mut ran = self.shell("", command).exits(code);
            for line in printed.lines().filter(|line| line.trim() != "...") {
                ran = ran.says(line);
            }
        }
    }

    /// Runs a shell script in a folder, with Lean's programs on `PATH`.
    pub fn shell(&self, folder: &str, script: &str) -> Ran {
        let lean = PathBuf::from(self.json("setup", 0)["lean"].as_str().unwrap());
        let ours = Path::new(env!("CARGO_BIN_EXE_gen-lean"));
        let [lean, ours] = [&*lean, ours].map(|program| program.parent().unwrap().display());
        let mut command = Command::new("bash");
        command.args(["-ec", script]).current_dir(self.path(folder));
        command.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache"));
        Ran::of(command.env("PATH", format!("{ours}:{lean}:{}", std::env::var("PATH").unwrap())))
    }
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        Self::from(command.output().unwrap())
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}\n{}", self.stdout, self.stderr);
        self
    }

    /// Insists that stdout or stderr has this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        let said = format!("{}\n{}", self.stdout, self.stderr);
        assert!(said.contains(text), "no `{text}` in:\n{said}");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        Self {
            code: output.status.code().unwrap_or(-1),
            stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
            stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        }
    }
}

/// Waits for something that another process does.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let started = Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(120), "it never happened");
        std::thread::sleep(Duration::from_millis(20));
    }
}

pub fn sha256(bytes: &[u8]) -> String {
    hex::encode(Sha256::digest(bytes))
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// The paths of all files below a folder, sorted.
pub fn files(folder: &Path) -> Vec<String> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| file.path().strip_prefix(folder).unwrap().display().to_string()).collect()
}
