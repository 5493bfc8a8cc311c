//! The matrices that attain ex, sat or ssat.

use serde::Serialize;

use super::Verdict;
use crate::matrix::Matrix;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Optimal {
    pub lower: usize,
    pub upper: usize,
    /// Matrices of the best weight found, no two of which are images of each other.
    pub matrices: Vec<Matrix>,
    /// If that weight is optimal and no class is missing, how many matrices the classes hold.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<u64>,
}

impl Optimal {
    pub fn verdict(&self) -> Verdict {
        if self.total.is_some() { Verdict::Exact } else { Verdict::Unknown }
    }
}
