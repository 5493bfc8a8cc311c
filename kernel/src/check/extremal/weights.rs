//! Claims about the weights of maximal matrices on one board: `ex`, `sat` and `spectrum`.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{exclusion, formulas, lines, padded, rank, scanned, steps, sweep};
use crate::certificate::extremal::{Evidence, Weights};
use crate::check::every_board::Known;
use crate::check::{Session, matrix};
use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::fact::weights::{Extreme, Spectrum};
use crate::fact::{Conclusion, Measure, Question};
use crate::matrix::{Board, Family, Matrix};

/// The weights that are not ruled out: `least` to `most`, but for the gaps.
pub struct Possible {
    pub least: usize,
    pub most: usize,
    gaps: BTreeSet<usize>,
}

impl Possible {
    /// What is left of `least..=most` when no matrix meets any of these goals.
    pub fn new(mut least: usize, mut most: usize, refuted: impl Iterator<Item = Goal>) -> Self {
        let mut gaps = BTreeSet::new();
        for goal in refuted {
            match goal {
                Goal::Lighter(weight) => least = least.max(weight),
                Goal::Maximal(weight) => gaps.extend(weight),
                Goal::Heavier(_) | Goal::Witness | Goal::Semisaturating(_) => {}
            }
        }
        while least < most && gaps.contains(&least) {
            least += 1;
        }
        while least < most && gaps.contains(&most) {
            most -= 1;
        }
        Self { least, most, gaps }
    }

    /// Those of these weights that lie in the range.
    pub fn within(self, (least, most): (usize, usize)) -> Self {
        let gaps = self.gaps.into_iter().map(|weight| Goal::Maximal(Some(weight)));
        Self::new(least.max(self.least), most.min(self.most), gaps)
    }

    pub fn weights(&self) -> impl Iterator<Item = usize> + '_ {
        (self.least..=self.most).filter(|weight| !self.gaps.contains(weight))
    }
}

pub(in crate::check) fn check(
    session: &mut Session,
    known: &Known,
    measure: Measure,
    board: &Board,
    matrices: &[Matrix],
    evidence: &Evidence,
) -> Result<Conclusion> {
    let family = known.family;
    // Some maximal matrix has the weight `attained`, which stands in for one too large to list.
    let (possible, attained) = match evidence {
        Evidence::Law(_) => {
            let weight = known.count()?.on(board)?;
            (Possible::new(weight, weight, std::iter::empty()), Some(weight))
        }
        Evidence::Weights(evidence) => {
            (possible(session, family, measure, board, evidence)?, family.frame_weight(board))
        }
        Evidence::Formulas { board: evidence, .. } => {
            let evidence = evidence.clone().unwrap_or_default();
            let own = possible(session, family, measure, board, &evidence)?;
            (own.within(formulas::range(known, board)), formulas::attained(known, board)?)
        }
        &Evidence::Strip { axis } => {
            // This is only the best weight, but that is all that the measure asks for.
            let best = scanned::on_board(session, family, board, axis, scanned::optimum(measure)?)?;
            (Possible::new(best, best, std::iter::empty()), Some(best))
        }
        Evidence::Witness { .. } | Evidence::Linear(_) | Evidence::Nothing => {
            let command = Question::Weights(measure, board.clone()).command();
            fail!(Rejected, "this evidence is not of the kind that answers `{command}`")
        }
    };
    let stop = session.stop();
    let weight = |matrix: &Matrix| match measure {
        Measure::Ex => matrix::avoider(family, board, matrix, stop).map(|_| matrix.weight()),
        Measure::Sat | Measure::Spectrum => matrix::maximal(family, board, matrix, stop),
    };
    let mut weights: Vec<usize> =
        matrices.iter().map(|m| stop.poll().and_then(|()| weight(m))).try_collect()?;
    if weights.is_empty() {
        weights.extend(attained);
    }
    let (found, matrices) = (weights.first().copied(), matrices.to_vec());
    let mut from_smaller = None;
    if let Evidence::Weights(own) | Evidence::Formulas { board: Some(own), .. } = evidence
        && let Some(small) = &own.padded
    {
        require!(measure == Measure::Ex, Rejected, "a padded matrix says something of ex only");
        from_smaller = Some(padded::check(family, board, small, stop)?);
    }
    let (lower, upper) = match measure {
        Measure::Ex => (found.max(from_smaller).unwrap_or(0), possible.most),
        Measure::Sat => (possible.least, found.unwrap_or(board.cells())),
        Measure::Spectrum => {
            return spectrum(&possible, weights, matrices).map(Conclusion::Spectrum);
        }
    };
    require!(weights.len() <= 1, Rejected, "the claim may list only one matrix");
    Ok(Conclusion::Extreme(Extreme { lower, upper, matrices }))
}

/// The weights that the evidence does not rule out.
fn possible(
    session: &mut Session,
    family: &Family,
    measure: Measure,
    board: &Board,
    evidence: &Weights,
) -> Result<Possible> {
    if measure == Measure::Spectrum {
        // The weights that are left open are listed one by one.
        board.require_listable()?;
    }
    require!(
        measure != Measure::Sat || evidence.steps.is_empty(),
        Rejected,
        "bounds from smaller boards hold for ex only, not for sat"
    );
    let most = steps::check(session, family, board, &evidence.steps)?;
    if let Some(least) = evidence.rank {
        rank::check(session, family, board, least)?;
    }
    if let Some(least) = evidence.lines {
        let shown = lines::bound(family, board, session.stop())?;
        require!(least <= shown, Rejected, "the lines show only sat >= {shown}, not {least}");
    }
    if let Some(evidence) = evidence.sweep {
        sweep::check(session, family, board, evidence)?;
    }
    for excluded in &evidence.excluded {
        let goal = excluded.query.goal;
        if !matches!(goal, Goal::Lighter(_) | Goal::Maximal(Some(_))) {
            fail!(Rejected, "`excluded` may not hold a query about any {}", goal.describe());
        }
        exclusion::check(session, family, board, excluded)?;
    }
    let refuted = evidence.excluded.iter().map(|excluded| excluded.query.goal);
    let least = evidence.rank.max(evidence.lines).max(evidence.sweep.map(|sweep| sweep.least));
    Ok(Possible::new(least.unwrap_or(0), most, refuted))
}

pub(in crate::check) fn spectrum(
    possible: &Possible,
    weights: Vec<usize>,
    matrices: Vec<Matrix>,
) -> Result<Spectrum> {
    let ascending = weights.is_sorted_by(|a, b| a < b);
    require!(ascending, Rejected, "the matrices must be listed by strictly rising weight");
    let undecided = possible.weights().filter(|w| weights.binary_search(w).is_err()).collect();
    Ok(Spectrum { weights, undecided, matrices })
}
