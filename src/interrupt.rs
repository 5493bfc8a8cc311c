//! Flags that ask long work to stop.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use crate::error::{ErrorKind, Result, require};

const LIMIT_PERIOD: Duration = Duration::from_millis(10);

/// A flag, which also counts as raised when the flag it was derived from is. Clones share it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupt {
    raised: Arc<AtomicBool>,
    parent: Option<Arc<Interrupt>>,
}

type Poll = Rc<dyn Fn() -> Result<()>>;

thread_local! {
    static WATCHED: RefCell<Option<Poll>> = const { RefCell::new(None) };
}

/// Lets `poll` end the building of a large formula on this thread while `work` runs. Encoders are
/// plain functions of their inputs, so it is not passed to each of them.
pub(crate) fn watching<T>(poll: impl Fn() -> Result<()> + 'static, work: impl FnOnce() -> T) -> T {
    let outer = WATCHED.replace(Some(Rc::new(poll)));
    let outcome = work();
    WATCHED.set(outer);
    outcome
}

/// Fails if what this thread is [`watching`] says to stop.
pub(crate) fn poll_watched() -> Result<()> {
    WATCHED.with_borrow(|watched| watched.as_ref().map_or(Ok(()), |poll| poll()))
}

impl Interrupt {
    /// Runs `work` while [`watching`] this flag.
    pub fn watching<T>(&self, work: impl FnOnce() -> T) -> T {
        let flag = self.clone();
        watching(move || flag.poll(), work)
    }

    /// Runs work that heeds only this flag, and raises it once `limit` fails. If that stops the work,
    /// the error is the limit's, which knows why.
    pub fn enforcing<T>(
        &self,
        limit: impl Fn() -> Result<()> + Send,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let (running, ended) = mpsc::channel::<()>();
        thread::scope(|scope| {
            let guard = scope.spawn(move || {
                while ended.recv_timeout(LIMIT_PERIOD) == Err(RecvTimeoutError::Timeout) {
                    limit().inspect_err(|_| self.raise())?;
                }
                Ok(())
            });
            let outcome = {
                let _until_the_work_ends = running;
                work()
            };
            match (outcome, guard.join().unwrap_or_else(|cause| panic::resume_unwind(cause))) {
                (Err(error), Err(limit)) if error.kind() == ErrorKind::Stopped => Err(limit),
                (outcome, _) => outcome,
            }
        })
    }

    /// Follows a flag that someone else holds.
    pub fn following(raised: Arc<AtomicBool>) -> Self {
        Self { raised, parent: None }
    }

    /// A flag that can be raised without raising this one.
    pub fn child(&self) -> Self {
        Self { raised: Arc::default(), parent: Some(Arc::new(self.clone())) }
    }

    pub fn raise(&self) {
        self.raised.store(true, Ordering::Relaxed);
    }

    pub fn is_raised(&self) -> bool {
        self.raised.load(Ordering::Relaxed) || self.parent.as_ref().is_some_and(|p| p.is_raised())
    }

    pub fn poll(&self) -> Result<()> {
        require!(!self.is_raised(), Stopped, "interrupted");
        Ok(())
    }
}
