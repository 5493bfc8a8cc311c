//! A maximal matrix from one for a part of the pattern. See `encodings/cropping.md`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Ground, Matrix, Objective, Symmetry};
use crate::stop::Stop;

/// The matrix is maximal for a contiguous part of the family's one pattern. With a line of ones for
/// each line that the part lacks, it is maximal for the pattern, and fills the board `on`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cropped {
    pub on: Ground,
    /// The part's first cell, counting from 0, and its size.
    pub at: Vec<usize>,
    pub part: Board,
    pub matrix: Matrix,
}

impl Rule for Cropped {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (Self { on, at, part, matrix }, board) = (self, self.on.board());
        let Some(pattern) = check.family.single() else {
            fail!(Rejected, "only a single pattern can be cropped");
        };
        require_maximal(&pattern.part(at, part)?, matrix, &check.stop)?;
        let padded = padded(pattern.board(), at, part, matrix)?;
        let fills = padded.board() == board && on.available() == board.cells();
        require!(fills, Rejected, "the padded matrix needs a full {} board", padded.board());
        let (on, weight) = (on.clone(), padded.weight());
        Ok(Lemma::Example { on, kind: Objective::Sat, weight, matrix: Some(padded) })
    }
}

/// Confirms that the matrix is maximal for one pattern. A scan is quick along its last axis, so
/// that is made the one with the most room.
pub fn require_maximal(pattern: &Matrix, matrix: &Matrix, stop: &Stop) -> Result<()> {
    Family::new(vec![pattern.clone()])?.require_dimension_of(matrix.board())?;
    let (outer, inner) = (matrix.board().sides(), pattern.board().sides());
    let axes = (0..outer.len()).sorted_by_key(|&a| outer[a].saturating_sub(inner[a])).collect();
    let order = Symmetry { axes, ..Symmetry::identity(outer.len()) };
    let (family, matrix) = (Family::new(vec![order.image(pattern)])?, order.image(matrix));
    Ground::from(matrix.board()).require_kind(&family, Objective::Sat, &matrix, stop).map(drop)
}

/// The matrix within lines of ones, as the part lies within the whole. It must lie there.
pub fn padded(whole: &Board, at: &[usize], part: &Board, matrix: &Matrix) -> Result<Matrix> {
    let small = matrix.board();
    let side = |a: usize| small.sides()[a] + whole.sides()[a] - part.sides()[a];
    let board = Board::new(&(0..at.len()).map(side).collect_vec())?;
    let mut padded = Matrix::from_fn(&board, |_| true)?;
    for zero in (0..small.cells()).filter(|&cell| !matrix.get(cell)) {
        padded.set(board.cell(at) + board.cell(&small.point(zero)), false);
    }
    Ok(padded)
}
