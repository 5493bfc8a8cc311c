//! Conclusions about every length of a strip.

use serde::Serialize;

use super::Verdict;
use crate::matrix::Matrix;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Lengths {
    Unknown {},
    Exact {
        #[serde(flatten)]
        linear: Linear,
        /// Best matrices of some lengths.
        matrices: Vec<Matrix>,
    },
}

/// A value for each length of a strip, which is linear from some length on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Linear {
    /// What each further slice adds.
    pub slope: usize,
    /// The value is `slope * n + intercept` on every length `n` from `from` on.
    pub intercept: isize,
    /// The least length from which that holds.
    pub from: usize,
    /// The values on the lengths 1 to `from - 1`.
    pub values: Vec<usize>,
}

impl Lengths {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unknown {} => Verdict::Unknown,
            Self::Exact { .. } => Verdict::Exact,
        }
    }
}
