//! The time, memory, disk and number of processes that one command may use.

use std::io::Write;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::{interrupt, usage};
use crate::base::{Result, Stop, unchecked};

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For the whole command.
    pub timeout: Duration,
    /// For each process, gen-lean's own included.
    pub memory_mb: u64,
    /// For the folder that a process may write to.
    pub disk_mb: u64,
    /// How many processes may run at once.
    pub jobs: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(1800),
            memory_mb: 4096,
            disk_mb: 1024,
            jobs: std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)),
        }
    }
}

pub struct Budget {
    pub limits: Limits,
    started: Instant,
    running: Mutex<usize>,
    freed: Condvar,
    peak_bytes: AtomicU64,
    /// When our own memory was last looked at, in hundredths of a second from the start.
    looked: AtomicU64,
    cancelled: AtomicBool,
}

/// The right to run one process.
pub(in crate::lean) struct Slot<'a>(&'a Budget);

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            running: Mutex::new(0),
            freed: Condvar::new(),
            peak_bytes: AtomicU64::new(0),
            looked: AtomicU64::new(0),
            cancelled: AtomicBool::new(false),
        }
    }

    /// Ends the work that draws on this budget, as Ctrl-C ends all work.
    pub fn cancel(&self) {
        self.cancelled.store(true, Ordering::Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Ordering::Relaxed)
    }

    pub fn time_left(&self) -> Duration {
        self.limits.timeout.saturating_sub(self.started.elapsed())
    }

    /// The most memory that any one Lean process has used.
    pub fn peak_mb(&self) -> u64 {
        self.peak_bytes.load(Ordering::Relaxed) >> 20
    }

    /// Holds gen-lean's own work to the limits. Loops call it with the bytes that they are about to take.
    pub fn afford(&self, bytes: u64) -> Result<()> {
        const DOING: &str = "reading the archive";
        self.check_clock("gen-lean", DOING)?;
        let now = u64::try_from(self.started.elapsed().as_millis() / 10)?;
        let is_due = self.looked.swap(now, Ordering::Relaxed) != now || bytes > 0xffff;
        if is_due && usage::own_bytes().saturating_add(bytes) >> 20 > self.limits.memory_mb {
            return Err(self.out_of_memory("gen-lean", DOING));
        }
        Ok(())
    }

    /// Waits for a slot. The wait needs no limit of its own: those who hold one obey the clock.
    pub(in crate::lean) fn slot(&self) -> Slot<'_> {
        let running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let free = (self.freed).wait_while(running, |running| *running >= self.limits.jobs);
        *free.unwrap_or_else(PoisonError::into_inner) += 1;
        Slot(self)
    }

    /// Fails after Ctrl-C, or when the time is up. `doing` reads like "compiling the rules".
    pub fn check_clock(&self, who: &str, doing: &str) -> Result<()> {
        interrupt::check()?;
        let seconds = self.limits.timeout.as_secs_f64();
        if self.is_cancelled() {
            return Err(Stop::Interrupted);
        } else if self.started.elapsed() >= self.limits.timeout {
            unchecked!(
                "{who} ran out of time while {doing}: the limit is {seconds} s. \
                 Raise it with --timeout SECONDS."
            );
        }
        Ok(())
    }

    /// Records a process's memory, and fails if that or its disk space is over the limit.
    pub(in crate::lean) fn check_usage(&self, memory: u64, disk: u64, doing: &str) -> Result<()> {
        self.peak_bytes.fetch_max(memory, Ordering::Relaxed);
        let limit = self.limits.disk_mb;
        if memory >> 20 > self.limits.memory_mb {
            return Err(self.out_of_memory("Lean", doing));
        } else if disk >> 20 > limit {
            unchecked!("Lean wrote more than the limit of {limit} MB to disk while {doing}");
        }
        Ok(())
    }

    pub(in crate::lean) fn out_of_memory(&self, who: &str, doing: &str) -> Stop {
        Stop::Unchecked(format!(
            "{who} ran out of memory while {doing}: the limit is {} MB. Raise it with --memory MB.",
            self.limits.memory_mb
        ))
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        let Budget { running, freed, .. } = self.0;
        *running.lock().unwrap_or_else(PoisonError::into_inner) -= 1;
        freed.notify_one();
    }
}

/// Fails unless a megabyte more fits in the temporary folder.
pub(in crate::lean) fn require_disk_space() -> Result<()> {
    let Err(error) = tempfile::tempfile().and_then(|mut file| file.write_all(&vec![1; 1 << 20]))
    else {
        return Ok(());
    };
    let folder = std::env::temp_dir();
    unchecked!("the disk is full: {}: {error}. Make room, or set TMPDIR.", folder.display())
}
