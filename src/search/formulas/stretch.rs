//! Heavy or light stretchable matrices, from the solver.
//!
//! The marked lines pass through the middle of the board. That loses nothing on a large enough board,
//! since a stretched matrix is itself stretchable.

use itertools::{Itertools, izip};
use rustc_hash::FxHashSet;

use super::sums;
use crate::encode::law::Polynomial;
use crate::encode::{FALSE, Goal, Lit, TRUE};
use crate::error::{Attempt, Result, require};
use crate::matrix::{Board, Family, Matrix, copies};
use crate::rules::Known;
use crate::rules::stretchable::{self, Stretchable};
use crate::search::copies::CopyIndex;
use crate::solve::{Context, Incremental, Tuning, choices};

const MOST_CELLS: usize = 400;
const MOST_INCIDENCES: f64 = 4e6;

/// The matrix that is 0 only at the pattern's first 1.
pub(super) fn frame(family: &Family) -> Option<Stretchable> {
    let pattern = family.single()?;
    let root = pattern.ones().next()?;
    let matrix = Matrix::from_fn(pattern.board(), |cell| cell != root).ok()?;
    Some(Stretchable { matrix, lines: pattern.board().point(root) })
}

pub(super) fn weight(matrix: &Stretchable) -> Result<Polynomial> {
    Ok(sums::expanded(&stretchable::weight(matrix)?))
}

/// Looks for a better matrix than `best`, with so many lines on each side of the marked ones.
pub(super) fn improve(
    context: &Context,
    family: &Family,
    heavy: bool,
    reach: &[usize],
    conflicts: u32,
    best: &mut Option<Stretchable>,
) -> Result<()> {
    let board = Board::new(&reach.iter().map(|lines| 2 * lines + 1).collect_vec())?;
    context.report(format_args!("looking for a stretchable {board} matrix"));
    let mut solver = solver(context, family, &board, reach)?;
    let solve = |solver: &mut Incremental, assumptions: &[Lit]| {
        let found = solver.solve(assumptions, Some(conflicts)).unless_stopped()?;
        context.stop.poll()?;
        (found == Some(true)).then(|| solver.model(board.cells()).matrix(&board)).transpose()
    };
    let mut keep = |matrix: &Matrix| {
        let found = Stretchable { matrix: matrix.clone(), lines: reach.to_vec() };
        let old = best.as_ref().map(weight).transpose()?;
        if sums::beats(!heavy, &weight(&found)?, old.as_ref()) {
            *best = Some(shrunk(context, family, found));
        }
        Ok(best.as_ref().and_then(|best| centred(best, &board, reach)))
    };
    let Some(mut matrix) = solve(&mut solver, &[])? else { return Ok(()) };
    matrix = keep(&matrix)?.unwrap_or(matrix);
    // The cells on the most marked lines are repeated the most, so they are settled first.
    for marked in (0..reach.len()).rev() {
        let lines =
            |&cell: &usize| izip!(board.point(cell), reach).filter(|(x, r)| x == *r).count();
        let cells = (0..board.cells()).filter(|cell| lines(cell) == marked).collect_vec();
        let unwanted = |matrix: &Matrix| cells.iter().filter(|&&c| matrix.get(c) != heavy).count();
        let literals = cells.iter().map(|&c| (c as Lit + 1) * if heavy { -1 } else { 1 });
        let at_least = counter(&mut solver, literals, unwanted(&matrix) + 1);
        while let Some(better) = solve(&mut solver, &[-at_least[unwanted(&matrix)]])? {
            keep(&better)?;
            matrix = better;
        }
        solver.add(&[-at_least[unwanted(&matrix) + 1]]);
    }
    Ok(())
}

/// Its models are the stretchable matrices on the board with these lines marked.
fn solver(
    context: &Context,
    family: &Family,
    board: &Board,
    lines: &[usize],
) -> Result<Incremental> {
    let (extent, stop) = (family.extent(), &context.stop);
    let long = Board::new(&izip!(board.sides(), &extent).map(|(n, k)| n + k - 1).collect_vec())?;
    let small =
        board.cells() <= MOST_CELLS && CopyIndex::incidences(family, &long) <= MOST_INCIDENCES;
    require!(small, Limit, "the board {board} is too large to search for a stretchable matrix");
    let query = choices::query(family, board, Goal::Maximal(None), context.encoding, stop)?;
    let mut solver = Incremental::new(context, &query.encode(family, board, stop)?.cnf, &TUNING)?;
    let zero = |cell: usize| {
        let source = izip!(long.point(cell), lines, &extent)
            .map(|(x, &line, k)| x.min(line).max((x + 1).saturating_sub(*k)));
        -(board.cell(&source.collect_vec()) as Lit + 1)
    };
    let (zeros, mut known) = ((0..long.cells()).map(zero).collect_vec(), FxHashSet::default());
    copies(family, &long, stop, |copy| {
        let clause = copy.iter().map(|&cell| zeros[cell]).sorted().dedup().collect_vec();
        if !known.contains(&clause) {
            solver.add(&clause);
            known.insert(clause);
        }
    })?;
    Ok(solver)
}

const TUNING: Tuning = Tuning { conflicts: None, options: &[("inprocessing", 0), ("phase", 0)] };

/// For each number up to `most`, a literal that is true if at least so many of these are.
fn counter(solver: &mut Incremental, literals: impl Iterator<Item = Lit>, most: usize) -> Vec<Lit> {
    let mut at_least = vec![FALSE; most + 1];
    at_least[0] = TRUE;
    for literal in literals {
        for number in (1..=most).rev() {
            if at_least[number - 1] != FALSE {
                let next = solver.fresh();
                solver.add(&[-at_least[number], next]);
                solver.add(&[-at_least[number - 1], -literal, next]);
                at_least[number] = next;
            }
        }
    }
    at_least
}

/// The matrix stretched to this board so that these lines repeat its marked ones, if it can be.
fn centred(matrix: &Stretchable, board: &Board, lines: &[usize]) -> Option<Matrix> {
    let own = izip!(&matrix.lines, matrix.matrix.board().sides());
    let fits =
        own.zip(lines).all(|((&line, &side), &reach)| line <= reach && side - line <= reach + 1);
    fits.then(|| stretchable::stretched(matrix, board).ok()).flatten()
}

/// Without the copies of its marked lines that it can spare, so that it fits on smaller boards.
pub(super) fn shrunk(context: &Context, family: &Family, mut matrix: Stretchable) -> Stretchable {
    let without = |matrix: &Stretchable, axis: usize, earlier: bool| {
        let (whole, mut lines) = (&matrix.matrix, matrix.lines.clone());
        let mut sides = whole.board().sides().to_vec();
        sides[axis] -= 1;
        lines[axis] = lines[axis].checked_sub(earlier.into()).filter(|&line| line < sides[axis])?;
        let board = Board::new(&sides).ok()?;
        let entry = |cell| {
            let mut point = board.point(cell);
            point[axis] += usize::from(point[axis] > lines[axis]);
            whole.get(whole.board().cell(&point))
        };
        let smaller = Stretchable { matrix: Matrix::from_fn(&board, entry).ok()?, lines };
        let same = stretchable::stretched(&smaller, whole.board()).ok()? == *whole;
        (same && Known::new(family).prove(&mut context.limited_session(), smaller.clone()).is_ok())
            .then_some(smaller)
    };
    for (axis, earlier) in (0..matrix.lines.len()).cartesian_product([false, true]) {
        while let Some(smaller) = without(&matrix, axis, earlier) {
            matrix = smaller;
        }
    }
    matrix
}
