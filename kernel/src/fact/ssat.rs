//! Conclusions about semisaturation on every board.

use serde::Serialize;

use super::Verdict;
use crate::matrix::Matrix;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Growth {
    /// ssat is at most `upper` on every board in which the witness fits: it stays semisaturating
    /// when these lines, one on each axis, are repeated.
    Bounded {
        upper: usize,
        matrices: [Matrix; 1],
        #[serde(skip)]
        lines: Vec<usize>,
    },
    /// A semisaturating matrix has a 1 in every line of some axis, but for so many at each end.
    Unbounded {
        #[serde(skip)]
        margins: Vec<usize>,
    },
}

impl Growth {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Bounded { .. } => Verdict::Bounded,
            // In the plane, the frame of any one pattern is semisaturating and has linear weight.
            Self::Unbounded { margins } if margins.len() == 2 => Verdict::Linear,
            Self::Unbounded { .. } => Verdict::Unbounded,
        }
    }
}
