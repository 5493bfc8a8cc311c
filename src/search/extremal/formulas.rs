//! Which shortcuts and counters a query about weight gets.

use itertools::Itertools;

use crate::encode::extremal::{Bound, Shortcuts, Symmetry, sortable};
use crate::encode::{Counter, Goal, Query};
use crate::error::Result;
use crate::matrix::{Board, Family};
use crate::solve::choices;

/// Beyond this dimension there are too many ways to exchange the axes; only swaps are tried.
const ALL_TURNS_UP_TO: usize = 4;
const MOST_SYMMETRIES: usize = 64;

/// Symmetries of the family, without the identity.
pub(super) fn symmetries(family: &Family) -> Vec<Symmetry> {
    let dimension = family.dimension();
    let moved = |axes: &[usize]| axes.iter().enumerate().filter(|(a, axis)| a != *axis).count();
    let turns = (0..dimension).permutations(dimension);
    let flips = (0..dimension).map(|_| [false, true]).multi_cartesian_product();
    turns
        .filter(|axes| dimension <= ALL_TURNS_UP_TO || moved(axes) <= 2)
        .cartesian_product(flips.collect_vec())
        .map(|(axes, flipped)| Symmetry { axes, flipped })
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

/// The query for a goal, with every shortcut that the family allows.
pub(super) fn narrowed(
    family: &Family,
    symmetries: &[Symmetry],
    board: &Board,
    goal: Goal,
    encoding: choices::Encoding,
    bounds: Vec<Bound>,
) -> Result<(Query, Shortcuts)> {
    let mut query = choices::query(family, board, goal, encoding)?;
    let sorted = (0..board.dimension()).filter(|&axis| sortable(family, axis)).collect_vec();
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
