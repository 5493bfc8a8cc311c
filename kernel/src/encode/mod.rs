//! From a question to its clauses. Trusted, and frozen: see `encodings/`.
//!
//! A proof names clauses by number, so nothing here may change the order of clauses or variables
//! without a new encoding version. Hash maps are only looked up, never iterated.

mod circuit;
mod cnf;
mod containment;
mod counter;
pub mod extremal;
pub mod game;
pub mod law;
pub mod list;
mod query;
pub mod shaped;

pub use circuit::{Line, Order, elimination_cost};
pub use cnf::{Builder, Cnf, Encoding, FALSE, Formula, Lit, TRUE};
pub use containment::Containment;
pub use counter::Counter;
pub use query::{Goal, Query};
