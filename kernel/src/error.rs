//! The one error type, sorted by what the caller can do about it.

use std::path::Path;
use std::sync::Arc;
use std::{error, fmt, io};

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
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: String,
    source: Option<Arc<dyn error::Error + Send + Sync>>,
}

type Source = Box<dyn error::Error + Send + Sync>;

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// What kind of thing went wrong.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

// For `avoidsat` itself, and no part of its stable interface.
#[doc(hidden)]
impl Error {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), source: None }
    }

    pub fn caused_by(self, source: impl Into<Source>) -> Self {
        Self { source: Some(source.into().into()), ..self }
    }

    pub fn io(doing: impl fmt::Display, cause: &io::Error) -> Self {
        let copy = match cause.raw_os_error() {
            Some(code) => io::Error::from_raw_os_error(code),
            None => io::Error::new(cause.kind(), cause.to_string()),
        };
        Self::new(ErrorKind::Io, format!("cannot {doing}: {cause}")).caused_by(copy)
    }

    pub fn reading(path: &Path, cause: &io::Error) -> Self {
        Self::io(format_args!("read {}", path.display()), cause)
    }

    pub fn writing(path: &Path, cause: &io::Error) -> Self {
        Self::io(format_args!("write {}", path.display()), cause)
    }

    /// Says where the error arose.
    pub fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    /// Inside a certificate, malformed data is a reason to reject it.
    pub fn into_rejection(self) -> Self {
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

impl error::Error for Error {
    fn source(&self) -> Option<&(dyn error::Error + 'static)> {
        self.source.as_deref().map(|source| source as _)
    }
}

/// The message names the source, so that need not be compared.
impl PartialEq for Error {
    fn eq(&self, other: &Self) -> bool {
        (self.kind, &self.message) == (other.kind, &other.message)
    }
}

impl Eq for Error {}

/// Returns an error of the given kind: `fail!(Input, "row {row} is short")`.
#[macro_export]
macro_rules! fail {
    ($kind:ident, $($message:tt)+) => {
        return Err($crate::Error::new($crate::ErrorKind::$kind, format!($($message)+)))
    };
}

/// Fails unless the condition holds: `require!(rows > 0, Input, "there is no row")`.
#[macro_export]
macro_rules! require {
    ($condition:expr, $kind:ident, $($message:tt)+) => {{
        let holds: bool = $condition;
        if !holds {
            $crate::fail!($kind, $($message)+);
        }
    }};
}

pub use crate::{fail, require};
