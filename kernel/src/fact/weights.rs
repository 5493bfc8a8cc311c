//! Conclusions about the weights of maximal matrices on one board.

use serde::Serialize;

use super::Verdict;
use crate::matrix::Matrix;

/// ex or sat lies between these bounds.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Extreme {
    pub lower: usize,
    pub upper: usize,
    /// The best matrix found, unless it is too large to list.
    pub matrices: Vec<Matrix>,
}

/// Maximal matrices have these weights, perhaps the undecided ones too, and no other.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Spectrum {
    pub weights: Vec<usize>,
    pub undecided: Vec<usize>,
    /// One for each weight, unless they are too large to list.
    pub matrices: Vec<Matrix>,
}

impl Extreme {
    pub fn verdict(&self) -> Verdict {
        if self.lower == self.upper { Verdict::Exact } else { Verdict::Unknown }
    }
}

impl Spectrum {
    pub fn verdict(&self) -> Verdict {
        if self.undecided.is_empty() { Verdict::Exact } else { Verdict::Unknown }
    }
}
