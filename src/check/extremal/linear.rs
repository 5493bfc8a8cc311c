//! Conditions on a pattern under which sat is linear, from Fulek and Keszegh.
//!
//! `encodings/witness.md` proves each, for patterns with empty lines too.

use itertools::iproduct;

use crate::certificate::extremal::Condition;
use crate::certificate::{Claim, Command, Verdict};
use crate::check::Session;
use crate::encode::extremal::require_plane;
use crate::error::{Result, fail, require};
use crate::matrix::{Matrix, Size};

// These are compared with the claim's `assumptions`, so they may never be reworded.
const SEMISATURATION: &str = "Fulek and Keszegh, arXiv:2010.08256: sat is linear unless the \
    pattern meets the conditions for bounded semisaturation";
const DECOMPOSITION: &str =
    "Fulek and Keszegh, arXiv:2010.08256: sat is linear for a decomposable pattern";

pub(super) fn check(session: &mut Session, stated: &Claim, condition: Condition) -> Result<Claim> {
    let family = &stated.patterns;
    require_plane(family)?;
    let Some(pattern) = family.single() else {
        fail!(Rejected, "the theorems on linear sat are for one pattern, not for a family");
    };
    let (words, theorem) = match condition {
        Condition::NoIsolatedOne => {
            ("no 1 is alone in both its row and its column", SEMISATURATION)
        }
        Condition::FirstRow => ("no 1 of the first row is alone in its column", SEMISATURATION),
        Condition::LastRow => ("no 1 of the last row is alone in its column", SEMISATURATION),
        Condition::FirstColumn => ("no 1 of the first column is alone in its row", SEMISATURATION),
        Condition::LastColumn => ("no 1 of the last column is alone in its row", SEMISATURATION),
        Condition::Decomposable => ("the ones form two blocks in opposite corners", DECOMPOSITION),
    };
    require!(holds(pattern, condition), Rejected, "it is false that in {pattern} {words}");
    let reason = format!("In the pattern, {words}.");
    session.conclude("sat is not bounded: on the n x n board it grows linearly in n.");
    session.say(&reason);
    session.say(format!("This rests on {theorem}."));
    session.text("reason", reason);
    let claim = Claim::about(Command::Bounded, family, Size::All).with_verdict(Verdict::Linear);
    Ok(claim.with("condition", condition).with("assumptions", [theorem]))
}

/// Whether a pattern in two dimensions meets the condition.
pub(crate) fn holds(pattern: &Matrix, condition: Condition) -> bool {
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
