//! How fast ex grows. The methods are described in `docs/methods.md`.

mod automata;
mod parts;
mod reduce;

use itertools::Itertools;

pub(super) use self::automata::corner;
use self::automata::{Hunt, LADDER, RICH, Sketch};
use self::parts::Targets;
use super::portfolio::MILLISECOND;
use crate::claim::Verdict;
use crate::claim::growth::Orders;
use crate::error::{Attempt, Result};
use crate::matrix::Board;
use crate::rules::Known;
use crate::rules::growth::{Alternation, Automatic, Cycles, Ending, Order, require_plane};
use crate::solve::Context;
use crate::stop::Work;

/// What one sketch of an automaton may take, when growth is the question and when it is not.
const SKETCH_WORK: Work = 500 * MILLISECOND;
const GLANCE_WORK: Work = 200 * MILLISECOND;

pub(super) fn settle(context: &Context, known: &mut Known) -> Result<()> {
    require_plane(known.family())?;
    reduce(context, known, Ending::Counting)?;
    reduce(context, known, Ending::Bars)?;
    cycles(context, known)?;
    // Published theorems are quickly tried, and no automaton need be sought against one.
    reduce(context, known, Ending::Permutation)?;
    let is_open = Orders::of(known, true).0.verdict() == Verdict::Unknown;
    if is_open && let Some(parts) = parts::alternating(known.family(), &context.stop)? {
        context.prove(known, Alternation { parts })?;
    }
    LADDER.iter().try_for_each(|&sketch| climb(context, known, sketch, SKETCH_WORK))
}

/// Whether ex is quickly shown to be superlinear, with no assumption.
pub(super) fn glance(context: &Context, known: &mut Known) -> Result<bool> {
    if known.family().dimension() != 2 {
        return Ok(false);
    }
    cycles(context, known)?;
    climb(context, known, LADDER[1], GLANCE_WORK)?;
    Ok(Orders::of(known, false).0.verdict() == Verdict::Superlinear)
}

/// Proves the heaviest automatic matrix that is found for this board, if it has over `found` ones.
pub(super) fn fill(
    context: &Context,
    known: &mut Known,
    board: &Board,
    found: usize,
) -> Result<()> {
    if board.dimension() != 2 {
        return Ok(());
    }
    let (targets, turn) =
        (Targets::new(context, known.family())?, context.with_budget(GLANCE_WORK));
    let mut best = None;
    let mut search = || {
        let (mut hunt, mut most) = (Hunt::new(&turn, &targets, RICH)?, found);
        while let Some(draft) = hunt.next()? {
            for loops_first in [true, false] {
                let matrices = hunt.enriched(draft.clone(), loops_first)?;
                if matrices.weight(board) > most {
                    most = matrices.weight(board);
                    best = Some(matrices);
                }
            }
        }
        Ok(())
    };
    search().if_feasible()?;
    if let Some(matrices) = best {
        let parts = targets.least_parts(&matrices, &context.stop)?;
        context.prove(known, Automatic { parts, matrices, logs: RICH.logs })?;
    }
    context.stop.poll()
}

fn reduce(context: &Context, known: &mut Known, ending: Ending) -> Result<()> {
    for pattern in known.family().clone().patterns() {
        let upper = Orders::of(known, true).0.upper_order;
        if let Some(reduction) = reduce::below(upper, pattern, ending, &context.stop)? {
            context.prove(known, reduction)?;
        }
    }
    Ok(())
}

fn cycles(context: &Context, known: &mut Known) -> Result<()> {
    let densest = known.family().patterns().iter().map(|p| parts::densest(p, &context.stop));
    if let Some(parts) = densest.process_results(|parts| parts.collect())? {
        context.prove(known, Cycles { parts })?;
    }
    Ok(())
}

/// Looks for an automaton of this sketch, if it could raise the lower order.
fn climb(context: &Context, known: &mut Known, sketch: Sketch, work: Work) -> Result<()> {
    let Orders { lower_order, upper_order, .. } = Orders::of(known, true).0;
    let (logs, order) = (sketch.logs, Order { logs: sketch.logs, ..Order::LINEAR });
    let has_the_last = logs < 2 || lower_order >= Some(Order { logs: logs - 1, ..order });
    if lower_order >= Some(order) || order > upper_order || !has_the_last {
        return Ok(());
    }
    context.report(format_args!("looking for matrices with {order} ones"));
    let (targets, turn) = (Targets::new(context, known.family())?, context.with_budget(work));
    let found = Hunt::new(&turn, &targets, sketch).and_then(|mut hunt| hunt.next());
    if let Some(draft) = found.if_feasible()?.flatten() {
        let matrices = draft.matrices()?;
        let parts = targets.least_parts(&matrices, &context.stop)?;
        context.prove(known, Automatic { parts, matrices, logs })?;
    }
    context.stop.poll()
}
