//! Chooses how the counter groups the cells, which can change the solver's time many times over.

use itertools::Itertools;

use crate::encode::{Counter, Goal, Query};
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Family};
use crate::search::greedy;
use crate::solve::{Context, Incremental, Tuning, choices};

const MOST_DIAGONALS: usize = 8;
const CONFLICTS_PER_TURN: u32 = 300;
const TURNS: usize = 20;

/// Groups by the lines or diagonals that settle "heavier" first on a smaller board, if any does.
pub(super) fn quickest(
    context: &Context,
    family: &Family,
    board: &Board,
) -> Result<Option<Counter>> {
    let d = board.dimension();
    let spare = if d == 2 { 3 } else { 2 };
    let sides = board.sides().iter().zip(family.extent());
    let small = Board::new(&sides.map(|(&n, k)| (n - 1).clamp(n.min(k), k + spare)).collect_vec())?;
    let weight = greedy::any_maximal(context, family, &small)?.weight();
    let query =
        choices::query(family, &small, Goal::Heavier(weight), context.encoding, &context.stop)?;
    let lines = (0..d).rev().map(|axis| (0..d).map(|a| isize::from(a == axis)).collect_vec());
    let signs = (0..d).map(|axis| if axis == 0 { vec![1] } else { vec![1, -1] });
    let mut runners = Vec::new();
    for step in lines.chain(signs.multi_cartesian_product().take(MOST_DIAGONALS)) {
        let query = Query { counter: Some(along(&small, &step)), ..query.clone() };
        let formula = query.encode(family, &small, &context.stop)?;
        runners.push((step, Incremental::new(context, &formula.cnf, &Tuning::default())?));
    }
    for _ in 0..TURNS {
        for (step, solver) in &mut runners {
            if solver.solve(&[], Some(CONFLICTS_PER_TURN)).unless_stopped()?.is_some() {
                return Ok(Some(along(board, step)));
            }
        }
        context.stop.poll()?;
    }
    Ok(None)
}

/// Cells share a group iff they differ by a multiple of the step, whose first entry but 0 is 1.
fn along(board: &Board, step: &[isize]) -> Counter {
    let axis = step.iter().position(|&s| s != 0).unwrap_or(0);
    choices::counter_by_groups(board, |cell| {
        let point = board.point(cell);
        point.iter().zip(step).map(|(&x, s)| x as isize - s * point[axis] as isize).collect_vec()
    })
}
