//! A position of the game.

use crate::error::{Result, require};
use crate::matrix::{Family, Ground, Matrix};
use crate::stop::Stop;

/// An avoider from which a game is played. No rule takes one from outside: each makes its own.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub family: &'a Family,
    pub on: Ground,
    pub matrix: Matrix,
    /// The legal moves, in row-major order.
    pub open: Vec<usize>,
}

impl<'a> Position<'a> {
    /// Rejects a matrix that contains a pattern.
    pub fn on(family: &'a Family, on: Ground, matrix: Matrix, stop: &Stop) -> Result<Self> {
        let open = on.avoider(family, &matrix, stop)?;
        Ok(Self { family, on, matrix, open })
    }

    /// Rejects a move that is not legal.
    pub fn after(&self, cell: usize, stop: &Stop) -> Result<Self> {
        let name = self.matrix.board().name(cell);
        require!(self.open.contains(&cell), Rejected, "the move {name} is not legal");
        let mut matrix = self.matrix.clone();
        matrix.set(cell, true);
        Self::on(self.family, self.on.clone(), matrix, stop)
    }
}
