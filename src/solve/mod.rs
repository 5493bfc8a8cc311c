//! Running solvers, and turning what they log into proofs. Nothing here is trusted.

pub(crate) mod choices;
mod method;
pub(crate) mod outside;
mod spool;
pub(crate) mod trim;

#[cfg(feature = "search")]
mod cadical;
#[cfg(feature = "search")]
mod context;
#[cfg(feature = "search")]
pub(crate) mod cubes;
#[cfg(feature = "search")]
mod tracer;
#[cfg(feature = "search")]
mod varisat;

#[cfg(feature = "search")]
pub use context::Solver;
pub use method::Method;

#[cfg(feature = "search")]
pub(crate) use {
    cadical::Incremental,
    context::{Context, Model, Outcome, Tuning},
};

#[cfg(all(test, feature = "search"))]
mod encoding_tests;
