//! Checks a list of the optimal matrices. See `encodings/lists.md`.

use rustc_hash::FxHashSet;

use super::matrix::Ground;
use super::{Session, query};
use crate::certificate::extremal::Exclusion;
use crate::certificate::list::Whole;
use crate::encode::{Encoding, Formula, Goal, Lit};
use crate::error::{Result, fail, require};
use crate::fact::list::Optimal;
use crate::fact::weights::Extreme;
use crate::fact::{Conclusion, Measure, Question};
use crate::matrix::classes::Group;
use crate::matrix::{Family, Matrix};
use crate::stop::Stop;

/// `value` is the conclusion about `question`, drawn from the first of the matrices.
pub(super) fn check(
    session: &mut Session,
    family: &Family,
    question: &Question,
    value: Conclusion,
    matrices: &[Matrix],
    whole: Option<&Whole>,
) -> Result<Optimal> {
    let (Conclusion::Extreme(Extreme { lower, upper, .. }), Some(board)) =
        (value, question.board())
    else {
        fail!(Rejected, "only ex, sat and ssat on one board have a list");
    };
    let (on, stop) = (Ground::of(board, question.shape()), &session.stop().clone());
    let mut optimal = Optimal { lower, upper, matrices: matrices.to_vec(), total: None };
    let Some(weight) = matrices.first().map(Matrix::weight) else {
        require!(whole.is_none(), Rejected, "a whole list has at least one matrix");
        return Ok(optimal);
    };
    require!(
        weight == lower || weight == upper,
        Rejected,
        "the listed matrices have {weight} ones, but the evidence shows an avoider with {lower}"
    );
    if matrices.len() == 1 && whole.is_none() {
        return Ok(optimal);
    }
    let (goal, group) =
        (goal(question, weight)?, Group::of(family, board, question.shape(), stop)?);
    let (mut listed, mut total) = (FxHashSet::default(), 0u64);
    for matrix in matrices {
        stop.poll()?;
        require!(matrix.weight() == weight, Rejected, "the listed matrices differ in weight");
        query::meets(family, on, goal, matrix, stop)?;
        require!(
            !listed.contains(&group.member(matrix)),
            Rejected,
            "two listed matrices are images of each other"
        );
        let class = group.class(matrix, stop)?;
        listed.extend(class.members);
        let Some(sum) = total.checked_add(class.size) else {
            fail!(Limit, "there are more than 2^64 matrices")
        };
        total = sum;
    }
    let Some(Whole::Refuted { solutions, by }) = whole else { return Ok(optimal) };
    require!(
        lower == weight && weight == upper,
        Rejected,
        "the listed matrices are not shown to be optimal"
    );
    for solution in solutions {
        let known = solution.board() == board && listed.contains(&group.member(solution));
        require!(known, Rejected, "the class of the solution {solution} is not listed");
    }
    require!(
        by.query.goal == goal,
        Rejected,
        "the list's query must be about any {}",
        goal.describe()
    );
    session.refuted("list", &formula(family, on, by, solutions, stop)?, &by.refutation)?;
    optimal.total = Some(total);
    Ok(optimal)
}

/// What the matrices of this weight must be. If it is optimal, no other matrix meets that goal.
pub fn goal(question: &Question, weight: usize) -> Result<Goal> {
    Ok(match question.plain() {
        Question::Weights(Measure::Ex, _) if weight > 0 => Goal::Heavier(weight - 1),
        Question::Weights(Measure::Ex | Measure::Sat, _) => Goal::Maximal(Some(weight)),
        Question::Ssat(_) => Goal::Semisaturating(weight + 1),
        _ => fail!(Rejected, "only ex, sat and ssat on one board have a list"),
    })
}

fn formula(
    family: &Family,
    on: Ground,
    by: &Exclusion,
    solutions: &[Matrix],
    stop: &Stop,
) -> Result<Formula> {
    let formula = match (&by.shortcuts, on) {
        (None, _) => query::formula(&by.query, family, on, stop)?,
        (Some(shortcuts), Ground::Box(board)) if shortcuts.bounds.is_empty() => {
            shortcuts.encode(&by.query, family, board, stop)?
        }
        (Some(_), _) => {
            fail!(Rejected, "a list's query has no bounds, and on a shape no shortcuts at all")
        }
    };
    Ok(without(formula, solutions))
}

/// The formula, followed by a clause against each of these matrices.
pub fn without(Formula { encoding, mut cnf }: Formula, solutions: &[Matrix]) -> Formula {
    solutions.iter().for_each(|solution| cnf.push(&differs_from(solution)));
    Formula { encoding: Encoding { name: format!("list-{}", encoding.name), ..encoding }, cnf }
}

/// The clause that says that variables 1 to N are not this matrix.
pub fn differs_from(matrix: &Matrix) -> Vec<Lit> {
    (1..).zip(matrix.entries()).map(|(cell, &one)| if one { -cell } else { cell }).collect()
}
