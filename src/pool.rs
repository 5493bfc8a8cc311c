//! Pools of threads, for many tasks of one kind.

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::error::{Error, ErrorKind, Result};

/// A pool of this many threads, or of fewer if the system will not give them.
pub(crate) fn of(threads: usize) -> Result<ThreadPool> {
    match ThreadPoolBuilder::new().num_threads(threads.max(1)).build() {
        Ok(pool) => Ok(pool),
        Err(_) if threads > 1 => of(threads / 2),
        Err(cause) => {
            Err(Error::new(ErrorKind::Io, format!("cannot start a thread: {cause}"))
                .caused_by(cause))
        }
    }
}
