//! Checks the outcome of one query: a matrix that meets its goal, or a refutation.

use super::every_board::witness;
use super::{Session, matrix};
use crate::certificate::{QueryEvidence, RefutedQuery};
use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::fact::matrix::Existence;
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

pub(super) fn check(
    session: &mut Session,
    family: &Family,
    board: &Board,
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
            let formula = query.encode(family, board, session.stop())?;
            session.refuted(goal.name(), &formula, refutation)?;
            Existence::Refuted {}
        }
        (None, []) => Existence::Unknown {},
        (None, [matrix]) => {
            meets(family, board, goal, matrix, session.stop())?;
            Existence::Found { matrices: [matrix.clone()] }
        }
        (None, _) => fail!(Rejected, "the claim must list exactly one matrix"),
    })
}

fn meets(family: &Family, board: &Board, goal: Goal, matrix: &Matrix, stop: &Stop) -> Result<()> {
    let weight = matrix.weight();
    let met = match goal {
        Goal::Heavier(bound) => {
            matrix::avoider(family, board, matrix, stop).map(|_| weight > bound)?
        }
        Goal::Lighter(bound) => matrix::maximal(family, board, matrix, stop)? < bound,
        Goal::Maximal(wanted) => {
            matrix::maximal(family, board, matrix, stop)? == wanted.unwrap_or(weight)
        }
        Goal::Witness => witness::expandable_lines(family, board, matrix, stop).map(|_| true)?,
    };
    require!(met, Rejected, "the matrix has {weight} ones, so it is no {}", goal.describe());
    Ok(())
}

/// Confirms that no matrix on the board meets the goal, as a step of a larger claim.
pub(super) fn excluded(
    session: &mut Session,
    step: &str,
    family: &Family,
    board: &Board,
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
    let formula = evidence.query.encode(family, board, session.stop());
    let formula = formula.map_err(|error| error.within(format_args!("step `{step}`")))?;
    session.refuted(step, &formula, &evidence.refutation)
}
