//! The file formats of SAT and QBF solvers.

pub(crate) mod dimacs;
pub(crate) mod lrat;
pub(crate) mod outside;
pub(crate) mod qdimacs;
pub(crate) mod quantified;
pub(crate) mod stoppable;

#[cfg(test)]
mod frozen_tests;
