//! Claims and their evidence, as plain data. See `docs/certificates.md`.
//!
//! Nothing here is believed until the checker has seen it.

pub mod every_board;
pub mod extremal;
pub mod fixed;
pub mod folder;
pub mod formulas;
pub mod game;
pub mod list;
pub mod shaped;
pub mod ssat;
mod stated;
pub mod steps;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};

pub use crate::lrat::{Attachment, Cube, Refutation, Source, cube_negations, cube_units};
pub use every_board::EveryBoard;
pub use stated::Stated;

use crate::encode::Query;
use crate::fact::Question;
use crate::matrix::{Family, Matrix};

/// The version of `certificate.json`.
pub const FORMAT: u32 = 1;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Certificate {
    pub format: u32,
    pub claim: Stated,
    /// The program and the solver, for people. It is never read, so nothing depends on it.
    #[serde(default)]
    pub made_by: IgnoredAny,
    pub evidence: Evidence,
}

/// What a search or a certificate puts before the checker, which works out what follows from it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub patterns: Family,
    pub question: Question,
    /// Those that the answer is to list: a counterexample, the best one found, a witness.
    pub matrices: Vec<Matrix>,
    pub evidence: Evidence,
}

impl Finding {
    pub fn new(patterns: &Family, question: Question, evidence: Evidence) -> Self {
        Self { patterns: patterns.clone(), question, matrices: Vec::new(), evidence }
    }

    pub fn with_matrices(self, matrices: impl IntoIterator<Item = Matrix>) -> Self {
        Self { matrices: matrices.into_iter().collect(), ..self }
    }
}

/// Why a claim holds. Matrices that the claim lists are evidence too, and are not repeated here.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// The claim's one matrix is checked as it stands.
    Matrix,
    Query(Box<QueryEvidence>),
    Fixed(Box<fixed::Evidence>),
    Extremal(Box<extremal::Evidence>),
    Game(Box<game::Evidence>),
    Ssat(Box<ssat::Evidence>),
    Shaped(Box<shaped::Evidence>),
    List(Box<list::Evidence>),
}

/// The outcome of one query: a refutation, or else the claim's matrix, or else nothing.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct QueryEvidence {
    pub query: Query,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub refutation: Option<Refutation>,
}

/// A query that has no solution.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RefutedQuery {
    pub query: Query,
    pub refutation: Refutation,
}
