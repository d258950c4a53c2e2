//! Ctrl-C, SIGTERM and SIGHUP. Lean runs in process groups of its own, which a terminal does not
//! signal, so we end them. The command then unwinds, and removes its temporary files on the way.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use rustix::process::{Pid, Signal, getppid, kill_process_group};

use crate::base::Result;
use crate::base::Stop;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static GROUPS: Mutex<Vec<Pid>> = Mutex::new(Vec::new());

/// Takes over the signals. A second signal exits at once, in case the command is blocked.
pub fn install() {
    // This fails only where a handler is already there, which then stays in charge.
    let _ = ctrlc::set_handler(raise);
}

/// Acts as Ctrl-C once this process has another parent than `parent`, which must have died.
pub fn when_orphaned_by(parent: i32) {
    thread::spawn(move || {
        while getppid().is_some_and(|id| id.as_raw_pid() == parent) {
            thread::sleep(Duration::from_millis(100));
        }
        loop {
            raise();
            thread::sleep(Duration::from_secs(2));
        }
    });
}

fn raise() {
    let again = INTERRUPTED.swap(true, Ordering::SeqCst);
    let groups = groups();
    groups.iter().copied().for_each(kill);
    if again {
        std::process::exit(130);
    }
}

/// Runs work that may block, as reading a terminal does, and gives it up at a signal.
pub fn unless_raised<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, done) = mpsc::channel();
    thread::spawn(move || sender.send(work()).is_ok());
    loop {
        match done.recv_timeout(Duration::from_millis(100)) {
            Err(RecvTimeoutError::Timeout) => check()?,
            result => return result?,
        }
    }
}

pub fn check() -> Result<()> {
    if INTERRUPTED.load(Ordering::SeqCst) {
        return Err(Stop::Interrupted);
    }
    Ok(())
}

/// The process groups that a signal ends.
pub(in crate::lean) fn groups() -> MutexGuard<'static, Vec<Pid>> {
    GROUPS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn kill(group: Pid) {
    // The group may have ended by itself.
    let _ = kill_process_group(group, Signal::KILL);
}
