//! Claims and their evidence, as plain data. See `docs/certificates.md`.
//!
//! Nothing here is believed until the checker has seen it.

mod attachment;
mod claim;
pub(crate) mod extremal;
pub(crate) mod fixed;
pub(crate) mod folder;
pub(crate) mod game;
mod unambiguous;

use serde::{Deserialize, Serialize};

pub use claim::Verdict;

pub(crate) use attachment::{Attachment, AttachmentWriter};
pub(crate) use claim::{Claim, Command};

use crate::encode::{Encoding, Lit, Query};

/// The version of `certificate.json`.
pub(crate) const FORMAT: u32 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Certificate {
    pub format: u32,
    pub claim: Claim,
    pub evidence: Evidence,
}

/// Why a claim holds. Matrices that the claim lists are evidence too, and are not repeated here.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Evidence {
    /// The claim's one matrix is checked as it stands.
    Matrix,
    Query(Box<QueryEvidence>),
    Fixed(Box<fixed::Evidence>),
    Extremal(Box<extremal::Evidence>),
    Game(Box<game::Evidence>),
}

/// The outcome of one query: a refutation, or else the claim's matrix, or else nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct QueryEvidence {
    pub query: Query,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refutation: Option<Refutation>,
}

/// A query that has no solution.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RefutedQuery {
    pub query: Query,
    pub refutation: Refutation,
}

/// Proof that a formula, which the checker builds, is unsatisfiable.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Refutation {
    pub encoding: Encoding,
    /// Cases that are refuted apart, if any.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cubes: Vec<Cube>,
    /// Refutes the formula followed by the negation of each cube, so the cubes miss no solution.
    pub proof: Attachment,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Cube {
    pub literals: Vec<Lit>,
    /// Refutes the formula followed by a unit clause for each literal.
    pub proof: Attachment,
}

/// The clauses that follow the formula in the proof of a cube.
pub(crate) fn cube_units(literals: &[Lit]) -> Vec<Vec<Lit>> {
    literals.iter().map(|&literal| vec![literal]).collect()
}

/// The clauses that follow the formula in the proof that the cubes cover all cases.
pub(crate) fn cube_negations(cubes: &[Cube]) -> Vec<Vec<Lit>> {
    cubes.iter().map(|cube| cube.literals.iter().map(|literal| -literal).collect()).collect()
}
