//! A brief search for a counterexample, for a pattern whose parts have been tried already.

use fastrand::Rng;

use super::{obstructions, zeros};
use crate::error::Result;
use crate::matrix::Matrix;
use crate::stop::{Stop, Work};

/// How many lines a board has more than the pattern, and the work on each such board. Most patterns
/// fail within a few moves on the first.
const TRIES: [(usize, Work); 4] = [(2, 50_000), (3, 100_000), (4, 400_000), (5, 200_000)];

/// A maximal matrix that has not the weight of the frame, if one is found in a few milliseconds.
pub(crate) fn refute_briefly(
    pattern: &Matrix,
    random: &mut Rng,
    stop: &Stop,
) -> Result<Option<Matrix>> {
    for (room, work) in TRIES {
        for board in zeros::boards(pattern.board(), room) {
            if let Some(matrix) = zeros::irregular(pattern, &board, work, random, stop)? {
                return Ok(Some(matrix));
            }
        }
    }
    obstructions::irregular(pattern, stop)
}
