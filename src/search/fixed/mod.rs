//! Whether all maximal matrices have one weight. The methods are described in `docs/fixed.md`.

mod counter;
mod grouping;
mod larger_boards;
mod laws;
mod sampling;

use std::cell::RefCell;

use itertools::Itertools;

use self::counter::{Counting, SHORT_TRY};
use self::larger_boards::Hunt;
pub(super) use self::laws::Laws;
use super::portfolio::{MILLISECOND, Portfolio, SECOND};
use crate::claim::Scope;
use crate::error::{Error, ErrorKind, Result, fail};
use crate::matrix::{Board, Ground, Matrix, Objective};
use crate::rules::board::NoRoom;
use crate::rules::example::Example;
use crate::rules::{Known, Lemma};
use crate::solve::Context;
use crate::solve::Method;
use crate::stop::Work;

/// Up to this many cells, a short try with the counter is quicker than any law.
const TINY_BOARD: usize = 30;

/// Proves or refutes fixed count. On all boards, without a deadline, this may never end.
pub(crate) fn settle(
    context: &Context,
    known: &mut Known,
    scope: &Scope,
    method: Method,
) -> Result<()> {
    match scope {
        Scope::All => {
            let searched = every_board(context, known);
            sort_by_board(known);
            searched
        }
        Scope::One(on) => one_ground(context, known, on, method),
        Scope::Strip(_) => fail!(Input, "fixed count has no rule for a whole strip"),
    }
}

/// Proves fixed count on every board, if there is a law. Most patterns that have a small
/// counterexample are given up within milliseconds.
pub(crate) fn seek_theorem(context: &Context, known: &mut Known) -> Result<()> {
    Laws::new(context, known.family()).theorem(known, context).map(drop)
}

fn every_board(context: &Context, known: &mut Known) -> Result<()> {
    let (mut laws, mut hunt) = (Laws::new(context, known.family()), Hunt::new(context));
    // A law that passes its first tests is nearly always true, so its proof gets the most.
    Portfolio::new()
        .with(true, 4 * SECOND, |known, turn| laws.theorem(known, turn))
        .with(true, SECOND, |known, turn| hunt.run(known, turn))
        .run(context, known, |known| Ok(known.count().is_some() || refuted_on(known).is_some()))?;
    larger_boards::try_smaller(known, &context.with_budget(SECOND))
}

fn one_ground(context: &Context, known: &mut Known, on: &Ground, method: Method) -> Result<()> {
    on.require_dimension_of(known.family())?;
    let (board, full) = (on.board(), on.shape().is_none());
    if full && !known.family().patterns().iter().any(|p| p.board().fits_in(board)) {
        context.prove(known, NoRoom { size: board.clone() })?;
    }
    let allows = |wanted| method == wanted || method == Method::Auto;
    let (counts, tiny) = (allows(Method::Counter) || !full, board.cells() <= TINY_BOARD);
    let laws = RefCell::new(Laws::new(context, known.family()));
    let counting = RefCell::new(Counting::new(on.clone()));
    let half = |objective| {
        let counting = &counting;
        move |known: &mut Known, turn: &Context| counting.borrow_mut().half(known, turn, objective)
    };
    // The larger the board, the more the counter costs and the less it can hope for.
    let for_the_law = 5 * MILLISECOND * board.cells().clamp(100, 2000) as Work;
    Portfolio::new()
        .with(true, SECOND, |known, turn| sampling::complete_avoiders(known, turn, on))
        .with(true, SECOND, |known, turn| sampling::sample_briefly(known, turn, on))
        .with(counts && tiny, SECOND, |known, turn| {
            counting.borrow_mut().both(known, turn, SHORT_TRY)
        })
        .with(full && allows(Method::Theorem), for_the_law, |known, turn| {
            laws.borrow_mut().theorem(known, turn)
        })
        .with(full && allows(Method::Law), for_the_law / 2, |known, turn| {
            laws.borrow_mut().on_board(known, turn, board)
        })
        .with(full, 10 * SECOND, |known, turn| sampling::enlarge(known, turn, board))
        .with(counts, 2 * SECOND, half(Objective::Ex))
        .with(counts, 2 * SECOND, half(Objective::Sat))
        .run(context, known, |known| Ok(is_refuted(known, on) || is_proved(known, on)))
        .map_err(|error| match error.kind() {
            ErrorKind::Limit if full => {
                let cause = format!("{error}; and no proof for every board was found to stand in");
                Error::new(ErrorKind::Limit, cause)
            }
            _ => error,
        })
}

/// A claim lists boards in the order of their steps, which should be by size.
pub(super) fn sort_by_board(known: &mut Known) {
    let mut sorted = Known::new(known.family());
    for step in known.steps().iter().sorted_by_key(|step| step.lemma().ground().map(Ground::board))
    {
        sorted.learn(&known.keeping([step]));
    }
    *known = sorted;
}

/// The smallest full board on which two maximal matrices of different weight are known.
pub(crate) fn refuted_on(known: &Known) -> Option<Board> {
    let grounds = known.lemmas().filter_map(|lemma| match lemma {
        Lemma::Example { on: on @ Ground::Board(_), .. } => Some(on),
        _ => None,
    });
    let refuted = grounds.unique().filter(|on| is_refuted(known, on));
    refuted.map(Ground::board).min_by_key(|board| board.cells()).cloned()
}

fn maximal_matrices<'a>(
    known: &'a Known,
    on: &Ground,
) -> impl Iterator<Item = &'a Matrix> + use<'a> {
    known.examples(Objective::Sat, on).filter_map(|(_, matrix, _)| matrix)
}

fn is_refuted(known: &Known, on: &Ground) -> bool {
    !maximal_matrices(known, on).map(Matrix::weight).all_equal()
}

fn is_proved(known: &Known, on: &Ground) -> bool {
    let halves =
        |weight| [Objective::Ex, Objective::Sat].map(|half| is_best(known, on, half, weight));
    known.possible(on).only().is_some_and(|weight| halves(weight) == [true; 2])
}

/// Whether no matrix beats this weight. On a full board, a claim needs a step even for a trivial bound.
fn is_best(known: &Known, on: &Ground, objective: Objective, weight: usize) -> bool {
    let steps = known.excludes(on, objective.goal(weight));
    steps.is_some_and(|steps| !steps.is_empty() || on.shape().is_some())
}

/// Has two maximal matrices checked if they differ in weight, and says whether they do.
fn refute(context: &Context, known: &mut Known, on: &Ground, pair: [&Matrix; 2]) -> Result<bool> {
    let differ = pair[0].weight() != pair[1].weight();
    for matrix in pair.into_iter().filter(|_| differ).cloned() {
        context.prove(known, Example { on: on.clone(), objective: Objective::Sat, matrix })?;
    }
    Ok(differ)
}

#[cfg(test)]
mod tests;
