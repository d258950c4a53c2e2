//! Processes and folders that end with gen-lean, even after `kill -9`, when none of our code runs.
//!
//! Each has a shell that waits on a pipe from us. However we end, the system closes that pipe.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::Pid;
use tempfile::TempDir;

use super::interrupt;

/// Opens the name of each temporary folder that stands among a user's files.
pub const ASIDE: &str = ".gen-lean-";

const KILL_GROUP: &str = "read _; kill -9 0";
/// A Lean that is being killed can still add a file.
const REMOVE_FOLDER: &str =
    r#"read _; for try in 1 2 3; do command -p rm -rf "$FOLDER" && exit; command -p sleep 1; done"#;

/// A waiting shell, in a process group of its own.
#[derive(Debug)]
struct Watcher(Child);

impl Watcher {
    /// The folder goes in a variable, where `pkill -f gen-lean` does not see its name.
    fn start(script: &str, folder: &Path) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).env_clear().env("FOLDER", folder).current_dir("/");
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // Until it runs, a new process holds copies of our locks. This lets others wait that out.
        let _starting = interrupt::groups();
        shell.process_group(0).spawn().map(Self)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// A process and all that it starts. A signal to gen-lean kills them, and so does dropping this.
pub struct Family(Watcher);

impl Family {
    /// The watcher leads the group, so the process is never without it.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let family = Self(Watcher::start(KILL_GROUP, Path::new(""))?);
        let mut groups = interrupt::groups();
        let child = command.process_group(family.group().as_raw_pid()).spawn();
        groups.push(family.group());
        drop(groups);
        Ok((family, child?))
    }

    pub fn kill(&self) {
        interrupt::kill(self.group());
    }

    /// The watcher is reaped last, so until then no stranger can have this id.
    fn group(&self) -> Pid {
        Pid::from_child(&self.0.0)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
        interrupt::groups().retain(|group| *group != self.group());
    }
}

/// A folder that is removed when dropped.
#[derive(Debug)]
pub struct Scratch {
    folder: TempDir,
    _watcher: Watcher,
}

impl Scratch {
    pub fn new() -> io::Result<Self> {
        Self::of(TempDir::with_prefix("gen-lean-")?)
    }

    /// A hidden one, from which files can be renamed into `parent`.
    pub fn inside(parent: &Path) -> io::Result<Self> {
        Self::of(TempDir::with_prefix_in(ASIDE, parent)?)
    }

    fn of(folder: TempDir) -> io::Result<Self> {
        Ok(Self { _watcher: Watcher::start(REMOVE_FOLDER, folder.path())?, folder })
    }

    /// It is absolute.
    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}
