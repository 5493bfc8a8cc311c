//! What unit tests compare with: the kernel's slow oracles, and small random cases.

#[allow(dead_code)] // The kernel's own tests use the rest.
// A link to the kernel's file, so that the packaged crate has a copy.
mod plain;

pub use plain::*;

/// A context with no limits, on one thread.
#[cfg(feature = "search")]
pub fn context() -> crate::solve::Context {
    crate::solve::Context::new(Default::default(), 1)
}
