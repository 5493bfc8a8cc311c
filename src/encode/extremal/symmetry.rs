//! Reflections and transpositions that map a family to itself.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix};

/// Axis `a` of the image is axis `axes[a]` of the original, reversed if `flipped[a]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Symmetry {
    pub axes: Vec<usize>,
    pub flipped: Vec<bool>,
}

impl Symmetry {
    /// Whether the image of each pattern is in the family. Then a matrix is an avoider, or a
    /// maximal one, iff its image is.
    pub fn preserves(&self, family: &Family) -> bool {
        let (patterns, dimension) = (family.patterns(), family.dimension());
        self.axes.iter().copied().sorted().eq(0..dimension)
            && self.flipped.len() == dimension
            && patterns.iter().all(|pattern| patterns.contains(&self.image(pattern)))
    }

    /// Must succeed before the other methods are used on data from a certificate.
    pub fn validate(&self, family: &Family) -> Result<()> {
        require!(
            self.preserves(family),
            Input,
            "axes {:?}, flipped {:?}, is no symmetry of the patterns",
            self.axes,
            self.flipped
        );
        Ok(())
    }

    pub fn image(&self, matrix: &Matrix) -> Matrix {
        matrix.reoriented(&self.axes, &self.flipped)
    }

    /// The shape of the image of a matrix on this board.
    pub fn board(&self, board: &Board) -> Result<Board> {
        Board::new(&self.axes.iter().map(|&axis| board.sides()[axis]).collect_vec())
    }

    /// On a board that keeps its shape, the cell whose entry the image has at `cell`.
    pub fn source(&self, board: &Board, cell: usize) -> usize {
        let along = |(a, &axis): (usize, &usize)| {
            let x = board.coordinate(cell, a);
            (if self.flipped[a] { board.sides()[a] - 1 - x } else { x }) * board.stride(axis)
        };
        self.axes.iter().enumerate().map(along).sum()
    }
}
