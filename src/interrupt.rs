//! Flags that ask long work to stop.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Result, require};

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
