//! Conditions on a pattern under which sat is linear, from Fulek and Keszegh.
//!
//! `encodings/witness.md` proves each, for patterns with empty lines too.

use itertools::iproduct;

use crate::encode::extremal::require_plane;
use crate::error::{Result, fail, require};
use crate::fact::bounded::Condition;
use crate::matrix::{Family, Matrix};

pub(super) fn check(family: &Family, condition: Condition) -> Result<()> {
    require_plane(family)?;
    let Some(pattern) = family.single() else {
        fail!(Rejected, "the theorems on linear sat are for one pattern, not for a family");
    };
    let words = condition.describe();
    require!(holds(pattern, condition), Rejected, "it is false that in {pattern} {words}");
    Ok(())
}

/// Whether a pattern in two dimensions meets the condition.
pub fn holds(pattern: &Matrix, condition: Condition) -> bool {
    let (ones, sides) = (pattern.points(), pattern.board().sides());
    let alone =
        |one: &[usize], axis: usize| ones.iter().filter(|p| p[axis] == one[axis]).count() == 1;
    let none_alone_in = |axis: usize, line: usize| {
        !ones.iter().any(|one| one[axis] == line && alone(one, 1 - axis))
    };
    let blocks = |(row, column, falling): (usize, usize, bool)| {
        ones.iter().all(|one| (one[0] < row) == ((one[1] < column) == falling))
            && ones.iter().any(|one| one[0] < row)
            && ones.iter().any(|one| one[0] >= row)
    };
    match condition {
        Condition::NoIsolatedOne => !ones.iter().any(|one| alone(one, 0) && alone(one, 1)),
        Condition::FirstRow => none_alone_in(0, 0),
        Condition::LastRow => none_alone_in(0, sides[0] - 1),
        Condition::FirstColumn => none_alone_in(1, 0),
        Condition::LastColumn => none_alone_in(1, sides[1] - 1),
        Condition::Decomposable => iproduct!(1..sides[0], 1..sides[1], [true, false]).any(blocks),
    }
}
