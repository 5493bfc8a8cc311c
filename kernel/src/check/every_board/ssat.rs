//! Whether ssat is bounded. See `encodings/semisaturation.md`.

use itertools::Itertools;

use crate::check::matrix;
use crate::error::{Result, fail, require};
use crate::fact::ssat::Growth;
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

/// Confirms that the matrix is semisaturating, and has an empty line on each axis.
pub(super) fn witness(family: &Family, witness: &Matrix, stop: &Stop) -> Result<Growth> {
    let board = witness.board();
    let upper = matrix::semisaturating(family, board, witness, stop)?;
    let empty_line = |axis: usize| {
        let mut used = vec![false; board.sides()[axis]];
        witness.ones().for_each(|cell| used[board.coordinate(cell, axis)] = true);
        match used.iter().position(|used| !used) {
            Some(line) => Ok(line),
            None => fail!(
                Rejected,
                "the matrix is no witness: it has no empty line on axis {}",
                axis + 1
            ),
        }
    };
    let lines = (0..board.dimension()).map(empty_line).try_collect()?;
    Ok(Growth::Bounded { upper, matrices: [witness.clone()], lines })
}

/// Confirms that the [`cross`] is not semisaturating.
pub(super) fn no_witness(family: &Family, stop: &Stop) -> Result<Growth> {
    let open = family.unblocked(&cross(family)?, stop)?;
    require!(!open.is_empty(), Rejected, "ssat is bounded: the cross is semisaturating");
    Ok(Growth::Unbounded { margins: margins(family) })
}

/// The matrix that is 0 on its central line of each axis and 1 elsewhere, with room for any pattern
/// on either side of that line.
pub fn cross(family: &Family) -> Result<Matrix> {
    let margins = margins(family);
    let board = Board::new(&margins.iter().map(|margin| 2 * margin + 1).collect_vec())?;
    Matrix::from_fn(&board, |cell| {
        board.point(cell).iter().zip(&margins).all(|(x, centre)| x != centre)
    })
}

fn margins(family: &Family) -> Vec<usize> {
    family.extent().iter().map(|side| side - 1).collect()
}
