//! Proofs that a formula has no model: how they are held, read and checked.

mod attachment;
mod check;
pub mod dimacs;
pub mod read;

use serde::{Deserialize, Serialize};

pub use attachment::{Attachment, Source};
pub use check::check;

use crate::encode::{Encoding, Lit};

/// Proof that a formula, which the checker builds, is unsatisfiable.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Refutation {
    pub encoding: Encoding,
    /// Cases that are refuted apart, if any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cubes: Vec<Cube>,
    /// Refutes the formula followed by the negation of each cube, so the cubes miss no solution.
    pub proof: Attachment,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cube {
    pub literals: Vec<Lit>,
    /// Refutes the formula followed by a unit clause for each literal.
    pub proof: Attachment,
}

/// The clauses that follow the formula in the proof of a cube.
pub fn cube_units(literals: &[Lit]) -> Vec<Vec<Lit>> {
    literals.iter().map(|&literal| vec![literal]).collect()
}

/// The clauses that follow the formula in the proof that the cubes cover all cases.
pub fn cube_negations(cubes: &[Cube]) -> Vec<Vec<Lit>> {
    cubes.iter().map(|cube| cube.literals.iter().map(|literal| -literal).collect()).collect()
}
