//! All the evidence that speaks of every board, whichever question it was gathered for.

use serde::{Deserialize, Serialize};

use super::fixed::Theorem;
use super::formulas::{Inequality, Stretchable};
use super::game::Pairing;
use super::{Evidence, Finding};
use crate::fact::bounded::Condition;
use crate::matrix::Matrix;

/// The proof of one theorem about boards of every size.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum EveryBoard {
    /// All maximal matrices on a board have the weight that a counting law gives.
    FixedCount(Box<Theorem>),
    /// This maximal matrix has lines that can be repeated, so sat is bounded.
    Witness(Matrix),
    /// The pattern meets a condition under which sat is linear.
    Linear(Condition),
    /// No maximal matrix is heavier, or none is lighter, than the sum of a law.
    Inequality(Box<Inequality>),
    /// Every large board has a maximal matrix that is this one, stretched.
    Stretchable(Stretchable),
    /// This semisaturating matrix has an empty line on each axis, so ssat is bounded.
    SsatWitness(Matrix),
    /// The fullest matrix with such lines is not semisaturating, so ssat is not bounded.
    NoSsatWitness,
    /// A pairing wins the game of two on every board of its kind.
    Pairing(Box<Pairing>),
}

impl EveryBoard {
    pub(super) fn fixed_count(theorem: &Theorem) -> Self {
        Self::FixedCount(Box::new(theorem.clone()))
    }
}

impl Finding {
    /// The theorems about every board on which this finding rests.
    pub fn every_board(&self) -> Vec<EveryBoard> {
        self.evidence.every_board(&self.matrices)
    }
}

impl Evidence {
    /// `matrices` are the claim's.
    fn every_board(&self, matrices: &[Matrix]) -> Vec<EveryBoard> {
        match self {
            Self::Matrix | Self::Query(_) | Self::Shaped(_) => Vec::new(),
            Self::Fixed(evidence) => evidence.every_board(),
            Self::Extremal(evidence) => evidence.every_board(matrices),
            Self::Game(evidence) => evidence.every_board(),
            Self::Ssat(evidence) => evidence.theorems.clone(),
            Self::List(evidence) => evidence.value.every_board(&[]),
        }
    }
}
