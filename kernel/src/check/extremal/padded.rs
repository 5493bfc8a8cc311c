//! A lower bound on ex from an avoider on a smaller board. See `encodings/bounds.md`.

use crate::check::matrix;
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

/// Confirms that the matrix, with empty lines added, is an avoider on the board. Returns its weight.
pub(super) fn check(family: &Family, board: &Board, small: &Matrix, stop: &Stop) -> Result<usize> {
    let shape = small.board();
    matrix::avoider(family, shape, small, stop)?;
    require!(
        offsets(family, shape, board).is_some(),
        Rejected,
        "empty lines cannot be added to a {shape} avoider of these patterns to make it {board}"
    );
    Ok(small.weight())
}

/// Where the smaller board goes in the larger, if the new lines can be placed so that no copy uses
/// them: at an end of each axis where every pattern has a 1.
pub fn offsets(family: &Family, small: &Board, board: &Board) -> Option<Vec<usize>> {
    let offset = |axis: usize| {
        let all_have_a_one = |line: fn(usize) -> usize| {
            family.patterns().iter().all(|pattern| {
                let shape = pattern.board();
                pattern.ones().any(|one| shape.coordinate(one, axis) == line(shape.sides()[axis]))
            })
        };
        match board.sides()[axis].checked_sub(small.sides()[axis])? {
            0 => Some(0),
            _ if all_have_a_one(|side| side - 1) => Some(0),
            new => all_have_a_one(|_| 0).then_some(new),
        }
    };
    (0..board.dimension()).map(offset).collect()
}
