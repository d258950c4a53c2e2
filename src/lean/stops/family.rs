//! Processes that end with gen-lean, however it ends.

use std::io;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};

use super::interrupt;
use super::watcher::Watcher;

const KILL_GROUP: &str = "read _; kill -9 0";

/// A process and all that it starts. A signal to gen-lean kills them, and so does dropping this.
pub struct Family(Watcher);

impl Family {
    /// The watcher leads the group, so the process is never without it.
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        let family = Self(Watcher::start(KILL_GROUP, Path::new(""))?);
        let mut groups = interrupt::groups();
        let child = command.process_group(family.0.group().as_raw_pid()).spawn();
        groups.push(family.0.group());
        drop(groups);
        Ok((family, child?))
    }

    pub fn kill(&self) {
        interrupt::kill(self.0.group());
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        self.kill();
        interrupt::groups().retain(|group| *group != self.0.group());
    }
}
