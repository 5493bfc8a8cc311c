//! The matrices that have been found on one board, and the weights that are ruled out there.

use itertools::Itertools;

use super::local::Gallery;
use crate::certificate::extremal::{Exclusion, Step, Weights};
use crate::check::extremal::Possible;
use crate::encode::Goal;
use crate::fact::Measure;

/// What is known on one board, the upper bounds aside.
#[derive(Default)]
pub(super) struct Findings {
    pub gallery: Gallery,
    /// Refuted `lighter` and `maximal` queries.
    pub excluded: Vec<Exclusion>,
    pub rank: Option<usize>,
    /// Local search has had its full first turn.
    pub climbed: bool,
}

impl Findings {
    pub fn heaviest(&self) -> Option<usize> {
        self.gallery.keys().next_back().copied()
    }

    pub fn lightest(&self) -> Option<usize> {
        self.gallery.keys().next().copied()
    }

    pub fn possible(&self, most: usize) -> Possible {
        Possible::new(self.rank.unwrap_or(0), most, self.excluded.iter().map(|e| e.query.goal))
    }

    /// The evidence for the weights that are ruled out, without what better bounds have overtaken.
    pub fn evidence(&self, measure: Measure, steps: Vec<Step>, most: usize) -> Weights {
        let floor = |exclusion: &Exclusion| match exclusion.query.goal {
            Goal::Lighter(weight) => weight,
            _ => 0,
        };
        let least = self.excluded.iter().map(floor).chain(self.rank).max().unwrap_or(0);
        let possible = self.possible(most);
        let needed = |exclusion: &&Exclusion| match (exclusion.query.goal, measure) {
            (Goal::Maximal(Some(w)), Measure::Ex) => (possible.most..=most).contains(&w),
            (Goal::Maximal(Some(w)), Measure::Sat) => (least..possible.least).contains(&w),
            (Goal::Maximal(Some(w)), Measure::Spectrum) => (least..=most).contains(&w),
            _ => measure != Measure::Ex && floor(exclusion) == least && self.rank != Some(least),
        };
        let excluded = self.excluded.iter().filter(needed).unique_by(|e| e.query.goal.describe());
        let rank = self.rank.filter(|&rank| measure != Measure::Ex && rank == least && rank > 0);
        Weights { steps, rank, excluded: excluded.cloned().collect(), ..Weights::default() }
    }
}
