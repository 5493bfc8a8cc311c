//! The matrices that attain ex, sat or ssat.

use serde::Serialize;

use super::weights::Extreme;
use super::{Reader, Verdict};
use crate::matrix::{Ground, Matrix, Objective};
use crate::rules::Lemma;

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

impl Reader<'_, '_> {
    pub(super) fn list(&mut self, objective: Objective, on: &Ground) -> Optimal {
        let Extreme { lower, upper, matrices } = self.extreme(objective, on);
        let best = if objective == Objective::Ex { lower } else { upper };
        let lists = self.known.about(on).filter_map(|step| match step.lemma() {
            Lemma::Classes { objective: theirs, matrices, total, .. }
                if *theirs == objective && matrices[0].weight() == best =>
            {
                Some(((matrices, *total), step))
            }
            _ => None,
        });
        let fullest = lists.max_by_key(|((matrices, total), _)| (total.is_some(), matrices.len()));
        let (matrices, total) = self.cite(fullest).unwrap_or((&matrices, None));
        Optimal { lower, upper, matrices: matrices.clone(), total }
    }
}
