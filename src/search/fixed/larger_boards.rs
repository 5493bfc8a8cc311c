//! Looks for a counterexample on growing boards, rectangles included, and certifies those it passes.

use itertools::Itertools;

use super::counter::{self, Halves, Pair};
use crate::certificate::fixed::ProvedBoard;
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family};
use crate::search::greedy::Filler;
use crate::solve::Context;

/// Each board of the first look gets this many steps of sampling.
const GLANCE_STEPS: f64 = 4e5;
const GLANCE_BOARDS: usize = 24;
/// After this many boards in a row resist, the larger ones wait for the next round.
const PATIENCE: usize = 4;

/// Boards by how far they pass the smallest on which a pattern fits, then by their number of cells.
fn boards(family: &Family) -> impl Iterator<Item = Board> {
    let shortest =
        |axis| family.patterns().iter().map(|p| p.board().sides()[axis]).min().unwrap_or(1);
    let least = (0..family.dimension()).map(shortest).collect_vec();
    let shell = move |excess: usize| {
        let all = least.iter().map(|&k| k..=k + excess).multi_cartesian_product();
        let outer = all.filter(|sides| sides.iter().zip(&least).any(|(n, k)| n - k == excess));
        outer.filter_map(|sides| Board::new(&sides).ok()).sorted_by_key(Board::cells)
    };
    (0..).flat_map(shell).filter(|board| family.patterns().iter().any(|p| p.board().fits_in(board)))
}

/// A quick look by sampling alone, which refutes most patterns in milliseconds.
pub(super) fn glance(context: &Context, family: &Family) -> Result<Option<Pair>> {
    let mut random = context.random();
    let cheap = |board: &Board| Filler::cost(family, board) <= GLANCE_STEPS;
    for board in boards(family).take(GLANCE_BOARDS).filter(cheap) {
        if let Some(pair) = counter::sample(context, family, &board, GLANCE_STEPS, &mut random)? {
            return Ok(Some(pair));
        }
    }
    Ok(None)
}

/// Runs until it finds a counterexample or is stopped. Every round triples the effort on each board,
/// so that a hard board without a counterexample cannot hide a larger one with an easy one. Boards
/// that are `proved` already are passed over.
pub(super) fn search(
    context: &Context,
    family: &Family,
    proved: &mut Vec<ProvedBoard>,
) -> Result<Option<Pair>> {
    let (mut upcoming, mut random) = (boards(family), context.random());
    let mut open: Vec<Halves> = Vec::new();
    let mut conflicts = counter::SHORT_TRY;
    for round in 1.. {
        let (mut index, mut passed) = (0, 0);
        while index < PATIENCE + round && passed < 2 * GLANCE_BOARDS {
            if index == open.len() {
                let is_new = |board: &Board| proved.iter().all(|done| done.size != *board);
                let Some(board) = upcoming.find(is_new) else { return Ok(None) };
                open.push(Halves::new(context, family, &board)?);
            }
            let halves = &mut open[index];
            context.report(format_args!("looking for a counterexample on {}", halves.board));
            let steps = 300.0 * f64::from(conflicts);
            let mut found = counter::sample(context, family, &halves.board, steps, &mut random)?;
            if found.is_none() {
                found = halves.solve(context, Some(conflicts)).if_feasible()?.flatten();
            }
            if found.is_some() {
                return Ok(found);
            }
            if halves.is_settled() {
                proved.push(ProvedBoard { size: halves.board.clone(), proof: halves.proof() });
                open.remove(index);
                passed += 1;
            } else {
                index += 1;
            }
        }
        conflicts = conflicts.saturating_mul(3);
    }
    Ok(None)
}
