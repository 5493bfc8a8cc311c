//! Single matrices, for `lean/Avoidsat/Inspect.lean`.

use itertools::Itertools;

use super::script::Script;
use super::syntax::{batches, column, list, matrix as written};
use crate::error::{Result, fail, require};
use crate::matrix::{Family, Matrix, Survey};

const MOST_CELLS: usize = 1024;
/// The choices of lines, on all axes but the first, that Lean tries to show that a matrix avoids.
const MOST_PLACEMENTS: f64 = 5_000.0;

pub(super) fn require_small(matrix: &Matrix) -> Result<()> {
    let (board, fits) = (matrix.board(), matrix.board().cells() <= MOST_CELLS);
    require!(fits, Limit, "Lean's kernel checks matrices of up to {MOST_CELLS} cells, not {board}");
    Ok(())
}

pub(super) fn family(family: &Family) -> Result<String> {
    family.patterns().iter().try_for_each(require_small)?;
    Ok(column(family.patterns().iter().map(written)))
}

/// Fails if it would take Lean too long to see that a matrix with these sides avoids the patterns.
pub(super) fn require_searchable(script: &Script, sides: &[usize]) -> Result<()> {
    let choices = |(&n, &k): (&usize, &usize)| {
        (0..k).map(|i| n.saturating_sub(i) as f64 / (i + 1) as f64).product::<f64>()
    };
    let placements = |pattern: &Matrix| {
        sides.iter().zip(pattern.board().sides()).skip(1).map(choices).product::<f64>()
    };
    let few = script.patterns.patterns().iter().map(placements).sum::<f64>() <= MOST_PLACEMENTS;
    let board = sides.iter().join("x");
    require!(few, Limit, "the patterns fit on {board} in too many ways for Lean's kernel");
    Ok(())
}

/// A `Copy` in a matrix that has one.
pub(super) fn copy(script: &Script, matrix: &Matrix) -> Result<String> {
    Ok(copy_and_cells(script, matrix)?.0)
}

pub(super) fn copy_and_cells(script: &Script, matrix: &Matrix) -> Result<(String, Vec<usize>)> {
    let Survey::Contains { pattern, cells } = script.patterns.survey(matrix, script.stop)? else {
        fail!(Rejected, "a matrix has no copy where it should");
    };
    let shape = &script.patterns.patterns()[pattern];
    let ones = shape.points().into_iter().zip(cells.iter().copied()).collect_vec();
    // An empty line follows the line before it.
    let lines = |(axis, &side): (usize, &usize)| {
        list((0..side).scan(0, |next, line| {
            let one = ones.iter().find(|(point, _)| point[axis] == line);
            let at = one.map_or(*next, |&(_, cell)| matrix.board().coordinate(cell, axis));
            *next = at + 1;
            Some(at)
        }))
    };
    let lines = list(shape.board().sides().iter().enumerate().map(lines));
    Ok((format!("({pattern}, {lines})"), cells))
}

/// What blocks each zero of a maximal matrix.
pub(super) fn copies(script: &Script, matrix: &Matrix) -> Result<String> {
    require_small(matrix)?;
    require_searchable(script, matrix.board().sides())?;
    if script.solver.is_none() {
        return Ok(String::new());
    }
    let blocked = |cell| {
        let mut more = matrix.clone();
        more.set(cell, true);
        copy(script, &more)
    };
    let zeros = matrix.entries().iter().positions(|&entry| !entry);
    Ok(batches(zeros.map(blocked).collect::<Result<Vec<_>>>()?))
}

/// A proof that the matrix with this name is maximal.
pub(super) fn maximal(script: &mut Script, name: &str, matrix: &Matrix) -> Result<String> {
    script.import("Inspect");
    let copies = copies(script, matrix)?;
    script.data(format!("{name}Copies : List (List Matrix.Copy) := {copies}"));
    Ok(format!("Matrix.maximal_of_copies {name}Copies (by decide +kernel)"))
}
