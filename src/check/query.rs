//! Checks the outcome of one query: a matrix that meets its goal, or a refutation.

use super::{Session, extremal, matrix};
use crate::certificate::{Claim, Command, QueryEvidence, RefutedQuery, Verdict};
use crate::encode::Goal;
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix};

pub(super) fn check(
    session: &mut Session,
    stated: &Claim,
    evidence: &QueryEvidence,
) -> Result<Claim> {
    let (family, board, goal) = (&stated.patterns, stated.board()?, evidence.query.goal);
    let mut claim = Claim::on_board(Command::Query, family, board).with("query", goal.name());
    if let Some(weight) = goal.weight() {
        claim = claim.with("weight", weight);
    }
    let sought = goal.describe();
    Ok(if let Some(refutation) = &evidence.refutation {
        session.refuted(goal.name(), &evidence.query.encode(family, board)?, refutation)?;
        session.conclude(format!("On the {board} board there is no {sought}."));
        claim.with_verdict(Verdict::Unsatisfiable)
    } else if stated.matrices()?.is_empty() {
        session.conclude(format!("It was not settled whether the {board} board has any {sought}."));
        claim
    } else {
        let matrix = matrix::only(stated)?;
        meets(family, board, goal, &matrix)?;
        session.conclude(format!("The {board} board has this {sought}."));
        claim.with_verdict(Verdict::Satisfiable).with("matrices", [matrix])
    })
}

fn meets(family: &Family, board: &Board, goal: Goal, matrix: &Matrix) -> Result<()> {
    let weight = matrix.weight();
    let met = match goal {
        Goal::Heavier(bound) => matrix::avoider(family, board, matrix).map(|_| weight > bound)?,
        Goal::Lighter(bound) => matrix::maximal(family, board, matrix)? < bound,
        Goal::Maximal(wanted) => {
            matrix::maximal(family, board, matrix)? == wanted.unwrap_or(weight)
        }
        Goal::Witness => extremal::witness(family, board, matrix).map(|_| true)?,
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
    let formula = evidence.query.encode(family, board);
    let formula = formula.map_err(|error| error.within(format_args!("step `{step}`")))?;
    session.refuted(step, &formula, &evidence.refutation)
}
