//! Sharing work among threads.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

/// A panic in one thread is passed on when it is joined, so the others need not mind it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on this thread and on others, up to `threads` in all or as many as the system gives.
pub fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        let joined = others.into_iter().map(|other| other.join());
        let theirs = joined.map(|outcome| outcome.unwrap_or_else(|p| panic::resume_unwind(p)));
        [work()].into_iter().chain(theirs).collect()
    })
}
