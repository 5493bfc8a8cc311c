//! Witnesses of bounded saturation. See `encodings/witness.md`.

use std::ops::Range;

use itertools::Itertools;

use crate::check::matrix;
use crate::encode::extremal::{require_plane, run_lengths};
use crate::error::{Result, fail};
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

/// A maximal matrix that stays maximal, at the same weight, when these rows and columns are repeated.
pub struct Witness {
    pub matrix: Matrix,
    pub lines: [Range<usize>; 2],
}

pub(super) fn check(family: &Family, matrix: &Matrix, stop: &Stop) -> Result<Witness> {
    let lines = expandable_lines(family, matrix.board(), matrix, stop)?;
    matrix::maximal(family, matrix.board(), matrix, stop)?;
    Ok(Witness { matrix: matrix.clone(), lines })
}

/// Confirms that the matrix is a witness on this board, and returns its expandable rows and columns.
pub fn expandable_lines(
    family: &Family,
    board: &Board,
    matrix: &Matrix,
    stop: &Stop,
) -> Result<[Range<usize>; 2]> {
    require_plane(family)?;
    let open = matrix::avoider(family, board, matrix, stop)?;
    let lengths = run_lengths(family);
    let run = |axis: usize, name: &str| {
        let mut expandable = vec![true; board.sides()[axis]];
        for cell in matrix.ones().chain(open.iter().copied()) {
            expandable[board.coordinate(cell, axis)] = false;
        }
        let length = lengths[axis];
        match (expandable.windows(length).position(|run| !run.contains(&false)), length) {
            (Some(at), _) => Ok(at..at + length),
            (None, 1) => Err(format!("no expandable {name}")),
            (None, _) => Err(format!("no {length} adjacent expandable {name}s")),
        }
    };
    match [run(0, "row"), run(1, "column")] {
        [Ok(rows), Ok(columns)] => Ok([rows, columns]),
        halves => {
            let lacks = halves.into_iter().filter_map(|half| half.err()).join(" and ");
            fail!(Rejected, "the matrix is no witness: it has {lacks}")
        }
    }
}
