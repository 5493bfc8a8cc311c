//! Conditions on a pattern under which sat is linear, from Fulek and Keszegh.
//!
//! `encodings/witness.md` proves each, for patterns with empty lines too.

use itertools::iproduct;
use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::encode::extremal::require_plane;
use crate::error::{Result, fail, require};
use crate::matrix::Matrix;

// These are compared with the claim's `assumptions`, so they may never be reworded.
const SEMISATURATION: &str = "Fulek and Keszegh, arXiv:2010.08256: sat is linear unless the \
    pattern meets the conditions for bounded semisaturation";
const DECOMPOSITION: &str =
    "Fulek and Keszegh, arXiv:2010.08256: sat is linear for a decomposable pattern";

/// A property of a pattern that rules out a witness on every board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Condition {
    /// No 1 is alone in both its row and its column.
    NoIsolatedOne,
    /// No 1 of that row is alone in its column.
    FirstRow,
    LastRow,
    /// No 1 of that column is alone in its row.
    FirstColumn,
    LastColumn,
    /// The ones lie in two blocks in opposite corners, and each block has some.
    Decomposable,
}

impl Condition {
    /// The theorem by which sat is then linear.
    pub fn theorem(self) -> &'static str {
        if self == Self::Decomposable { DECOMPOSITION } else { SEMISATURATION }
    }

    /// As a clause about the pattern, for a rejection to deny.
    pub fn describe(self) -> &'static str {
        match self {
            Self::NoIsolatedOne => "no 1 is alone in both its row and its column",
            Self::FirstRow => "no 1 of the first row is alone in its column",
            Self::LastRow => "no 1 of the last row is alone in its column",
            Self::FirstColumn => "no 1 of the first column is alone in its row",
            Self::LastColumn => "no 1 of the last column is alone in its row",
            Self::Decomposable => "the ones form two blocks in opposite corners",
        }
    }
}

impl Rule for Condition {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        require_plane(check.family)?;
        let Some(pattern) = check.family.single() else {
            fail!(Rejected, "the theorems on linear sat are for one pattern, not for a family");
        };
        let words = self.describe();
        require!(holds(pattern, *self), Rejected, "it is false that in {pattern} {words}");
        Ok(Lemma::Linear(*self))
    }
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
