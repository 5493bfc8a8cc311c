//! File formats: those of SAT and QBF solvers, and CSV.

pub(crate) mod csv;
pub(crate) mod dimacs;
pub(crate) mod lrat;
pub(crate) mod outside;
pub(crate) mod quantified;
pub(crate) mod stoppable;

#[cfg(test)]
mod frozen_tests;
