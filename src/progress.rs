//! Telling a waiting user what is being worked on.

use std::fmt;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

type Listener = Box<dyn Fn(&str) + Send + Sync>;

/// By default nobody listens.
#[derive(Clone, Default)]
pub(crate) struct Progress(Option<Arc<AssertUnwindSafe<Listener>>>);

impl Progress {
    pub fn to(listener: impl Fn(&str) + Send + Sync + 'static) -> Self {
        Self(Some(Arc::new(AssertUnwindSafe(Box::new(listener)))))
    }

    pub fn report(&self, status: impl fmt::Display) {
        if let Some(listener) = &self.0 {
            (listener.0)(&status.to_string());
        }
    }
}

impl fmt::Debug for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").finish_non_exhaustive()
    }
}
