//! Clears up after `kill -9`, when none of our code runs.
//!
//! A shell waits on a pipe from us. However we end, the system closes that pipe.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use rustix::process::Pid;

use super::interrupt;

/// A waiting shell, in a process group of its own.
#[derive(Debug)]
pub struct Watcher(Child);

impl Watcher {
    /// The folder goes in a variable, where `pkill -f gen-lean` does not see its name.
    pub fn start(script: &str, folder: &Path) -> io::Result<Self> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", script]).env_clear().env("FOLDER", folder).current_dir("/");
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // Until it runs, a new process holds copies of our locks. This lets others wait that out.
        let _starting = interrupt::groups();
        shell.process_group(0).spawn().map(Self)
    }

    /// The shell is reaped only when this is dropped, so until then no stranger can have the id.
    pub fn group(&self) -> Pid {
        Pid::from_child(&self.0)
    }
}

impl Drop for Watcher {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
