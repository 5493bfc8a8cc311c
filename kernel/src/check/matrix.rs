//! Checks on single matrices, made without SAT.

use itertools::Itertools;

use crate::error::{Result, fail, require};
use crate::fact::matrix::{CellList, Inspection};
use crate::matrix::{Board, Family, Matrix, Shape, Survey};
use crate::stop::Stop;

/// Where matrices lie, and so which copies count.
#[derive(Clone, Copy, Debug)]
pub enum Ground<'a> {
    Box(&'a Board),
    Shape(&'a Shape),
}

impl<'a> From<&'a Board> for Ground<'a> {
    fn from(board: &'a Board) -> Self {
        Self::Box(board)
    }
}

impl<'a> From<&'a Shape> for Ground<'a> {
    fn from(shape: &'a Shape) -> Self {
        Self::Shape(shape)
    }
}

impl<'a> Ground<'a> {
    pub fn of(board: &'a Board, shape: Option<&'a Shape>) -> Self {
        shape.map_or(Self::Box(board), Self::Shape)
    }

    pub fn survey(self, family: &Family, matrix: &Matrix, stop: &Stop) -> Result<Survey> {
        match self {
            Self::Box(board) => {
                require_on(board, matrix).and_then(|()| family.survey(matrix, stop))
            }
            Self::Shape(shape) => shape.survey(family, matrix, stop),
        }
    }

    fn unblocked(self, family: &Family, matrix: &Matrix, stop: &Stop) -> Result<Vec<usize>> {
        match self {
            Self::Box(board) => {
                require_on(board, matrix).and_then(|()| family.unblocked(matrix, stop))
            }
            Self::Shape(shape) => shape.unblocked(family, matrix, stop),
        }
    }
}

fn require_on(board: &Board, matrix: &Matrix) -> Result<()> {
    let own = matrix.board();
    require!(own == board, Rejected, "a matrix is {own}, but the board is {board}");
    Ok(())
}

/// Confirms that the matrix is on this board and avoids the family. Returns its open cells.
pub fn avoider<'a>(
    family: &Family,
    on: impl Into<Ground<'a>>,
    matrix: &Matrix,
    stop: &Stop,
) -> Result<Vec<usize>> {
    match on.into().survey(family, matrix, stop)? {
        Survey::Avoids { open } => Ok(open),
        Survey::Contains { pattern, cells } => fail!(
            Rejected,
            "a matrix contains the pattern {} at {}",
            family.patterns()[pattern],
            cells.iter().map(|&cell| matrix.board().name(cell)).join(" ")
        ),
    }
}

/// Confirms that the matrix is on this board and is a maximal avoider. Returns its weight.
pub fn maximal<'a>(
    family: &Family,
    on: impl Into<Ground<'a>>,
    matrix: &Matrix,
    stop: &Stop,
) -> Result<usize> {
    none_open(matrix, &avoider(family, on, matrix, stop)?, "maximal")
}

/// Confirms that the matrix is on this board and that its zeros are blocked. Returns its weight.
pub fn semisaturating<'a>(
    family: &Family,
    on: impl Into<Ground<'a>>,
    matrix: &Matrix,
    stop: &Stop,
) -> Result<usize> {
    none_open(matrix, &on.into().unblocked(family, matrix, stop)?, "semisaturating")
}

fn none_open(matrix: &Matrix, open: &[usize], kind: &str) -> Result<usize> {
    match open.first() {
        Some(&cell) => fail!(
            Rejected,
            "a matrix is not {kind}: the zero at {} is open",
            matrix.board().name(cell)
        ),
        None => Ok(matrix.weight()),
    }
}

/// Says what the matrix is.
pub(super) fn inspect(
    family: &Family,
    on: Ground,
    matrix: &Matrix,
    stop: &Stop,
) -> Result<Inspection> {
    let list = |cells| CellList { board: matrix.board().clone(), cells };
    let weight = matrix.weight();
    Ok(match on.survey(family, matrix, stop)? {
        Survey::Contains { pattern, cells } => {
            Inspection::Contains { weight, copy: list(cells), pattern }
        }
        Survey::Avoids { open } => Inspection::Avoids { weight, open: list(open) },
    })
}
