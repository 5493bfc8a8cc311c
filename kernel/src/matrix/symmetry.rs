//! Reflections and permutations of the axes.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Board, Family, Matrix};
use crate::error::{Result, require};

/// Axis `a` of the image is axis `axes[a]` of the original, reversed if `flipped[a]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Symmetry {
    pub axes: Vec<usize>,
    pub flipped: Vec<bool>,
}

impl Symmetry {
    pub fn identity(dimension: usize) -> Self {
        Self { axes: (0..dimension).collect(), flipped: vec![false; dimension] }
    }

    /// The reflection that reads these axes backwards.
    pub fn reversing(dimension: usize, axes: &[usize]) -> Self {
        let flipped = (0..dimension).map(|axis| axes.contains(&axis)).collect();
        Self { flipped, ..Self::identity(dimension) }
    }

    /// Each of these orders of the axes with each choice of reflections.
    pub fn with_orders(orders: impl Iterator<Item = Vec<usize>>) -> impl Iterator<Item = Self> {
        orders.flat_map(|axes| {
            let flips = axes.iter().map(|_| [false, true]).multi_cartesian_product();
            flips.map(move |flipped| Self { axes: axes.clone(), flipped })
        })
    }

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
        let shape = self.board(matrix.board()).expect("the same sides in another order");
        let entry = |cell| matrix.get(self.source(matrix.board(), &shape, cell));
        Matrix::from_fn(&shape, entry).expect("as many cells as the matrix has")
    }

    /// The shape of the image of a matrix on this board.
    pub fn board(&self, board: &Board) -> Result<Board> {
        Board::new(&self.axes.iter().map(|&axis| board.sides()[axis]).collect_vec())
    }

    /// The cell of `board` whose entry the image, which has the shape `image`, has at `cell`.
    pub fn source(&self, board: &Board, image: &Board, cell: usize) -> usize {
        let along = |(a, &axis): (usize, &usize)| {
            let x = image.coordinate(cell, a);
            (if self.flipped[a] { image.sides()[a] - 1 - x } else { x }) * board.stride(axis)
        };
        self.axes.iter().enumerate().map(along).sum()
    }
}
