//! Conclusions about whether sat is bounded.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::matrix::Matrix;

// These are compared with the claim's `assumptions`, so they may never be reworded.
const SEMISATURATION: &str = "Fulek and Keszegh, arXiv:2010.08256: sat is linear unless the \
    pattern meets the conditions for bounded semisaturation";
const DECOMPOSITION: &str =
    "Fulek and Keszegh, arXiv:2010.08256: sat is linear for a decomposable pattern";

/// No square board up to the side `excluded` has a witness.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Saturation {
    Open {
        excluded: usize,
    },
    /// sat is at most `upper` on every board in which the witness fits.
    Bounded {
        excluded: usize,
        upper: usize,
        matrices: [Matrix; 1],
        /// The rows and the columns of the witness that can be repeated.
        #[serde(skip)]
        lines: [Range<usize>; 2],
    },
    /// On square boards sat grows linearly, if the published theorem that is named holds.
    Linear {
        condition: Condition,
        assumptions: [&'static str; 1],
    },
}

impl Saturation {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Open { .. } => Verdict::Unknown,
            Self::Bounded { .. } => Verdict::Bounded,
            Self::Linear { .. } => Verdict::Linear,
        }
    }
}

/// A property of a pattern that rules out a witness on every board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// No 1 is alone in both its row and its column.
    NoIsolatedOne,
    /// No 1 of that row is alone in its column.
    FirstRow,
    LastRow,
    /// No 1 of that column is alone in its row.
    FirstColumn,
    LastColumn,
    /// The ones lie in two blocks in opposite corners, and each block has some.
    Decomposable,
}

impl Condition {
    /// The theorem by which sat is then linear.
    pub fn theorem(self) -> &'static str {
        if self == Self::Decomposable { DECOMPOSITION } else { SEMISATURATION }
    }

    /// As a clause about the pattern, for a rejection to deny.
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoIsolatedOne => "no 1 is alone in both its row and its column",
            Self::FirstRow => "no 1 of the first row is alone in its column",
            Self::LastRow => "no 1 of the last row is alone in its column",
            Self::FirstColumn => "no 1 of the first column is alone in its row",
            Self::LastColumn => "no 1 of the last column is alone in its row",
            Self::Decomposable => "the ones form two blocks in opposite corners",
        }
    }
}
