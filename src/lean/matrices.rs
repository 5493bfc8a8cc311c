//! Single matrices, for `lean/Avoidsat/Inspect.lean` and `Cropped.lean`.

use std::cmp::Reverse;

use itertools::Itertools;

use super::script::Script;
use super::syntax::{batches, column, list, matrix as written, packed};
use crate::error::{Result, fail, require};
use crate::matrix::{Family, Matrix, Survey, Symmetry};
use crate::rules::cropped::Cropped;
use crate::rules::{Lemma, Step};
use crate::search::copies::choices;

const MOST_CELLS: usize = 1024;
/// Of a matrix in which Lean looks at a part only.
const MOST_PADDED_CELLS: usize = 2048;
/// The choices of lines that Lean tries, to show that a matrix avoids.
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

pub(super) fn require_few(placements: f64, sides: &[usize]) -> Result<()> {
    let (few, board) = (placements <= MOST_PLACEMENTS, sides.iter().join("x"));
    require!(few, Limit, "the patterns fit on {board} in too many ways for Lean's kernel");
    Ok(())
}

/// Fails if it would take Lean too long to see that a matrix with these sides avoids the patterns.
/// It tries no choices on the first axis.
pub(super) fn require_searchable(family: &Family, sides: &[usize]) -> Result<()> {
    let placements = |pattern: &Matrix| {
        sides.iter().zip(pattern.board().sides()).skip(1).map(choices).product::<f64>()
    };
    require_few(family.patterns().iter().map(placements).sum(), sides)
}

/// A `Copy` in a matrix that has one, and its cells.
pub(super) fn copy(
    script: &Script,
    family: &Family,
    matrix: &Matrix,
) -> Result<(String, Vec<usize>)> {
    let Survey::Contains { pattern, cells } = family.survey(matrix, script.stop)? else {
        fail!(Rejected, "a matrix has no copy where it should");
    };
    let shape = &family.patterns()[pattern];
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
pub(super) fn copies(script: &Script, family: &Family, matrix: &Matrix) -> Result<String> {
    require_small(matrix)?;
    if script.solver.is_none() {
        return Ok(String::new());
    }
    let blocked = |cell| {
        let mut more = matrix.clone();
        more.set(cell, true);
        Ok(copy(script, family, &more)?.0)
    };
    let zeros = matrix.entries().iter().positions(|&entry| !entry);
    Ok(batches(zeros.map(blocked).collect::<Result<Vec<_>>>()?))
}

/// A proof that the matrix with this name is maximal.
pub(super) fn maximal(script: &mut Script, name: &str, matrix: &Matrix) -> Result<String> {
    script.import("Inspect");
    require_small(matrix)?;
    require_searchable(script.patterns, matrix.board().sides())?;
    let copies = copies(script, script.patterns, matrix)?;
    script.data(format!("{name}Copies : List (List Matrix.Copy) := {copies}"));
    Ok(format!("Matrix.maximal_of_copies {name}Copies (by decide +kernel)"))
}

/// A proof of its sides, that it is maximal, and of its weight.
pub(super) fn weighed(script: &mut Script, name: &str, matrix: &Matrix) -> Result<String> {
    let crop =
        script.known.steps().iter().find_map(|proved| match (proved.step(), proved.lemma()) {
            (Step::Cropped(step), Lemma::Example { matrix: Some(own), .. }) if own == matrix => {
                Some(step)
            }
            _ => None,
        });
    if let Some(step) = crop {
        return padded(script, name, step);
    }
    let maximal = maximal(script, name, matrix)?;
    script.import("Packed");
    Ok(format!("⟨rfl, {maximal}, Matrix.weight_of (by decide +kernel)⟩"))
}

/// The same, by a matrix for a part of the pattern.
fn padded(script: &mut Script, name: &str, step: &Cropped) -> Result<String> {
    let Cropped { on, at, part: size, matrix } = step;
    let (board, fits) = (on.board(), on.board().cells() <= MOST_PADDED_CELLS);
    require!(fits, Limit, "Lean's kernel pads matrices to {MOST_PADDED_CELLS} cells, not {board}");
    let part = script.patterns.patterns()[0].part(at, size)?;
    let (large, small) = (matrix.board().sides(), size.sides());
    let room = |&axis: &usize| Reverse(choices((&large[axis], &small[axis])) as u64);
    let axes = (0..at.len()).sorted_by_key(room).collect();
    let order = Symmetry { axes, ..Symmetry::identity(at.len()) };
    require_searchable(
        &Family::new(vec![order.image(&part)])?,
        order.board(matrix.board())?.sides(),
    )?;
    let copies = copies(script, &Family::new(vec![part.clone()])?, matrix)?;
    let (at, part, matrix, order) = (list(at), packed(&part), packed(matrix), list(&order.axes));
    script.import("Cropped");
    script.data(format!("{name}Part : Cropped := ⟨{at}, {part},\n  {matrix}, {order}, {copies}⟩"));
    Ok(format!("⟨rfl, {name}Part.sound (by decide +kernel) (by decide +kernel)⟩"))
}
