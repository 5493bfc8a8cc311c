//! How a command ends.

use std::process::ExitCode;

use crate::error::ErrorKind;

/// Of several answers, the greatest decides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Exit {
    Answered,
    Unknown,
    BadInput,
    Rejected,
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Rejected => Self::Rejected,
            ErrorKind::Stopped => Self::Unknown,
            _ => Self::BadInput,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(match exit {
            Exit::Answered => 0,
            Exit::Rejected => 1,
            Exit::BadInput => 2,
            Exit::Unknown => 3,
        })
    }
}
