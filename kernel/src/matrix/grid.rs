//! A 0-1 matrix of any dimension.

use super::Board;
use crate::error::{Result, require};

/// A 0-1 matrix. It parses from, and prints as, rows split by `/` and layers by `//`.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Matrix {
    board: Board,
    entries: Vec<bool>,
}

impl Matrix {
    /// A matrix from its entries in row-major order.
    pub fn new(board: Board, entries: Vec<bool>) -> Result<Self> {
        board.require_listable()?;
        require!(
            entries.len() == board.cells(),
            Input,
            "a {board} matrix has {} entries, not {}",
            board.cells(),
            entries.len()
        );
        Ok(Self { board, entries })
    }

    /// The matrix's shape.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The entries in row-major order.
    pub fn entries(&self) -> &[bool] {
        &self.entries
    }

    /// The number of ones.
    pub fn weight(&self) -> usize {
        self.ones().count()
    }
}

// For `avoidsat` itself, and no part of its stable interface.
#[doc(hidden)]
impl Matrix {
    pub fn from_fn(board: &Board, entry: impl FnMut(usize) -> bool) -> Result<Self> {
        board.require_listable()?;
        Ok(Self { board: board.clone(), entries: (0..board.cells()).map(entry).collect() })
    }

    pub fn get(&self, cell: usize) -> bool {
        self.entries[cell]
    }

    pub fn set(&mut self, cell: usize, value: bool) {
        self.entries[cell] = value;
    }

    /// The cells that hold a 1, in row-major order.
    pub fn ones(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.entries.len()).filter(|&cell| self.entries[cell])
    }

    /// Whether all slices along this axis are equal.
    pub fn is_constant_along(&self, axis: usize) -> bool {
        let first =
            |cell: usize| cell - self.board.coordinate(cell, axis) * self.board.stride(axis);
        (0..self.entries.len()).all(|cell| self.get(cell) == self.get(first(cell)))
    }

    /// For each axis, which of its lines hold a 1.
    pub fn used_lines(&self) -> Vec<Vec<bool>> {
        let on_axis = |(axis, &side): (usize, &usize)| {
            let mut used = vec![false; side];
            self.ones().for_each(|cell| used[self.board.coordinate(cell, axis)] = true);
            used
        };
        self.board.sides().iter().enumerate().map(on_axis).collect()
    }

    pub fn has_empty_line(&self) -> bool {
        self.used_lines().iter().any(|used| used.contains(&false))
    }

    /// The contiguous part of this size whose first cell is `at`, counting from 0.
    pub fn part(&self, at: &[usize], size: &Board) -> Result<Self> {
        let (board, sides) = (&self.board, self.board.sides());
        let inside = |a: usize| at[a] < sides[a] && size.sides()[a] <= sides[a] - at[a];
        let fits = [at.len(), size.dimension()] == [sides.len(); 2] && (0..at.len()).all(inside);
        require!(fits, Input, "a {board} matrix has no {size} part at {at:?}");
        let width = size.sides()[at.len() - 1];
        let starts = (0..size.cells()).step_by(width).map(|cell| board.cell(&size.point(cell)));
        let rows = starts.flat_map(|start| &self.entries[board.cell(at) + start..][..width]);
        Self::new(size.clone(), rows.copied().collect())
    }

    /// The smallest part that has all the ones, after its first cell.
    pub fn trimmed(&self) -> Result<(Vec<usize>, Self)> {
        let span = |used: &Vec<bool>| {
            let first = used.iter().position(|&used| used).unwrap_or(0);
            (first, used.iter().rposition(|&used| used).unwrap_or(0) + 1 - first)
        };
        let (at, sides): (Vec<_>, Vec<_>) = self.used_lines().iter().map(span).unzip();
        self.part(&at, &Board::new(&sides)?).map(|part| (at, part))
    }

    /// The coordinates of the ones, in row-major order.
    pub fn points(&self) -> Vec<Vec<usize>> {
        self.ones().map(|cell| self.board.point(cell)).collect()
    }
}
