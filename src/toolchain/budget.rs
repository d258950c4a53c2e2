//! The time, memory and number of processes that one command may use.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::interrupt;
use crate::stop::Stop;

#[derive(Clone, Copy, Debug)]
pub struct Limits {
    /// For the whole command.
    pub timeout: Duration,
    /// For each process.
    pub memory_mb: u64,
    /// How many processes may run at once.
    pub jobs: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(1800),
            memory_mb: 4096,
            jobs: std::thread::available_parallelism().map_or(1, |cores| cores.get().min(8)),
        }
    }
}

pub struct Budget {
    limits: Limits,
    started: Instant,
    running: Mutex<usize>,
    freed: Condvar,
    peak_bytes: AtomicU64,
}

/// The right to run one process.
pub struct Slot<'a>(&'a Budget);

impl Budget {
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            started: Instant::now(),
            running: Mutex::new(0),
            freed: Condvar::new(),
            peak_bytes: AtomicU64::new(0),
        }
    }

    pub fn jobs(&self) -> usize {
        self.limits.jobs.max(1)
    }

    pub fn memory_mb(&self) -> u64 {
        self.limits.memory_mb
    }

    pub fn peak_mb(&self) -> u64 {
        self.peak_bytes.load(Ordering::Relaxed) >> 20
    }

    /// Waits for a slot. The wait needs no limit of its own: those who hold one obey the clock.
    pub fn slot(&self) -> Slot<'_> {
        let running = self.running.lock().unwrap_or_else(PoisonError::into_inner);
        let mut running = self
            .freed
            .wait_while(running, |running| *running >= self.jobs())
            .unwrap_or_else(PoisonError::into_inner);
        *running += 1;
        Slot(self)
    }

    /// Fails after Ctrl-C, or when the time is up. `doing` reads like "compiling the rules".
    pub fn check_clock(&self, doing: &str) -> Result<()> {
        interrupt::check()?;
        if self.started.elapsed() >= self.limits.timeout {
            let seconds = self.limits.timeout.as_secs_f64();
            return Err(Stop::Unchecked(format!(
                "Lean ran out of time while {doing}: the limit is {seconds} s. \
                 Raise it with --timeout SECONDS."
            ))
            .into());
        }
        Ok(())
    }

    /// Records a process's memory, and fails if that is over the limit.
    pub fn check_memory(&self, bytes: u64, doing: &str) -> Result<()> {
        self.peak_bytes.fetch_max(bytes, Ordering::Relaxed);
        if bytes >> 20 > self.limits.memory_mb {
            return Err(self.out_of_memory(doing).into());
        }
        Ok(())
    }

    pub fn out_of_memory(&self, doing: &str) -> Stop {
        Stop::Unchecked(format!(
            "Lean ran out of memory while {doing}: the limit is {} MB. Raise it with --memory MB.",
            self.limits.memory_mb
        ))
    }
}

impl Drop for Slot<'_> {
    fn drop(&mut self) {
        let Slot(budget) = self;
        *budget
            .running
            .lock()
            .unwrap_or_else(PoisonError::into_inner) -= 1;
        budget.freed.notify_one();
    }
}
