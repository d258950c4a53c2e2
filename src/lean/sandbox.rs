//! Runs Lean in bubblewrap: no network, no environment, and no files but those it is given.

use std::path::{Path, PathBuf};
use std::process::Command;

use super::Budget;
use super::process::{self, Task};
use super::stops::no_sandbox::{cannot_start, missing};
use crate::base::Result;

/// What the dynamic loader may need. Each is a folder, a link or absent, depending on the system.
const SYSTEM: [&str; 6] =
    ["/usr", "/lib", "/lib64", "/etc/ld.so.cache", "/nix/store", "/gnu/store"];

#[derive(Clone)]
pub struct Sandbox {
    bwrap: PathBuf,
}

/// What a process can see. Paths are absolute, and the same inside as outside.
pub struct Mounts<'a> {
    pub readable: &'a [PathBuf],
    pub writable: Option<&'a Path>,
    pub current: &'a Path,
}

impl Sandbox {
    /// Finds bubblewrap, and makes sure that Lean starts in it.
    pub fn start(prefix: &Path, budget: &Budget) -> Result<Self> {
        let bwrap = which::which("bwrap").map_err(|_| missing())?;
        let sandbox = Self { bwrap };
        let nothing = Mounts { readable: &[], writable: None, current: Path::new("/") };
        let mut command = sandbox.lean(prefix, &nothing);
        command.arg("--version");
        let ended = process::run(Task::new(command, "starting the sandbox"), budget, &mut |_| {})?;
        if !ended.status.success() {
            return Err(cannot_start(&sandbox.bwrap, &ended.stderr));
        }
        Ok(sandbox)
    }

    /// A command that starts Lean. It sees only the variables that are set on this command.
    pub fn lean(&self, prefix: &Path, mounts: &Mounts) -> Command {
        let mut command = Command::new(&self.bwrap);
        command.env_clear();
        command.args(["--unshare-all", "--die-with-parent", "--new-session"]);
        // As process 1, Lean takes its children with it, and its peak memory is reported to us.
        command.args(["--as-pid-1", "--cap-drop", "ALL"]);
        for path in SYSTEM {
            command.args(["--ro-bind-try", path, path]);
        }
        command.args(["--proc", "/proc", "--dev", "/dev"]);
        // The rest of a prefix such as `~/.local` is none of Lean's business.
        let lean = ["bin", "lib"].map(|folder| prefix.join(folder));
        for path in lean.iter().chain(mounts.readable) {
            command.arg("--ro-bind").args([path, path]);
        }
        if let Some(path) = mounts.writable {
            command.arg("--bind").args([path, path]);
        }
        for path in ["/proc", "/dev", "/"] {
            command.args(["--remount-ro", path]);
        }
        command.arg("--chdir").arg(mounts.current);
        command.arg(prefix.join("bin/lean"));
        command
    }
}
