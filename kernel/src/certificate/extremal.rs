//! Evidence for `ex`, `sat`, `spectrum` and `bounded`. See `docs/extremal.md`.

use serde::{Deserialize, Serialize};

use super::fixed::Theorem;
use super::{EveryBoard, Refutation, RefutedQuery};
use crate::encode::Query;
use crate::encode::extremal::{Bound, Shortcuts};
use crate::fact::bounded::Condition;
use crate::matrix::{Board, Matrix, Symmetry};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Evidence {
    /// Every maximal matrix has the weight that this theorem gives.
    Law(Box<Theorem>),
    Weights(Weights),
    /// Theorems that bound the weights on every board, and what else is known on the claim's.
    Formulas {
        theorems: Vec<EveryBoard>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        board: Option<Weights>,
    },
    /// The checker works out every length of the strip along this axis.
    Strip {
        axis: usize,
    },
    /// The work on a strip was cut short.
    Nothing,
    /// The claim's matrix, if it has one, is a witness.
    Witness {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        excluded: Option<NoWitness>,
    },
    /// The pattern meets a condition under which sat is linear.
    Linear(Condition),
}

impl Evidence {
    /// `matrices` are the claim's.
    pub fn every_board(&self, matrices: &[Matrix]) -> Vec<EveryBoard> {
        match self {
            Self::Law(theorem) => vec![EveryBoard::fixed_count(theorem)],
            Self::Weights(_) | Self::Strip { .. } | Self::Nothing => Vec::new(),
            Self::Formulas { theorems, .. } => theorems.clone(),
            Self::Witness { .. } => matrices.iter().cloned().map(EveryBoard::Witness).collect(),
            &Self::Linear(condition) => vec![EveryBoard::Linear(condition)],
        }
    }
}

/// Which weights no maximal matrix on the board has. The claim's matrices show those that occur.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Weights {
    /// Upper bounds on ex, each of which rests on earlier ones only.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub steps: Vec<Step>,
    /// A lower bound on sat that follows from the rank of the copies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    /// A lower bound on sat that follows from the ones that each line needs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lines: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sweep: Option<Sweep>,
    /// An avoider on a smaller board, which empty lines turn into one on the claim's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub padded: Option<Matrix>,
    /// `lighter` and `maximal` queries on the claim's board.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub excluded: Vec<Exclusion>,
}

/// A sweep along this axis meets no maximal matrix with fewer than `least` ones.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Sweep {
    pub axis: usize,
    pub reversed: bool,
    pub least: usize,
}

/// No avoider on the board `size` has more than `upper` ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    pub size: Board,
    pub upper: usize,
    pub by: Rule,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Rule {
    /// From a board that is one line shorter, as the lightest line holds no more than its share.
    Average(Bound),
    /// From two boards into which this one can be cut.
    Split(Bound, Bound),
    /// From the board whose image this one is.
    Symmetry { from: Bound, symmetry: Symmetry },
    /// By counting sets of ones within a line, as Kővári, Sós and Turán do.
    Counting,
    /// From a `heavier` query.
    Refuted(Box<Exclusion>),
    /// The checker grows the heavier avoiders, lengthening the axes in this order, and finds none.
    Growing { order: Vec<usize> },
    /// The checker works out the strip along this axis.
    Strip { axis: usize },
}

impl Rule {
    /// The bounds that must have been proved before.
    pub fn premises(&self) -> Vec<&Bound> {
        match self {
            Self::Average(from) | Self::Symmetry { from, .. } => vec![from],
            Self::Split(first, second) => vec![first, second],
            Self::Counting | Self::Growing { .. } | Self::Strip { .. } => Vec::new(),
            Self::Refuted(exclusion) => {
                exclusion.shortcuts.iter().flat_map(|s| &s.bounds).collect()
            }
        }
    }
}

/// A query that has no solution. Without shortcuts, its formula is the one that `export` writes.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Exclusion {
    pub query: Query,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shortcuts: Option<Shortcuts>,
    pub refutation: Refutation,
}

/// The square board with this side has no witness, and so no board that fits in it has one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoWitness {
    pub side: usize,
    /// The query is about this image of the patterns.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub image: Option<Symmetry>,
    pub by: RefutedQuery,
}
