//! One check after another, each of which a change can make stale before it ends.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::changes::{Change, Watch};
use super::print;
use crate::author::replay::Live;
use crate::base::Result;
use crate::cli::Shared;
use crate::cli::check::{self, Check};
use crate::lean::{Budget, interrupt};
use crate::show::report::Report;

pub struct Session<'a> {
    args: &'a Check,
    shared: &'a Shared,
    live: Live,
    /// A recording that keeps growing must not put off every verdict, so it drops no second check.
    has_dropped: bool,
}

/// How far a check is, for the thread that watches meanwhile.
#[derive(Default)]
struct Progress {
    is_reported: AtomicBool,
    is_unread: AtomicBool,
}

impl<'a> Session<'a> {
    pub fn new(args: &'a Check, shared: &'a Shared) -> Self {
        Self { args, shared, live: Live::default(), has_dropped: false }
    }

    /// Checks and reports, and returns the next path that changes, or `None` if nobody reads reports.
    pub fn round(&mut self, watch: Watch, report: &mut Report) -> Result<Option<PathBuf>> {
        let (budget, progress) = (self.shared.budget(), Progress::default());
        // A parser writes readings as the runs are loaded, so only what follows can be dropped.
        let loaded = self.args.inputs.load(self.args.purpose(), &budget, report);
        let drops_for_play = !self.has_dropped;
        thread::scope(|scope| {
            let lookout = scope.spawn(|| next_change(watch, &budget, &progress, drops_for_play));
            let checked = loaded.and_then(|loaded| {
                let means = (self.shared, Arc::clone(&budget));
                check::verdict(self.args, &loaded, means, Some(&mut self.live), report)
            });
            checked.unwrap_or_else(|stop| report.stop(&stop));
            self.has_dropped = budget.is_cancelled();
            if !self.has_dropped && interrupt::check().is_ok() {
                progress.is_unread.store(!print(report, self.shared), Ordering::Relaxed);
            }
            progress.is_reported.store(true, Ordering::Release);
            lookout.join().expect("the lookout does not panic")
        })
    }
}

/// Cancels the check that draws on `budget`, if the change makes it stale.
fn next_change(
    watch: Watch,
    budget: &Budget,
    progress: &Progress,
    drops_for_play: bool,
) -> Result<Option<PathBuf>> {
    let mut grown = None;
    loop {
        let is_reported = progress.is_reported.load(Ordering::Acquire);
        if progress.is_unread.load(Ordering::Relaxed) {
            return Ok(None);
        } else if is_reported && grown.is_some() {
            return Ok(grown);
        }
        match watch.poll()? {
            Some(Change::Play(path)) if !drops_for_play => grown = Some(path),
            Some(Change::Edit(path) | Change::Play(path)) => {
                budget.cancel();
                return Ok(Some(path));
            }
            None => {}
        }
    }
}
