//! From a question to its clauses. Trusted, and frozen: see `encodings/`.
//!
//! A proof names clauses by number, so nothing here may change the order of clauses or variables
//! without a new encoding version. Hash maps are only looked up, never iterated.

mod circuit;
mod cnf;
mod containment;
mod counter;
pub(crate) mod extremal;
pub(crate) mod game;
pub(crate) mod law;
mod query;

pub(crate) use circuit::{Line, Order, elimination_cost};
pub(crate) use cnf::{Builder, Cnf, Encoding, FALSE, Formula, Lit, TRUE};
pub(crate) use containment::Containment;
pub(crate) use counter::Counter;
pub(crate) use query::{Goal, Query};

#[cfg(test)]
mod frozen_tests;
#[cfg(all(test, feature = "search"))]
mod tests;
