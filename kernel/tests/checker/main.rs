//! The checker on small hand-made certificates: each rejection, beside the certificate it spoils.
//!
//! To test a new rule, add a module here. [`support`] shows how.

#[path = "../common/mod.rs"]
mod common;
#[path = "../common/mutants.rs"]
mod mutants;
#[path = "../plain/sweep.rs"]
mod plain;
mod support;

mod bounded;
mod census;
mod claims;
mod containment;
mod extremes;
mod fixed;
mod formulas;
mod game;
mod graph;
mod growth;
mod input;
mod lemmas;
mod light;
mod list;
mod lrat;
mod purity;
mod query;
mod shaped;
mod ssat;
mod stop;
mod table;
mod weights;
