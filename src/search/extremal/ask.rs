//! Asking the solver about a weight, with the shortcuts and counters that suit the query.

use itertools::Itertools;

use super::Weigher;
use crate::encode::extremal::{Bound, Shortcuts};
use crate::encode::{Containment, Counter, Goal, Order, Query, elimination_cost};
use crate::error::Result;
use crate::matrix::{Board, Family, Ground, Matrix, Objective, Symmetry, copy_count};
use crate::rules::refuted::Refuted;
use crate::solve::choices::{self, Encoding};
use crate::solve::{Context, Outcome, Tuning};
use crate::stop::Stop;

/// Beyond this dimension there are too many ways to exchange the axes; only swaps are tried.
const ALL_TURNS_UP_TO: usize = 4;
const MOST_SYMMETRIES: usize = 64;
const FEW_COPIES: f64 = 1000.0;

/// Symmetries of the family, without the identity.
pub(super) fn symmetries(family: &Family) -> Vec<Symmetry> {
    let dimension = family.dimension();
    let moved = |axes: &[usize]| axes.iter().enumerate().filter(|(a, axis)| a != *axis).count();
    let turns = (0..dimension).permutations(dimension);
    Symmetry::with_orders(turns.filter(|axes| dimension <= ALL_TURNS_UP_TO || moved(axes) <= 2))
        .skip(1)
        .filter(|s| {
            dimension <= ALL_TURNS_UP_TO || s.axes.is_sorted() || !s.flipped.contains(&true)
        })
        .filter(|symmetry| symmetry.preserves(family))
        .collect()
}

/// Adds slice after slice along an axis. Every partial sum is then a submatrix, and so is what it
/// leaves out.
fn sweep(board: &Board, axis: usize) -> Counter {
    let mut slices = vec![Vec::new(); board.sides()[axis]];
    for cell in 0..board.cells() {
        slices[board.coordinate(cell, axis)].push(Counter::Cell(cell + 1));
    }
    Counter::Sum(slices.into_iter().map(choices::balanced).collect())
}

/// The circuit, if it has about as few gates as there are copies. Its variables then shorten the
/// proofs by more than they slow the solver down.
fn small_circuit(family: &Family, board: &Board, stop: &Stop) -> Option<Containment> {
    let copies: f64 = family.patterns().iter().map(|pattern| copy_count(pattern, board)).sum();
    if copies < FEW_COPIES {
        return None;
    }
    let circuit = choices::containment(family, board, Encoding::Circuit, false, stop);
    let Containment::Circuit(orders) = &circuit else { return None };
    let gates = |(pattern, orders): (&Matrix, &Vec<Order>)| {
        let sides = board.sides().iter().zip(pattern.board().sides());
        let slack = sides.map(|(n, k)| n.saturating_sub(*k)).collect_vec();
        let roots = pattern.points().into_iter().zip(orders);
        roots.map(|(root, order)| elimination_cost(pattern, &root, order, &slack)).sum::<f64>()
    };
    (family.patterns().iter().zip(orders).map(gates).sum::<f64>() <= 1.25 * copies)
        .then_some(circuit)
}

/// The query for a goal, with every shortcut that the family allows.
pub(super) fn narrowed(
    family: &Family,
    symmetries: &[Symmetry],
    board: &Board,
    goal: Goal,
    encoding: Encoding,
    bounds: Vec<Bound>,
    stop: &Stop,
) -> Result<(Query, Shortcuts)> {
    let mut query = choices::query(family, board, goal, encoding, stop)?;
    if encoding == Encoding::Auto && query.containment == Containment::Direct {
        query.containment = small_circuit(family, board, stop).unwrap_or(Containment::Direct);
    }
    let sorted =
        (0..board.dimension()).filter(|&axis| family.ignores_order_along(axis)).collect_vec();
    // Sorting does more than a reflection along that axis could.
    let adds = |s: &&Symmetry| {
        !sorted.iter().any(|&axis| s.flipped[axis]) && s.board(board).is_ok_and(|b| b == *board)
    };
    let symmetries = symmetries.iter().filter(adds).take(MOST_SYMMETRIES).cloned().collect();
    // Which axis suits a pattern is hard to tell, and all of them together do best.
    query.counter = Some(sweep(board, 0));
    let counters = (1..board.dimension()).map(|axis| sweep(board, axis)).collect();
    Ok((query, Shortcuts { sorted, symmetries, bounds, counters }))
}

impl Weigher {
    /// Has the solver settle one goal, and keeps the matrix or the refutation.
    pub(super) fn ask(
        &mut self,
        context: &Context,
        on: &Ground,
        goal: Goal,
        conflicts: Option<u32>,
    ) -> Result<()> {
        let kind = match (goal, on) {
            (Goal::Semisaturating(least), Ground::Board(board)) => {
                return self.ask_shrunk(context, board, least, conflicts);
            }
            (Goal::Semisaturating(_), _) => Objective::Ssat,
            (Goal::Heavier(_), _) => Objective::Ex,
            _ => Objective::Sat,
        };
        let found = self.solve(context, on, goal, conflicts)?;
        found.map_or(Ok(()), |matrix| self.keep(context, kind, on, matrix))
    }

    /// A matrix that meets the goal. If there is none, that becomes a lemma.
    pub(super) fn solve(
        &mut self,
        context: &Context,
        on: &Ground,
        goal: Goal,
        conflicts: Option<u32>,
    ) -> Result<Option<Matrix>> {
        let board = on.board();
        context.stop.poll()?;
        context.report(format_args!("{board}: is there any {}?", goal.describe()));
        let bounds = match (goal, on) {
            (Goal::Heavier(_), Ground::Board(_)) => self.bounds_within(context, board)?,
            _ => Vec::new(),
        };
        let (query, shortcuts) = self.query(context, on, goal, bounds)?;
        let formula = query.encode_on(&self.family, on, shortcuts.as_ref(), &context.stop)?;
        let (label, tuning) =
            (format!("{board}-{}", goal.name()), Tuning { conflicts, ..Tuning::COUNTING });
        let outcome = context.solve_hard(&label, &formula, &tuning)?;
        // The checker builds its own, and two need not be held at once.
        drop(formula);
        match outcome {
            Outcome::Model(model) => model.matrix(board).map(Some),
            Outcome::Refuted(refutation) => {
                let step = Refuted { on: on.clone(), query, shortcuts, refutation };
                context.prove(&mut self.known, step).map(|_| None)
            }
        }
    }

    pub(super) fn query(
        &self,
        context: &Context,
        on: &Ground,
        goal: Goal,
        bounds: Vec<Bound>,
    ) -> Result<(Query, Option<Shortcuts>)> {
        let Self { family, symmetries, .. } = self;
        match on {
            Ground::Shape(shape) => Ok((choices::shaped_query(shape, goal), None)),
            Ground::Board(board) => {
                narrowed(family, symmetries, board, goal, context.encoding, bounds, &context.stop)
                    .map(|(query, shortcuts)| (query, Some(shortcuts)))
            }
        }
    }
}
