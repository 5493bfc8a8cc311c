//! The upper bounds on ex that follow from the lemmas by arithmetic.
//!
//! There is one for each board within a board, so only those that are used are made into steps.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::encode::Goal;
use crate::encode::extremal::Bound;
use crate::error::Result;
use crate::matrix::{Board, Symmetry};
use crate::rules::ceiling::{Ceiling, Reason};
use crate::rules::{Known, Lemma, Proved, Step};
use crate::solve::Context;

/// Longer pieces are sums of shorter ones, unless they were solved, and few of those can be.
const LONGEST_CUT: usize = 16;

#[derive(Clone)]
pub(super) struct Ledger {
    /// One symmetry for each way in which the family lets the axes be exchanged.
    turns: Vec<Symmetry>,
    /// Each board's best bound, with its reason unless it is a lemma already.
    best: FxHashMap<Board, (usize, Option<Reason>)>,
    /// How many steps those bounds take into account.
    seen: usize,
}

pub(super) fn is_arithmetic(step: &Step) -> bool {
    let Step::Ceiling(Ceiling { by, .. }) = step else { return false };
    !matches!(by, Reason::Growing { .. } | Reason::Strip { .. })
}

fn may_bound_ex(proved: &Proved) -> bool {
    !matches!(
        proved.lemma(),
        Lemma::Example { .. }
            | Lemma::Excluded { goal: Goal::Lighter(_) | Goal::Semisaturating(_), .. }
    )
}

impl Ledger {
    pub fn new(symmetries: &[Symmetry]) -> Self {
        let turns = symmetries.iter().filter(|s| !s.axes.is_sorted()).unique_by(|s| &s.axes);
        Self { turns: turns.cloned().collect(), best: FxHashMap::default(), seen: 0 }
    }

    /// The best bound that needs no further search.
    pub fn bound(&mut self, known: &Known, board: &Board) -> Result<usize> {
        let seen = std::mem::replace(&mut self.seen, known.steps().len());
        if known.steps()[seen..].iter().any(may_bound_ex) {
            self.best.clear();
        }
        if !self.best.contains_key(board) {
            for sides in board.sides().iter().map(|&side| 1..=side).multi_cartesian_product() {
                let part = Board::new(&sides)?;
                if !self.best.contains_key(&part) {
                    let derived = self.derive(known, &part)?;
                    self.best.insert(part, derived);
                }
            }
        }
        Ok(self.best[board].0)
    }

    /// Makes that bound a lemma.
    pub fn prove(&mut self, context: &Context, known: &mut Known, board: &Board) -> Result<Bound> {
        let upper = self.bound(known, board)?;
        let (mut waiting, mut steps) = (vec![board.clone()], Vec::new());
        while let Some(size) = waiting.pop() {
            let Some((upper, reason)) = self.best.get_mut(&size) else { continue };
            let Some(by) = reason.take() else { continue };
            if !matches!(by, Reason::Symmetry { .. }) {
                waiting.extend(by.premises().into_iter().map(|premise| premise.size.clone()));
            }
            steps.push(Ceiling { size, upper: *upper, by });
        }
        steps.sort_by_key(|step| step.size.cells());
        steps.into_iter().try_for_each(|step| context.prove(known, step).map(drop))?;
        self.seen = known.steps().len();
        Ok(Bound { size: board.clone(), upper })
    }

    /// Tries every rule of arithmetic on a board whose parts are done.
    fn derive(&self, known: &Known, board: &Board) -> Result<(usize, Option<Reason>)> {
        let (family, lemma) =
            (known.family(), |size: &Board| known.possible(&size.into()).most.weight);
        let mut best = (lemma(board), None);
        if !family.patterns().iter().any(|pattern| pattern.board().fits_in(board)) {
            return Ok(best);
        }
        let mut reasons = Vec::new();
        for symmetry in &self.turns {
            let mut sides = board.sides().to_vec();
            symmetry.axes.iter().zip(board.sides()).for_each(|(&axis, &side)| sides[axis] = side);
            let size = Board::new(&sides)?;
            let from = Bound { upper: lemma(&size), size };
            reasons.push(Reason::Symmetry { from, symmetry: symmetry.clone() });
        }
        reasons.extend((board.dimension() == 2).then_some(Reason::Counting));
        for (axis, &side) in board.sides().iter().enumerate().filter(|(_, side)| **side > 1) {
            let part = |side: usize| {
                board.resized(axis, side).map(|size| Bound { upper: self.best[&size].0, size })
            };
            reasons.push(Reason::Average(part(side - 1)?));
            for cut in 1..=LONGEST_CUT.min(side / 2) {
                reasons.push(Reason::Split(part(cut)?, part(side - cut)?));
            }
        }
        for reason in reasons {
            let upper = reason.arithmetic(family, board)?;
            if upper < best.0 {
                best = (upper, Some(reason));
            }
        }
        Ok(best)
    }
}
