//! The search for ex. It proves only those bounds on smaller boards that the next step can use.

use itertools::Itertools;

use super::Weigher;
use super::growing::Growing;
use crate::encode::Goal;
use crate::encode::extremal::Bound;
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Ground, Objective};
use crate::search::portfolio::{MILLISECOND, SECOND};
use crate::solve::Context;
use crate::stop::Work;

/// Up to this many cells, the solver needs no help from smaller boards.
const TINY_CELLS: usize = 25;
/// What the solver gets alone. A SAT proof that comes with so little is the answer.
const MOMENT: Work = 150 * MILLISECOND;
/// The first effort in planning to grow: on a smaller board, and on that of the question.
const PLANNING: [Work; 2] = [SECOND / 16, SECOND / 4];
/// In a shorter turn, planning to grow the smaller boards would take most of the solver's work.
const LONG_TURN: Work = 4 * SECOND;

/// The axes on which a board can be shortened, with their sides.
fn long_axes(board: &Board) -> Vec<(usize, usize)> {
    board.sides().iter().copied().enumerate().filter(|&(_, side)| side > 1).collect()
}

impl Weigher {
    pub(super) fn settle_ex(&mut self, context: &Context, board: &Board) -> Result<()> {
        if self.may_grow() {
            let moment = context.with_budget(MOMENT);
            self.without_scans(|weigher| weigher.maximise(&moment, board, board)).if_feasible()?;
        }
        self.maximise(context, board, board)
    }

    fn without_scans<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let may_scan = std::mem::replace(&mut self.may_scan, false);
        let outcome = work(self);
        self.may_scan = may_scan;
        outcome
    }

    /// Growing cannot sort lines, and so never catches up with a solver that sorts them on every axis.
    fn may_grow(&self) -> bool {
        self.may_scan
            && !(0..self.family.dimension()).all(|axis| self.family.ignores_order_along(axis))
    }

    /// Settles ex on a board, which is `top` or a step towards it.
    fn maximise(&mut self, context: &Context, board: &Board, top: &Board) -> Result<()> {
        loop {
            let found = self.estimate(context, board, usize::MAX)?;
            if self.most(board)? <= found {
                return Ok(());
            }
            self.decide(context, board, found, top)?;
        }
    }

    /// Proves that ex is at most `target`, or finds a heavier matrix.
    fn decide(
        &mut self,
        context: &Context,
        board: &Board,
        target: usize,
        top: &Board,
    ) -> Result<()> {
        if !self.may_grow() || board.cells() <= TINY_CELLS {
            return self.decide_by_solver(context, board, target, top);
        }
        let growing = Growing { board, target, is_asked: board == top, plan: None };
        self.beside_solver(
            context,
            (growing, PLANNING[usize::from(board == top)]),
            |weigher, turn| {
                let solve = |weigher: &mut Self| weigher.decide_by_solver(turn, board, target, top);
                if turn.stop.work_left() < LONG_TURN {
                    weigher.without_scans(solve)
                } else {
                    solve(weigher)
                }
            },
            |weigher| Ok(!weigher.is_open(board, target)?),
        )
    }

    /// The same by a refutation on this board, or by averaging from one that is a line shorter.
    fn decide_by_solver(
        &mut self,
        context: &Context,
        board: &Board,
        target: usize,
        top: &Board,
    ) -> Result<()> {
        let context = &context.with_budget(Work::MAX);
        if board.cells() > TINY_CELLS {
            for (axis, side) in long_axes(board) {
                // The largest bound with one line less from which averaging gives the target.
                let enough = ((target + 1) * (side - 1) - 1) / side;
                let shorter = board.resized(axis, side - 1)?;
                if self.is_open(board, target)?
                    && self.estimate(context, &shorter, enough + 1)? <= enough
                {
                    self.decide(context, &shorter, enough, top)?;
                }
            }
            for (axis, _) in long_axes(board) {
                self.support(context, board, axis, target, top)?;
            }
        }
        if self.is_open(board, target)? {
            // The longer the proofs take, the more it is worth to be sure of the matrices.
            let share = context.stop.work_spent() / 40;
            for board in [board, top] {
                self.wander(&context.with_budget(share), Objective::Ex, &board.into(), usize::MAX)?;
            }
        }
        if self.is_open(board, target)? {
            self.ask(context, &board.into(), Goal::Heavier(target), None)?;
        }
        Ok(())
    }

    /// Settles the boards with fewer lines on this axis, the largest first. One is passed over if
    /// the larger ones already say as much about a matrix that beats the target.
    fn support(
        &mut self,
        context: &Context,
        board: &Board,
        axis: usize,
        target: usize,
        top: &Board,
    ) -> Result<()> {
        let side = board.sides()[axis];
        // The most ones in any k lines of an avoider with exactly `target + 1` ones.
        let mut most = vec![target + 1; side + 1];
        for lines in (1..side).rev() {
            if !self.is_open(board, target)? {
                break;
            }
            let without =
                |cut: usize| (most[lines + cut] + most[side - cut]).saturating_sub(target + 1);
            let implied = (1..side - lines).map(without).fold(target + 1, usize::min);
            let part = board.resized(axis, lines)?;
            if self.estimate(context, &part, implied)? < implied {
                self.maximise(context, &part, top)?;
            }
            most[lines] = implied.min(self.most(&part)?);
        }
        Ok(())
    }

    /// What is proved about the boards that the counters' partial sums cover.
    pub(super) fn bounds_within(&mut self, context: &Context, board: &Board) -> Result<Vec<Bound>> {
        let cuts =
            long_axes(board).into_iter().flat_map(|(axis, n)| (1..n).map(move |k| (axis, k)));
        let bounds = cuts.map(|(axis, lines)| {
            self.ledger.prove(context, &mut self.known, &board.resized(axis, lines)?)
        });
        bounds.filter_ok(|bound| bound.upper < bound.size.cells()).collect()
    }

    pub(super) fn is_open(&mut self, board: &Board, target: usize) -> Result<bool> {
        Ok(self.found(Objective::Ex, &board.into()) <= target && target < self.most(board)?)
    }

    /// The greatest weight that is known to occur, after a local search that stops at `enough`.
    pub(super) fn estimate(
        &mut self,
        context: &Context,
        board: &Board,
        enough: usize,
    ) -> Result<usize> {
        let on = &Ground::from(board);
        if !self.on(on).climbed && self.found(Objective::Ex, on) < enough {
            if self.on(on).maximal.is_empty() {
                self.any_matrix(context, board)?;
            }
            let most = self.most(board)?;
            self.wander_to(context, Objective::Ex, on, 1, enough.min(most))?;
            context.stop.poll()?;
            self.on(on).climbed = self.found(Objective::Ex, on) < enough;
            self.share_with_images(on);
        }
        Ok(self.found(Objective::Ex, on))
    }

    /// Spares the boards that a symmetry turns this one into a local search of their own.
    fn share_with_images(&mut self, on: &Ground) {
        let (climbed, best) = (self.on(on).climbed, self.best(Objective::Ex, on));
        let turns = self.symmetries.iter().filter(|symmetry| !symmetry.axes.is_sorted());
        let images = turns.filter_map(|symmetry| Some(symmetry.image(best?)));
        for image in images.collect_vec() {
            let findings = self.on(&image.board().into());
            findings.climbed |= climbed;
            findings.maximal.entry(image.weight()).or_insert(image);
        }
    }
}
