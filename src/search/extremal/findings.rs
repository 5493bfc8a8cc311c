//! The matrices that have been found on one board, and the weights that are ruled out there.

use itertools::Itertools;

use super::local::Gallery;
use crate::certificate::extremal::{Exclusion, Step, Sweep, Weights};
use crate::check::extremal::Possible;
use crate::encode::Goal;
use crate::fact::Measure;
use crate::matrix::Matrix;

/// What is known on one board, the upper bounds aside.
#[derive(Default)]
pub(super) struct Findings {
    pub gallery: Gallery,
    /// Refuted `lighter` and `maximal` queries.
    pub excluded: Vec<Exclusion>,
    pub rank: Option<usize>,
    pub lines: Option<usize>,
    pub sweep: Option<Sweep>,
    /// An avoider on a smaller board that stands in for a heavy matrix on this one.
    pub padded: Option<Matrix>,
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

    /// The best lower bound on sat that rests on no refutation.
    pub fn least(&self) -> usize {
        self.rank.max(self.lines).max(self.sweep.map(|sweep| sweep.least)).unwrap_or(0)
    }

    pub fn note_sweep(&mut self, sweep: Sweep) {
        self.sweep = self.sweep.filter(|known| known.least >= sweep.least).or(Some(sweep));
    }

    /// Takes what a certificate says of this board, the bounds on ex aside.
    pub fn adopt(&mut self, weights: &Weights) {
        self.excluded.extend(weights.excluded.iter().cloned());
        (self.rank, self.lines) = (self.rank.max(weights.rank), self.lines.max(weights.lines));
        weights.sweep.into_iter().for_each(|sweep| self.note_sweep(sweep));
        let both = self.padded.take().into_iter().chain(weights.padded.clone());
        self.padded = both.max_by_key(Matrix::weight);
    }

    /// The matrices that an answer lists.
    pub fn shown(&self, measure: Measure) -> Vec<Matrix> {
        let found = self.gallery.values().cloned();
        match measure {
            Measure::Ex if self.heavier_padded().is_some() => Vec::new(),
            Measure::Ex => found.rev().take(1).collect(),
            Measure::Sat => found.take(1).collect(),
            Measure::Spectrum => found.collect(),
        }
    }

    fn heavier_padded(&self) -> Option<&Matrix> {
        self.padded.as_ref().filter(|matrix| Some(matrix.weight()) > self.heaviest())
    }

    pub fn possible(&self, most: usize) -> Possible {
        Possible::new(self.least(), most, self.excluded.iter().map(|e| e.query.goal))
    }

    /// The evidence for the weights that are ruled out, without what better bounds have overtaken.
    pub fn evidence(&self, measure: Measure, steps: Vec<Step>, most: usize) -> Weights {
        let floor = |exclusion: &Exclusion| match exclusion.query.goal {
            Goal::Lighter(weight) => weight,
            _ => 0,
        };
        let least = self.excluded.iter().map(floor).fold(self.least(), usize::max);
        let possible = self.possible(most);
        // Of the reasons for `least`, the one that is the easiest to check.
        let mut unproved = measure != Measure::Ex && least > 0;
        let mut serves = |bound: usize| bound == least && std::mem::take(&mut unproved);
        let (lines, rank) = (self.lines.filter(|&b| serves(b)), self.rank.filter(|&b| serves(b)));
        let needed = |exclusion: &&Exclusion| match (exclusion.query.goal, measure) {
            (Goal::Maximal(Some(w)), Measure::Ex) => (possible.most..=most).contains(&w),
            (Goal::Maximal(Some(w)), Measure::Sat) => (least..possible.least).contains(&w),
            (Goal::Maximal(Some(w)), Measure::Spectrum) => (least..=most).contains(&w),
            _ => serves(floor(exclusion)),
        };
        let excluded = self.excluded.iter().filter(needed).unique_by(|e| e.query.goal.describe());
        let excluded = excluded.cloned().collect();
        let sweep = self.sweep.filter(|sweep| serves(sweep.least));
        let padded = self.heavier_padded().filter(|_| measure == Measure::Ex).cloned();
        Weights { steps, rank, lines, sweep, padded, excluded }
    }
}
