//! The one error type, sorted by what the caller can do about it.

use std::{fmt, io, path::Path};

/// What kind of thing went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The input is malformed or makes no sense.
    Input,
    /// The input is beyond a stated limit.
    Limit,
    /// A file could not be read or written.
    Io,
    /// A certificate, proof or model does not show what it claims.
    Rejected,
    /// Time or memory ran out, or the work was interrupted.
    Stopped,
}

/// An error, with a message that names the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn io(doing: impl fmt::Display, cause: &io::Error) -> Self {
        Self::new(ErrorKind::Io, format!("cannot {doing}: {cause}"))
    }

    pub(crate) fn reading(path: &Path, cause: &io::Error) -> Self {
        Self::io(format_args!("read {}", path.display()), cause)
    }

    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        Self::io(format_args!("write {}", path.display()), cause)
    }

    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// Says where the error arose.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self::new(self.kind, format!("{place}: {}", self.message))
    }

    /// Inside a certificate, malformed data is a reason to reject it.
    pub(crate) fn into_rejection(self) -> Self {
        match self.kind {
            ErrorKind::Input => Self { kind: ErrorKind::Rejected, ..self },
            _ => self,
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Returns an error of the given kind: `fail!(Input, "row {row} is short")`.
macro_rules! fail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format!($($message)+)))
    };
}

/// Fails unless the condition holds: `require!(rows > 0, Input, "there is no row")`.
macro_rules! require {
    ($condition:expr, $kind:ident, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            $crate::error::fail!($kind, $($message)+);
        }
    }};
}

pub(crate) use {fail, require};

/// For searches that carry on, or report what they have, when one attempt ends early.
pub(crate) trait Attempt<T> {
    /// `None` if the budget ran out.
    fn unless_stopped(self) -> Result<Option<T>>;
    /// `None` if the budget ran out or the attempt was beyond a limit.
    fn if_feasible(self) -> Result<Option<T>>;
}

impl<T> Attempt<T> for Result<T> {
    fn unless_stopped(self) -> Result<Option<T>> {
        match self {
            Err(error) if error.kind == ErrorKind::Stopped => Ok(None),
            other => other.map(Some),
        }
    }

    fn if_feasible(self) -> Result<Option<T>> {
        match self {
            Err(error) if error.kind == ErrorKind::Limit => Ok(None),
            other => other.unless_stopped(),
        }
    }
}
