//! Runs one child process to its end or to a limit, and leaves nothing of it running.

use std::io::{self, Read};
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::{Duration, Instant};

use rustix::io::retry_on_intr;
use rustix::process::{Pid, WaitId, WaitIdOptions, waitid};
use wait4::{ResUse, Wait4};

use super::stops::{Budget, Family, interrupt, usage};
use crate::base::{Result, Stop};

/// How often the limits are looked at. Output and the exit wake us at once.
const TICK: Duration = Duration::from_millis(200);
/// How long killed processes get to close their pipes.
const GRACE: Duration = Duration::from_secs(2);
const MAX_LINE_BYTES: usize = 64 << 20;
const MAX_STDERR_BYTES: usize = 64 << 10;

pub struct Ended {
    pub status: ExitStatus,
    /// The beginning of it.
    pub stderr: String,
}

pub struct Task<'a> {
    pub command: Command,
    /// Names the work in errors.
    pub doing: &'a str,
    pub input: Stdio,
    /// The folder whose size is limited.
    pub writes: Option<&'a Path>,
}

impl<'a> Task<'a> {
    pub fn new(command: Command, doing: &'a str) -> Self {
        Self { command, doing, input: Stdio::null(), writes: None }
    }
}

/// Runs a task, and hands over its stdout line by line.
pub fn run(task: Task, budget: &Budget, on_line: &mut dyn FnMut(&str)) -> Result<Ended> {
    let (mut command, doing) = (task.command, task.doing);
    let written =
        |hidden: u64| task.writes.map_or(0, |to| usage::of_folder(to).saturating_add(hidden));
    let _slot = budget.slot();
    budget.check_clock("Lean", doing)?;
    let mut group = Group::spawn(command.stdin(task.input)).map_err(|error| {
        let program = command.get_program().display();
        Stop::Unchecked(format!("cannot start {program}: {error}"))
    })?;
    let (mut line, mut stderr, mut measured) = (Vec::new(), Vec::new(), Instant::now());
    loop {
        match group.events.recv_timeout(TICK) {
            Ok(Event::Stdout(bytes)) => cut_lines(&mut line, &bytes, on_line),
            Ok(Event::Stderr(bytes)) => append(&mut stderr, &bytes, MAX_STDERR_BYTES),
            // Whatever it started would keep the pipes open.
            Ok(Event::Exited) => group.family.kill(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => break,
        }
        budget.check_clock("Lean", doing)?;
        if measured.elapsed() >= TICK {
            let (memory, hidden) = usage::of_family(group.leader.as_raw_pid().unsigned_abs());
            budget.check_usage(memory, written(hidden), doing)?;
            measured = Instant::now();
        }
    }
    if !line.is_empty() {
        on_line(&String::from_utf8_lossy(&line));
    }
    let used = group.reap()?;
    interrupt::check()?;
    budget.check_usage(used.rusage.maxrss, written(0), doing)?;
    Ok(Ended { status: used.status, stderr: String::from_utf8_lossy(&stderr).into_owned() })
}

enum Event {
    Stdout(Vec<u8>),
    Stderr(Vec<u8>),
    Exited,
}

/// A child and all that it starts. Dropping it kills them.
struct Group {
    family: Family,
    leader: Pid,
    child: Option<Child>,
    /// Disconnects once the leader has exited and both pipes are closed.
    events: Receiver<Event>,
}

impl Group {
    fn spawn(command: &mut Command) -> io::Result<Self> {
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let (family, mut child) = Family::spawn(command)?;
        let leader = Pid::from_child(&child);
        let (sender, events) = sync_channel(16);
        forward(child.stdout.take().expect("it is piped"), Event::Stdout, sender.clone());
        forward(child.stderr.take().expect("it is piped"), Event::Stderr, sender.clone());
        thread::spawn(move || {
            // It is left unreaped, since reaping it is what tells its peak memory.
            let options = WaitIdOptions::EXITED | WaitIdOptions::NOWAIT;
            let _ = retry_on_intr(|| waitid(WaitId::Pid(leader), options));
            let _ = sender.send(Event::Exited);
        });
        Ok(Self { family, leader, child: Some(child), events })
    }

    fn reap(&mut self) -> io::Result<ResUse> {
        let child = self.child.take().ok_or(io::ErrorKind::NotFound)?;
        self.family.kill();
        // A sandboxed Lean dies just after bubblewrap does, and its pipes tell us when.
        let killed = Instant::now();
        while killed.elapsed() < GRACE && self.events.recv_timeout(GRACE).is_ok() {}
        child.wait4()
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let _ = self.reap();
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    event: fn(Vec<u8>) -> Event,
    sender: SyncSender<Event>,
) {
    thread::spawn(move || {
        let mut buffer = vec![0; 64 << 10];
        loop {
            match pipe.read(&mut buffer) {
                Ok(count @ 1..) if sender.send(event(buffer[..count].to_vec())).is_ok() => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    });
}

/// Cuts a stream into lines, and drops the end of an overlong one.
fn cut_lines(line: &mut Vec<u8>, mut bytes: &[u8], on_line: &mut dyn FnMut(&str)) {
    while let Some(end) = memchr::memchr(b'\n', bytes) {
        append(line, &bytes[..end], MAX_LINE_BYTES);
        on_line(&String::from_utf8_lossy(&std::mem::take(line)));
        bytes = &bytes[end + 1..];
    }
    append(line, bytes, MAX_LINE_BYTES);
}

fn append(buffer: &mut Vec<u8>, bytes: &[u8], limit: usize) {
    buffer.extend_from_slice(&bytes[..bytes.len().min(limit - buffer.len())]);
}
