//! Checks the outcome of one query: a matrix that meets its goal, or a refutation.

use super::Session;
use super::every_board::witness;
use super::matrix::{self, Ground};
use crate::certificate::{QueryEvidence, RefutedQuery};
use crate::encode::{Formula, Goal, Query, shaped};
use crate::error::{Result, fail, require};
use crate::fact::matrix::Existence;
use crate::matrix::{Family, Matrix};
use crate::stop::Stop;

pub(super) fn check(
    session: &mut Session,
    family: &Family,
    on: Ground,
    goal: Goal,
    matrices: &[Matrix],
    evidence: &QueryEvidence,
) -> Result<Existence> {
    let QueryEvidence { query, refutation } = evidence;
    require!(
        query.goal == goal,
        Rejected,
        "the claim is about any {}, but its query is about any {}",
        goal.describe(),
        query.goal.describe()
    );
    Ok(match (refutation, matrices) {
        (Some(refutation), _) => {
            let formula = formula(query, family, on, session.stop())?;
            session.refuted(goal.name(), &formula, refutation)?;
            Existence::Refuted {}
        }
        (None, []) => Existence::Unknown {},
        (None, [matrix]) => {
            meets(family, on, goal, matrix, session.stop())?;
            Existence::Found { matrices: [matrix.clone()] }
        }
        (None, _) => fail!(Rejected, "the claim must list exactly one matrix"),
    })
}

pub fn formula(query: &Query, family: &Family, on: Ground, stop: &Stop) -> Result<Formula> {
    match on {
        Ground::Box(board) => query.encode(family, board, stop),
        Ground::Shape(shape) => shaped::encode(query, family, shape, stop),
    }
}

/// Confirms that the matrix is one that the goal asks for.
pub(super) fn meets(
    family: &Family,
    on: Ground,
    goal: Goal,
    matrix: &Matrix,
    stop: &Stop,
) -> Result<()> {
    let weight = match (goal, on) {
        (Goal::Heavier(_), _) => {
            matrix::avoider(family, on, matrix, stop).map(|_| matrix.weight())?
        }
        (Goal::Lighter(_) | Goal::Maximal(_), _) => matrix::maximal(family, on, matrix, stop)?,
        (Goal::Semisaturating(_), _) => matrix::semisaturating(family, on, matrix, stop)?,
        (Goal::Witness, Ground::Box(board)) => {
            return witness::expandable_lines(family, board, matrix, stop).map(drop);
        }
        (Goal::Witness, Ground::Shape(_)) => {
            fail!(Rejected, "a witness lies on a full box, not on a shape")
        }
    };
    let met = goal.weights().is_none_or(|(least, most)| (least..=most).contains(&weight));
    require!(met, Rejected, "the matrix has {weight} ones, so it is no {}", goal.describe());
    Ok(())
}

/// Confirms that no matrix on the board meets the goal, as a step of a larger claim.
pub(super) fn excluded<'a>(
    session: &mut Session,
    step: &str,
    family: &Family,
    on: impl Into<Ground<'a>>,
    goal: Goal,
    evidence: &RefutedQuery,
) -> Result<()> {
    require!(
        evidence.query.goal == goal,
        Rejected,
        "step `{step}` must exclude any {}, but its query is about any {}",
        goal.describe(),
        evidence.query.goal.describe()
    );
    let formula = formula(&evidence.query, family, on.into(), session.stop());
    let formula = formula.map_err(|error| error.within(format_args!("step `{step}`")))?;
    session.refuted(step, &formula, &evidence.refutation)
}
