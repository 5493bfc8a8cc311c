//! Certified answers about forbidden patterns in 0-1 matrices.
//!
//! A matrix *contains* a pattern if some of its lines, in order, give a submatrix with a 1 wherever
//! the pattern has one. An avoider is *maximal* if no 1 can be added. A `Search` asks about the
//! weights of maximal matrices, or about the game of adding ones. Each [`Answer`] has passed the
//! checker, and can be saved as a certificate that [`verify`] accepts.
//!
//! ```
//! # #[cfg(feature = "search")] {
//! use avoidsat::{Family, Search, Verdict};
//!
//! let search = Search::new().timeout(std::time::Duration::from_secs(60));
//!
//! // A theorem about all boards, which then answers for any one of them at no cost.
//! let identity: Family = "10/01".parse()?;
//! let theorem = search.fixed_on_every_board(&identity)?;
//! assert_eq!(theorem.verdict(), Verdict::Fixed);
//! let large = search.clone().using(&theorem).fixed(&identity, &"1000x2000".parse()?)?;
//! assert_eq!(large.number("weight"), Some(2999));
//!
//! // The most ones in a 5x5 matrix with no 2x2 block of ones, and a matrix that has them.
//! let most = search.ex(&"11/11".parse()?, &"5x5".parse()?)?;
//! assert_eq!((most.number("lower"), most.number("upper")), (Some(12), Some(12)));
//! assert_eq!(most.matrices()[0].weight(), 12);
//!
//! // Anyone can check the certificate, with no solver.
//! let folder = tempfile::tempdir()?;
//! most.save(&folder)?;
//! assert_eq!(avoidsat::verify(&folder)?.claim_json(), most.claim_json());
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every other question, and every option of the command line, is a [`Request`] for
//! [`Search::answer`].
//!
//! Without the default feature `search`, the crate has no solver and only checks.

// The verifier shares its data types and encoders with the search, and leaves a few parts unused.
#![cfg_attr(not(feature = "search"), allow(dead_code, unused_imports))]
#![warn(missing_docs)]

#[cfg(not(unix))]
compile_error!("avoidsat needs Linux or another Unix. On Windows, build it under WSL.");

// Imports point up this list. Only the kernel is trusted.
use avoidsat_kernel::{claim, encode, limits, lrat, matrix, rules, scan, stop, threads};

mod error;
mod memory;
mod progress;

mod formats;

mod store;

mod solve;

mod notation;

#[cfg(feature = "search")]
mod search;

mod report;

#[cfg(feature = "search")]
mod lean;

#[cfg(feature = "search")]
mod census;

mod api;

mod cli;

#[cfg(fuzzing)]
pub mod fuzz;
#[cfg(test)]
mod oracle;

pub use api::*;
pub use avoidsat_kernel::claim::Verdict;
pub use avoidsat_kernel::error::{Error, ErrorKind};
pub use avoidsat_kernel::matrix::{Board, Copies, Family, Matrix, Shape};
pub use cli::run_command_line;
pub use solve::Method;
/// The methods of [`Study::ex_by`] are among those of every question.
#[cfg(feature = "search")]
pub use solve::Method as ExtremalMethod;
#[cfg(feature = "search")]
pub use solve::Solver;
pub use solve::choices::Encoding;
pub use store::guarded::OutputFile;
