//! The part of `avoidsat` that must be trusted: it turns evidence into facts, or rejects it.
//!
//! It has no solver, writes no file, and makes no sentence but its reasons for a rejection. Start
//! at [`check`]. The arguments behind its rules are in the repository's `encodings/`.
//!
//! Programs should depend on `avoidsat`. Only what that crate documents is kept stable.

// Imports point up this list.
pub mod error;
pub mod limits;
pub mod stop;
pub mod threads;

pub mod matrix;

pub mod scan;

pub mod encode;

pub mod lrat;

pub mod rules;

pub mod claim;

pub mod formats;

pub mod fact;

pub mod certificate;

pub mod check;

pub use error::{Error, ErrorKind};
