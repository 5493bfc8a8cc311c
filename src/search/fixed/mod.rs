//! Whether all maximal matrices have one weight. The methods are described in `docs/methods.md`.

mod counter;
mod diagrams;
mod grouping;
mod larger_boards;
mod laws;
mod sampling;
mod strip;

use std::cell::RefCell;

use itertools::Itertools;

use self::counter::{Counting, SHORT_TRY};
use self::larger_boards::Hunt;
pub(super) use self::laws::Laws;
use super::portfolio::{MILLISECOND, Portfolio, SECOND, Turn};
use super::structure::{self, Cropping};
use crate::claim::Scope;
use crate::error::{Error, ErrorKind, Result};
use crate::matrix::{Board, Copies, Ground, Matrix, Objective, Shapes};
use crate::rules::board::NoRoom;
use crate::rules::example::Example;
use crate::rules::{Known, Lemma};
use crate::solve::Context;
use crate::solve::Method;
use crate::stop::Work;

/// Up to this many cells, a short try with the counter is quicker than any law.
const TINY_BOARD: usize = 30;
/// A pattern of up to so many cells is tried whole before it is cropped.
const SMALL_PATTERN: usize = 25;
/// A counterexample of up to so many cells is quickly checked as it stands.
const SMALL_COUNTEREXAMPLE: usize = 100;

/// Proves or refutes fixed count. On all boards, without a deadline, this may never end.
pub(crate) fn settle(
    context: &Context,
    known: &mut Known,
    scope: &Scope,
    method: Method,
) -> Result<()> {
    match scope {
        Scope::All => every_board(context, known, method).0,
        Scope::One(on) => one_ground(context, known, on, method),
        Scope::Strip(along) => strip::settle(context, known, along, method),
        &Scope::Diagrams(kind) => diagrams::settle(context, known, kind),
    }
}

/// Proves fixed count on every board, if there is a law or a structure. Most patterns that have a small
/// counterexample are given up within milliseconds.
pub(crate) fn seek_theorem(context: &Context, known: &mut Known) -> Result<()> {
    seek_theorem_by(context, known, Method::Auto)
}

pub(crate) fn seek_theorem_by(context: &Context, known: &mut Known, method: Method) -> Result<()> {
    Laws::by(context, known.family(), method).theorem(known, context).map(drop)
}

/// Proves what the pattern's blocks give at once and no law would give quickly.
pub(crate) fn prove_what_is_free(
    context: &Context,
    known: &mut Known,
    scope: &Scope,
) -> Result<()> {
    match scope.ground().and_then(Ground::shape) {
        Some(shape) => structure::prove_count_on(context, known, shape),
        None if laws::may_come_quickly(known.family()) => Ok(()),
        None => structure::prove_count(context, known),
    }
}

/// What could still settle fixed count on every board, once a search has been stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Prospect {
    /// The pattern's blocks do, but another method was asked for.
    Blocks,
    LawOrCounterexample,
    /// No law is being sought any more.
    Counterexample,
}

/// How the search ended, and what more of it could give.
pub(crate) fn every_board(
    context: &Context,
    known: &mut Known,
    method: Method,
) -> (Result<()>, Prospect) {
    let mut prospect = Prospect::LawOrCounterexample;
    let searched = prove_or_refute(context, known, method, &mut prospect);
    sort_by_board(known);
    (searched, if structure::is_built(known.family()) { Prospect::Blocks } else { prospect })
}

fn prove_or_refute(
    context: &Context,
    known: &mut Known,
    method: Method,
    prospect: &mut Prospect,
) -> Result<()> {
    let family = known.family().clone();
    let (mut laws, mut hunt) = (Laws::by(context, &family, method), Hunt::new(context));
    let mut cropping = family.single().map(|pattern| Cropping::new(context, pattern));
    let is_small = family.single().is_none_or(|pattern| {
        pattern.board().cells() <= SMALL_PATTERN && method != Method::Structure
    });
    let for_cropping = if is_small { 100 * MILLISECOND } else { 4 * SECOND };
    // A law that passes its first tests is nearly always true, so its proof gets the most.
    Portfolio::new()
        .with(is_small && !structure::is_built(&family), SECOND, |known, turn| {
            larger_boards::glance(known, turn).map(|()| Turn::Pass)
        })
        .with(true, for_cropping, |known, turn| {
            cropping.as_mut().map_or(Ok(Turn::Pass), |parts| crop(parts, known, turn, method))
        })
        .with(true, 4 * SECOND, |known, turn| {
            let sought = laws.theorem(known, turn);
            if !sought.as_ref().is_err_and(|error| error.kind() == ErrorKind::Stopped) {
                *prospect = Prospect::Counterexample;
            }
            sought
        })
        .with(true, SECOND, |known, turn| hunt.run(known, turn))
        .run(context, known, |known| Ok(known.count().is_some() || refuted_on(known).is_some()))?;
    match is_small {
        true => larger_boards::try_smaller(known, &context.with_budget(SECOND)),
        false => Ok(()),
    }
}

/// Refutes fixed count by a part of the pattern.
fn crop(
    parts: &mut Cropping,
    known: &mut Known,
    context: &Context,
    method: Method,
) -> Result<Turn> {
    let Some(failure) = parts.run(context)? else { return Ok(Turn::Pass) };
    let family = known.family().clone();
    let matrix = failure.padded(&family.patterns()[0])?;
    let on = &matrix.board().into();
    if method != Method::Structure && matrix.board().cells() <= SMALL_COUNTEREXAMPLE {
        refute(context, known, on, [&sampling::any_maximal(context, &family, on)?, &matrix])?;
    } else {
        failure.steps(on)?.into_iter().try_for_each(|step| context.prove(known, step).map(drop))?;
    }
    Ok(Turn::Over)
}

fn one_ground(context: &Context, known: &mut Known, on: &Ground, method: Method) -> Result<()> {
    on.require_dimension_of(known.family())?;
    let (board, full) = (on.board(), on.shape().is_none());
    if full && !known.family().patterns().iter().any(|p| p.board().fits_in(board)) {
        context.prove(known, NoRoom { size: board.clone() })?;
    }
    match on.shape() {
        _ if method != Method::Structure => {}
        Some(shape) => structure::prove_count_on(context, known, shape)?,
        None => structure::prove_count(context, known)?,
    }
    let allows = |wanted| method == wanted || method == Method::Auto;
    let (counts, tiny) = (allows(Method::Counter), board.cells() <= TINY_BOARD);
    let laws = RefCell::new(Laws::by(context, known.family(), method));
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
    refuted_within(known, &Scope::All).map(|on| on.board().clone())
}

/// The same among the grounds of a scope.
pub(crate) fn refuted_within(known: &Known, scope: &Scope) -> Option<Ground> {
    let is_within = |on: &Ground| match (scope, on) {
        (Scope::All, Ground::Board(_)) => true,
        (Scope::Strip(strip), Ground::Board(board)) => strip.holds(board),
        (Scope::Diagrams(diagrams), Ground::Shape(shape)) => {
            let own = Shapes::of(shape.cells()).filter(|_| shape.copies() == Copies::Inside);
            own.is_some_and(|own| diagrams.shapes().include(own))
        }
        _ => scope.ground() == Some(on),
    };
    let grounds = known.lemmas().filter_map(|lemma| match lemma {
        Lemma::Example { on, .. } => Some(on),
        _ => None,
    });
    let refuted = grounds.unique().filter(|on| is_within(on) && is_refuted(known, on));
    refuted.min_by_key(|on| on.available()).cloned()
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
