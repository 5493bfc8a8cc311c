//! Builds every avoider of at least some weight, by inserting lightest slices one after another.
//! See `encodings/growing.md`.

mod outlook;
pub mod plain;
pub mod tuned;

use std::ops::ControlFlow;

use crate::error::{ErrorKind, Result, require};
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

/// The avoiders on a board that have at least `least` ones, and a way to grow them.
#[derive(Clone, Copy)]
pub struct Growth<'a> {
    pub family: &'a Family,
    pub board: &'a Board,
    pub least: usize,
    /// The axis of each slice that is inserted, on the way from one cell to the board.
    pub order: &'a [usize],
}

/// One of `of` parts into which the work falls, counting from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Part {
    pub index: usize,
    pub of: usize,
}

impl Part {
    pub const WHOLE: Self = Self { index: 0, of: 1 };
}

/// One insertion. It leads to an avoider on `board` with at least `least` ones.
struct Stage {
    axis: usize,
    board: Board,
    least: usize,
}

impl Growth<'_> {
    /// Visits each avoider of this part once, in no fixed order, until `visit` breaks off.
    pub fn each(
        &self,
        part: Part,
        threads: usize,
        stop: &Stop,
        visit: impl Fn(Matrix) -> ControlFlow<()> + Sync,
    ) -> Result<ControlFlow<()>> {
        match tuned::Tree::new(self, stop) {
            Ok(tree) => tree.each(part, threads, stop, visit),
            Err(error) if error.kind() != ErrorKind::Limit => Err(error),
            Err(_) if part.index == 0 => plain::each(self, stop, visit),
            Err(_) => Ok(ControlFlow::Continue(())),
        }
    }

    /// An avoider of this part, if it has any.
    pub fn any(&self, part: Part, threads: usize, stop: &Stop) -> Result<Option<Matrix>> {
        let found = std::sync::OnceLock::new();
        let note = |matrix| {
            found.get_or_init(|| matrix);
            ControlFlow::Break(())
        };
        self.each(part, threads, stop, note).map(|_| found.into_inner())
    }

    /// The insertions. The first makes the one cell out of nothing.
    fn stages(&self) -> Result<Vec<Stage>> {
        let Self { family, board, order, mut least } = *self;
        family.require_dimension_of(board)?;
        board.require_listable()?;
        let mut sides = board.sides().to_vec();
        let times = |axis: usize| order.iter().filter(|&&other| other == axis).count();
        require!(
            order.iter().all(|&axis| axis < sides.len())
                && sides.iter().enumerate().all(|(axis, &side)| times(axis) + 1 == side),
            Rejected,
            "the order of the axes does not lead from one cell to {board}"
        );
        let mut stages = Vec::new();
        for &axis in order.iter().rev().chain(&[0]) {
            stages.push(Stage { axis, board: Board::new(&sides)?, least });
            least -= least / sides[axis];
            sides[axis] -= 1;
        }
        stages.reverse();
        Ok(stages)
    }
}
