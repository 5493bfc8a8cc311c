//! Certified answers about forbidden patterns in 0-1 matrices.

// The verifier shares its data types and encoders with the search, and leaves a few parts unused.
#![cfg_attr(not(feature = "search"), allow(dead_code, unused_imports))]

// Imports point up this list. Nothing below `check` is trusted.
mod error;
mod interrupt;
mod limits;

mod matrix;

mod encode;

mod formats;

mod certificate;

mod check;

mod solve;

#[cfg(feature = "search")]
mod search;

mod notation;

mod cli;

#[cfg(fuzzing)]
pub mod fuzz;
#[cfg(test)]
mod oracle;

pub use certificate::Verdict;
pub use cli::run_command_line;
pub use error::{Error, ErrorKind};
pub use matrix::{Board, Family, Matrix};
#[cfg(feature = "search")]
pub use solve::{Solver, choices::Encoding};
