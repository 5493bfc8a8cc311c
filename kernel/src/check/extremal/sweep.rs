//! A lower bound on sat from a sweep over the board. See `encodings/sweep.md`.

use crate::certificate::extremal::Sweep;
use crate::check::Session;
use crate::error::{Result, fail};
use crate::matrix::{Board, Family, Matrix};
use crate::scan::sweep::{Meanwhile, Reading, tuned};

/// Confirms that no maximal matrix has fewer than `sweep.least` ones.
pub(super) fn check(
    session: &mut Session,
    family: &Family,
    board: &Board,
    sweep: Sweep,
) -> Result<()> {
    let work_out =
        |session: &mut Session| match lightest(session, family, board, sweep, &mut |_| Ok(()))? {
            Some(matrix) => {
                let (weight, least) = (matrix.weight(), sweep.least);
                fail!(Rejected, "the sweep shows only sat >= {weight}, not {least}")
            }
            None => Ok(0),
        };
    session.once(digest(family, board, sweep), work_out).map(drop)
}

/// A lightest maximal matrix, if that has fewer than `sweep.least` ones. The session remembers the
/// bound that this proves.
pub fn lightest(
    session: &mut Session,
    family: &Family,
    board: &Board,
    sweep: Sweep,
    meanwhile: Meanwhile,
) -> Result<Option<Matrix>> {
    let reading = Reading::new(family, board, sweep.axis, sweep.reversed)?;
    let slices = tuned::lightest(&reading, sweep.least, session.stop(), meanwhile)?;
    let matrix = slices.map(|slices| reading.matrix(slices)).transpose()?;
    let least = matrix.as_ref().map_or(sweep.least, Matrix::weight);
    session.once(digest(family, board, Sweep { least, ..sweep }), |_| Ok(0))?;
    Ok(matrix)
}

fn digest(family: &Family, board: &Board, sweep: Sweep) -> blake3::Hash {
    blake3::hash(format!("sweep;{family};{board};{sweep:?}").as_bytes())
}
