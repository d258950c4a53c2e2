//! Threads that wait on Lean processes. `Lean` itself limits how many of those run at once.

use std::thread::{self, ScopedJoinHandle};

use super::Result;

/// The result of a thread. Its panic becomes the caller's.
fn wait<T>(handle: ScopedJoinHandle<'_, T>) -> T {
    handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}

/// Runs `work` on every item at once.
pub fn map<T: Sync, U: Send>(items: &[T], work: impl Fn(&T) -> Result<U> + Sync) -> Result<Vec<U>> {
    thread::scope(|scope| {
        let threads: Vec<_> = items.iter().map(|item| scope.spawn(|| work(item))).collect();
        threads.into_iter().map(wait).collect()
    })
}

/// Runs two jobs at once, the first on this thread.
pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl FnOnce() -> B + Send) -> (A, B) {
    thread::scope(|scope| {
        let second = scope.spawn(second);
        (first(), wait(second))
    })
}
