//! Conclusions about ex or sat on every board.

use serde::Serialize;

use super::Verdict;
use crate::encode::law::Weight;

/// ex or sat lies between these formulas, on every board whose sides are at least `least`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Formulas {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<Weight>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub upper_bound: Option<Weight>,
    pub least: Vec<usize>,
}

impl Formulas {
    pub fn verdict(&self) -> Verdict {
        match self.lower_bound.is_some() && self.lower_bound == self.upper_bound {
            true => Verdict::Exact,
            false => Verdict::Unknown,
        }
    }
}
