//! Builds into one folder take turns, so that its archive, zip and pages are all of one build.
//!
//! The lock is on the folder itself: it needs no file, and ends with the process.

use std::fs::{File, TryLockError};
use std::path::Path;
use std::time::Duration;

use anyhow::Context;

use crate::author::progress;
use crate::base::Result;
use crate::lean::Budget;

const RETRY: Duration = Duration::from_millis(20);

/// It lasts until this is dropped.
#[must_use]
pub struct Turn {
    _locked: File,
}

impl Turn {
    pub fn to_write(out: &Path, budget: &Budget) -> Result<Self> {
        Self::take(out, File::try_lock, budget)
    }

    /// Others may look too, and none may write.
    pub(super) fn to_look(out: &Path, budget: &Budget) -> Result<Self> {
        Self::take(out, File::try_lock_shared, budget)
    }

    /// Tries again and again, since a call that blocks would heed neither Ctrl-C nor `--timeout`.
    fn take(
        out: &Path,
        lock: fn(&File) -> Result<(), TryLockError>,
        budget: &Budget,
    ) -> Result<Self> {
        let (folder, mut stage) = (fs_err::File::open(out)?.into_file(), None);
        let waiting = format!("for another build into {}", out.display());
        loop {
            match lock(&folder) {
                Err(TryLockError::WouldBlock) => {
                    stage.get_or_insert_with(|| progress::stage(&format!("Waiting {waiting}")));
                    budget.check_clock("gen-lean", &format!("waiting {waiting}"))?;
                    std::thread::sleep(RETRY);
                }
                ended => {
                    ended.with_context(|| format!("cannot lock --out {}", out.display()))?;
                    return Ok(Self { _locked: folder });
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lean::Limits;

    #[test]
    fn a_writer_keeps_all_others_waiting_and_a_looker_only_writers() {
        let budget = &Budget::new(Limits { timeout: Duration::ZERO, ..Limits::default() });
        let out = tempfile::tempdir().unwrap();
        let waits = |turn: Result<Turn>| {
            turn.is_err_and(|stop| stop.message().contains("waiting for another build"))
        };
        let looking = Turn::to_look(out.path(), budget).unwrap();
        assert!(Turn::to_look(out.path(), budget).is_ok());
        assert!(waits(Turn::to_write(out.path(), budget)));
        drop(looking);

        let _writing = Turn::to_write(out.path(), &Budget::new(Limits::default())).unwrap();
        assert!(waits(Turn::to_look(out.path(), budget)));
        assert!(waits(Turn::to_write(out.path(), budget)));
        assert_eq!(out.path().read_dir().unwrap().count(), 0);
    }
}
