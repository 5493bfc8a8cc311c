//! Checks on single matrices, made without SAT.

use itertools::Itertools;

use crate::error::{Result, fail, require};
use crate::fact::matrix::{CellList, Inspection};
use crate::matrix::{Board, Family, Matrix, Survey};
use crate::stop::Stop;

/// Confirms that the matrix is on this board and avoids the family. Returns its open cells.
pub fn avoider(family: &Family, board: &Board, matrix: &Matrix, stop: &Stop) -> Result<Vec<usize>> {
    let shape = matrix.board();
    require!(shape == board, Rejected, "a matrix is {shape}, but the board is {board}");
    match family.survey(matrix, stop)? {
        Survey::Avoids { open } => Ok(open),
        Survey::Contains { pattern, cells } => fail!(
            Rejected,
            "a matrix contains the pattern {} at {}",
            family.patterns()[pattern],
            cells.iter().map(|&cell| board.name(cell)).join(" ")
        ),
    }
}

/// Confirms that the matrix is on this board and is a maximal avoider. Returns its weight.
pub fn maximal(family: &Family, board: &Board, matrix: &Matrix, stop: &Stop) -> Result<usize> {
    match avoider(family, board, matrix, stop)?.first() {
        Some(&cell) => {
            fail!(Rejected, "a matrix is not maximal: the zero at {} is open", board.name(cell))
        }
        None => Ok(matrix.weight()),
    }
}

/// Says what the matrix is.
pub(super) fn inspect(family: &Family, matrix: &Matrix, stop: &Stop) -> Result<Inspection> {
    let list = |cells| CellList { board: matrix.board().clone(), cells };
    let weight = matrix.weight();
    Ok(match family.survey(matrix, stop)? {
        Survey::Contains { pattern, cells } => {
            Inspection::Contains { weight, copy: list(cells), pattern }
        }
        Survey::Avoids { open } => Inspection::Avoids { weight, open: list(open) },
    })
}
