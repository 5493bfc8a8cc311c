//! Conclusions about the weights of maximal matrices on one board.

use itertools::Itertools;
use serde::Serialize;

use super::{Reader, Verdict};
use crate::error::Result;
use crate::matrix::{Ground, Matrix, Objective};
use crate::rules::{Interval, Proved};

/// ex, sat or ssat lies between these bounds.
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

impl<'a> Reader<'a, '_> {
    pub(super) fn extreme(&mut self, objective: Objective, on: &Ground) -> Extreme {
        let Interval { lower, upper, matrix } = self.known.interval(objective, on);
        let matrices = matrix.into_iter().cloned().collect();
        Extreme { lower: self.bound(lower), upper: self.bound(upper), matrices }
    }

    pub(super) fn spectrum(&mut self, on: &Ground) -> Result<Spectrum> {
        let possible = self.known.possible(on);
        if possible.only().is_none() {
            // The weights that are left open are listed one by one.
            on.board().require_listable()?;
        }
        let (mut weights, mut matrices) = (Vec::new(), Vec::new());
        for (weight, found) in self.listed(Objective::Sat, on) {
            weights.push(weight);
            matrices.extend(self.cite(Some(found)).cloned());
        }
        if weights.is_empty() {
            let unlisted = self.known.examples(Objective::Sat, on).map(|(w, _, step)| (w, step));
            let unlisted = unlisted.sorted_by_key(|found| found.0).dedup_by(|a, b| a.0 == b.0);
            weights = unlisted.filter_map(|found| self.cite(Some(found))).collect();
        }
        let undecided = possible.weights().filter(|w| weights.binary_search(w).is_err()).collect();
        let between = self.bound(possible.least)..=self.bound(possible.most);
        self.used
            .extend(possible.gaps.iter().filter(|gap| between.contains(gap.0)).map(|gap| gap.1));
        Ok(Spectrum { weights, undecided, matrices })
    }

    /// The first listed matrix of each weight, by rising weight.
    pub(super) fn listed(
        &self,
        objective: Objective,
        on: &Ground,
    ) -> Vec<(usize, (&'a Matrix, &'a Proved))> {
        let listed =
            self.known.examples(objective, on).filter_map(|(w, m, step)| Some((w, (m?, step))));
        listed.sorted_by_key(|found| found.0).dedup_by(|a, b| a.0 == b.0).collect()
    }
}
