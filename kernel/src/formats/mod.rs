//! Reading the files that a verdict rests on: formulas in DIMACS CNF, and proofs in LRAT.

pub mod dimacs;
pub mod lrat;
