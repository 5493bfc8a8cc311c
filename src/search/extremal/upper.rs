//! The search for ex. It proves only those bounds on smaller boards that the next step can use.

use std::time::Instant;

use itertools::Itertools;

use super::Study;
use super::local::{Effort, Walk};
use crate::encode::Goal;
use crate::encode::extremal::Bound;
use crate::error::Result;
use crate::matrix::Board;
use crate::solve::Context;
use crate::stop::Stop;

/// Up to this many cells, the solver needs no help from smaller boards.
const TINY_CELLS: usize = 25;
/// Elementary steps in a first run of local search.
const CLIMB_STEPS: usize = 50_000_000;

/// The axes on which a board can be shortened, with their sides.
fn long_axes(board: &Board) -> Vec<(usize, usize)> {
    board.sides().iter().copied().enumerate().filter(|&(_, side)| side > 1).collect()
}

impl Study {
    /// Settles ex on a board, which is `top` or a step towards it.
    pub(super) fn maximise(&mut self, context: &Context, board: &Board, top: &Board) -> Result<()> {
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
        match self.takes_turns() && board.cells() > TINY_CELLS {
            true if self.is_open(board, target)? => self.decide_by_any(context, board, target, top),
            true => Ok(()),
            false => self.decide_by_solver(context, board, target, top),
        }
    }

    /// The same by a refutation on this board, or by averaging from one that is a line shorter.
    pub(super) fn decide_by_solver(
        &mut self,
        context: &Context,
        board: &Board,
        target: usize,
        top: &Board,
    ) -> Result<()> {
        let began = Instant::now();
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
            let share = began.elapsed() / 40;
            self.climb(board, None, usize::MAX, &context.stop.within(share))?;
            self.climb(top, None, usize::MAX, &context.stop.within(share))?;
        }
        if self.is_open(board, target)? {
            let bounds = self.bounds_within(board)?;
            self.ask(context, board, Goal::Heavier(target), bounds, None)?;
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
    pub(super) fn bounds_within(&mut self, board: &Board) -> Result<Vec<Bound>> {
        let cuts =
            long_axes(board).into_iter().flat_map(|(axis, n)| (1..n).map(move |k| (axis, k)));
        let bounds = cuts.map(|(axis, lines)| self.ledger.bound(&board.resized(axis, lines)?));
        bounds.filter_ok(|bound| bound.upper < bound.size.cells()).collect()
    }

    pub(super) fn is_open(&mut self, board: &Board, target: usize) -> Result<bool> {
        Ok(self.on(board).heaviest() <= Some(target) && target < self.most(board)?)
    }

    /// The greatest weight that is known to occur, after a local search that stops at `enough`.
    pub(super) fn estimate(
        &mut self,
        context: &Context,
        board: &Board,
        enough: usize,
    ) -> Result<usize> {
        let frame = self.family.frame_weight(board);
        if !self.on(board).climbed && self.on(board).heaviest().max(frame) < Some(enough) {
            if self.on(board).gallery.is_empty() {
                self.any_matrix(context, board)?;
            }
            self.climb(board, Some(board.cells().pow(2)), enough, &context.stop)?;
            context.stop.poll()?;
            self.on(board).climbed = self.on(board).heaviest() < Some(enough);
            self.share_with_images(board);
        }
        Ok(self.on(board).heaviest().max(frame).unwrap_or(0))
    }

    /// Spares the boards that a symmetry turns this one into a local search of their own.
    fn share_with_images(&mut self, board: &Board) {
        let findings = self.on(board);
        let (climbed, best) = (findings.climbed, findings.gallery.values().next_back().cloned());
        let turns = self.symmetries.iter().filter(|symmetry| !symmetry.axes.is_sorted());
        let images = turns.filter_map(|symmetry| Some(symmetry.image(best.as_ref()?)));
        for image in images.collect_vec() {
            let findings = self.on(image.board());
            findings.climbed |= climbed;
            findings.gallery.entry(image.weight()).or_insert(image);
        }
    }

    /// Runs local search for some moves, or else for as long as the limits allow.
    pub(super) fn climb(
        &mut self,
        board: &Board,
        moves: Option<usize>,
        enough: usize,
        stop: &Stop,
    ) -> Result<()> {
        let enough = enough.min(self.most(board)?);
        if self.on(board).heaviest() >= Some(enough) || stop.poll().is_err() {
            return Ok(());
        }
        let Some(mut walk) = Walk::new(&self.family, board, stop) else { return Ok(()) };
        let mut random = self.random.fork();
        let moves = moves.map_or(usize::MAX, |moves| moves.min(CLIMB_STEPS / walk.flip_cost()));
        let gallery = &mut self.on(board).gallery;
        walk.sample(&mut random, gallery);
        walk.climb(&mut Effort { moves, stop, random: &mut random }, enough, gallery);
        Ok(())
    }
}
