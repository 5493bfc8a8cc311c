//! The kernel's error type, and what searches do with it.

pub(crate) use avoidsat_kernel::error::{Error, ErrorKind, Result, fail, require};

/// For searches that carry on, or report what they have, when one attempt ends early.
pub(crate) trait Attempt<T> {
    /// `None` if it was stopped.
    fn unless_stopped(self) -> Result<Option<T>>;
    /// `None` if it was stopped or the attempt was beyond a limit.
    fn if_feasible(self) -> Result<Option<T>>;
}

impl<T> Attempt<T> for Result<T> {
    fn unless_stopped(self) -> Result<Option<T>> {
        match self {
            Err(error) if error.kind() == ErrorKind::Stopped => Ok(None),
            other => other.map(Some),
        }
    }

    fn if_feasible(self) -> Result<Option<T>> {
        match self {
            Err(error) if error.kind() == ErrorKind::Limit => Ok(None),
            other => other.unless_stopped(),
        }
    }
}
