//! Looks for two weights among maximal matrices that are made greedily.

use fastrand::Rng;
use itertools::Itertools;

use super::{larger_boards, maximal_matrices, refute, refuted_on};
use crate::error::{Attempt, Result, require};
use crate::matrix::{Board, Family, Ground, Matrix, Objective};
use crate::rules::Known;
use crate::search::copies::CopyIndex;
use crate::search::greedy::{self, Filler};
use crate::search::portfolio::Turn;
use crate::solve::Context;
use crate::stop::Work;

const SAMPLING_STEPS: f64 = 3e6;
/// Beyond this, a survey for each 1 would take hours.
const MOST_FILLED_CELLS: usize = 1 << 16;
const ENLARGEMENTS: usize = 8;

/// Some maximal matrix.
pub(super) fn any_maximal(context: &Context, family: &Family, on: &Ground) -> Result<Matrix> {
    match on {
        Ground::Board(board) => greedy::any_maximal(context, family, board),
        Ground::Shape(_) => {
            completed(context, family, on, &Matrix::from_fn(on.board(), |_| false)?)
        }
    }
}

/// A maximal matrix that has all the ones of this avoider.
pub(super) fn completed(
    context: &Context,
    family: &Family,
    on: &Ground,
    avoider: &Matrix,
) -> Result<Matrix> {
    let cells = 0..on.board().cells();
    if on.shape().is_none() {
        return greedy::complete(family, avoider.clone(), &cells.collect_vec(), &context.stop);
    }
    let filler = Filler::over(on.board(), CopyIndex::on(family, on, &context.stop)?);
    Ok(filler.fill(avoider.ones().chain(cells)))
}

/// Completes the avoiders that are known, which may have been found for another question.
pub(super) fn complete_avoiders(known: &mut Known, context: &Context, on: &Ground) -> Result<Turn> {
    let avoiders = known.examples(Objective::Ex, on).filter_map(|(_, matrix, _)| matrix);
    for avoider in avoiders.cloned().collect_vec() {
        let first = any_maximal(context, known.family(), on)?;
        let second = completed(context, known.family(), on, &avoider)?;
        if refute(context, known, on, [&first, &second])? {
            break;
        }
    }
    Ok(Turn::Pass)
}

/// Takes no more than moments.
pub(super) fn sample_briefly(known: &mut Known, context: &Context, on: &Ground) -> Result<Turn> {
    if on.shape().is_some() || Filler::cost(known.family(), on.board()) <= SAMPLING_STEPS {
        let steps = SAMPLING_STEPS.min(1e3 * (on.board().cells() as f64).powi(2));
        sample(known, context, on, steps, &mut context.random())?;
    }
    Ok(Turn::Pass)
}

/// Whether random maximal matrices show two weights, within about this many steps.
pub(super) fn sample(
    known: &mut Known,
    context: &Context,
    on: &Ground,
    steps: f64,
    random: &mut Rng,
) -> Result<bool> {
    let Some(index) = CopyIndex::on(known.family(), on, &context.stop).if_feasible()? else {
        return context.stop.poll().map(|()| false);
    };
    let cost = (index.mean_degree() + 30) * on.board().cells();
    let filler = Filler::over(on.board(), index);
    let first = any_maximal(context, known.family(), on)?;
    let mut latest = first.clone();
    for turn in 0..(steps as usize / cost).max(4) {
        context.stop.spend(cost as Work)?;
        latest = if turn % 4 == 0 { filler.sample(random) } else { filler.vary(&latest, random) };
        if refute(context, known, on, [&first, &latest])? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Fills a large board around the matrices of a small counterexample, which often passes on a
/// difference that random matrices would not show.
pub(super) fn enlarge(known: &mut Known, context: &Context, board: &Board) -> Result<Turn> {
    board.require_listable()?;
    larger_boards::glance(known, context)?;
    let Some(small) = refuted_on(known) else { return Ok(Turn::Pass) };
    let (family, on) = (&known.family().clone(), &board.into());
    let small = maximal_matrices(known, &small.into()).cloned().collect_vec();
    context.report(format_args!("filling {board} matrices at random"));
    require!(
        board.cells() <= MOST_FILLED_CELLS,
        Limit,
        "the board {board} is too large to build a formula or matrices for"
    );
    let (filler, mut random) = (Filler::new(family, board, &context.stop).ok(), context.random());
    let mut first = family.single().map(|pattern| greedy::frame(pattern, board)).transpose()?;
    let unusual = |m: &&Matrix| family.frame_weight(m.board()) != Some(m.weight());
    for (attempt, seed) in small.iter().filter(unusual).cycle().take(ENLARGEMENTS).enumerate() {
        let placed = |point: Vec<usize>| {
            let sides = board.sides().iter().zip(seed.board().sides());
            let shift = |(x, (n, k)): (usize, (&usize, &usize))| x + (n - k) / 2;
            board.cell(&point.into_iter().zip(sides).map(shift).collect_vec())
        };
        let fits = seed.board().fits_in(board);
        let mut order = seed.points().into_iter().filter(|_| fits).map(placed).collect_vec();
        match attempt {
            0 => order.extend(0..board.cells()),
            _ => order.extend(greedy::biased_order(board, &mut random)),
        }
        let matrix = match &filler {
            Some(filler) => filler.fill(order),
            None => {
                greedy::complete(family, Matrix::from_fn(board, |_| false)?, &order, &context.stop)?
            }
        };
        if refute(context, known, on, [first.get_or_insert_with(|| matrix.clone()), &matrix])? {
            break;
        }
        context.stop.poll()?;
    }
    Ok(Turn::Pass)
}
