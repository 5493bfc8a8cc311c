//! Every optimal matrix, one for each class. See `docs/lists.md`.

use rustc_hash::FxHashSet;

use super::formulas;
use crate::certificate::extremal::Exclusion;
use crate::certificate::list::{Evidence, Whole};
use crate::certificate::{self, Finding};
use crate::check::Verified;
use crate::check::list::{differs_from, goal, without};
use crate::encode::extremal::Shortcuts;
use crate::encode::{Formula, Goal, Query, shaped};
use crate::error::{Attempt, Result, fail, require};
use crate::fact::{Conclusion, Fact, Question, Verdict};
use crate::matrix::classes::Group;
use crate::matrix::{Board, Matrix};
use crate::solve::{Context, Incremental, Outcome, Tuning, choices};

/// Cells of all the solutions that a certificate lists.
const MOST_LISTED_CELLS: usize = 20_000_000;

/// Lists the matrices that attain the ex, sat or ssat of this answer about one board.
pub(crate) fn list(context: &Context, value: &Verified) -> Result<Verified> {
    let Fact { patterns, question, conclusion } = value.fact();
    require!(
        matches!(conclusion, Conclusion::Extreme(_)),
        Input,
        "only ex, sat and ssat on one board have a list"
    );
    let mut matrices = value.matrices().to_vec();
    let whole = match (question.board(), value.verdict()) {
        (Some(board), Verdict::Exact) => {
            require!(
                !matrices.is_empty(),
                Limit,
                "the matrices on the {board} board are too large to list"
            );
            complete(context, value.fact(), board, &mut matrices).if_feasible()?
        }
        _ => None,
    };
    let evidence =
        certificate::Evidence::List(Evidence { value: value.evidence().clone(), whole }.into());
    context.certify(
        Finding::new(patterns, Question::List(question.clone().into()), evidence)
            .with_matrices(matrices),
    )
}

/// Adds to one optimal matrix a member of each other class.
fn complete(
    context: &Context,
    fact: &Fact,
    board: &Board,
    matrices: &mut Vec<Matrix>,
) -> Result<Whole> {
    let stop = &context.stop;
    let group = Group::of(&fact.patterns, board, fact.question.shape(), stop)?;
    let mut listed: FxHashSet<Matrix> = group.class(&matrices[0], stop)?.members;
    let (query, shortcuts, formula) =
        encode(context, fact, board, goal(&fact.question, matrices[0].weight())?)?;
    let (mut solver, mut solutions) =
        (Incremental::new(context, &formula.cnf, &Tuning::COUNTING)?, Vec::new());
    while solver.solve(&[], None)? {
        let solution = solver.model(board.cells()).matrix(board)?;
        solver.add(&differs_from(&solution));
        if !listed.contains(&group.member(&solution)) {
            listed.extend(group.class(&solution, stop)?.members);
            matrices.push(solution.clone());
            context.report(format_args!("{board}: {} classes so far", matrices.len()));
        }
        solutions.push(solution);
        require!(
            solutions.len() * board.cells() <= MOST_LISTED_CELLS,
            Limit,
            "the list is too long"
        );
    }
    drop(solver);
    context.report(format_args!("{board}: proving that no class is missing"));
    match context.solve_hard("list", &without(formula, &solutions), &Tuning::COUNTING)? {
        Outcome::Refuted(refutation) => {
            Ok(Whole::Refuted { solutions, by: Exclusion { query, shortcuts, refutation }.into() })
        }
        Outcome::Model(_) => fail!(Rejected, "the solver found a matrix that the list had missed"),
    }
}

fn encode(
    context: &Context,
    fact: &Fact,
    board: &Board,
    goal: Goal,
) -> Result<(Query, Option<Shortcuts>, Formula)> {
    let (family, stop) = (&fact.patterns, &context.stop);
    if let Some(shape) = fact.question.shape() {
        let query = choices::shaped_query(shape, goal);
        return shaped::encode(&query, family, shape, stop).map(|formula| (query, None, formula));
    }
    let symmetries = formulas::symmetries(family);
    let (query, shortcuts) =
        formulas::narrowed(family, &symmetries, board, goal, context.encoding, Vec::new(), stop)?;
    let formula = shortcuts.encode(&query, family, board, stop)?;
    Ok((query, Some(shortcuts), formula))
}
