//! The part of `avoidsat` that must be trusted: it turns steps into lemmas and facts, or rejects them.
//!
//! It has no solver, writes no file, and makes no sentence but its reasons for a rejection. Start
//! at [`rules`]. The arguments behind its rules are in the repository's `encodings/`.
//!
//! Programs should depend on `avoidsat`. Only what that crate documents is kept stable.

// Imports point up this list.
pub mod error;
pub mod limits;
pub mod stop;
pub mod threads;

pub mod matrix;

pub mod encode;

pub mod scan;

pub mod lrat;

pub mod rules;

pub mod claim;

pub use error::{Error, ErrorKind};
