//! Single matrices, and matrices that stretch, for `lean/Avoidsat/Inspect.lean` and `Stretch.lean`.

use itertools::Itertools;

use super::Script;
use super::boards::Boards;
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
    let Survey::Contains { pattern, cells } =
        script.patterns.survey(matrix, &script.context.stop)?
    else {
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
fn copies(script: &Script, matrix: &Matrix) -> Result<String> {
    require_small(matrix)?;
    require_searchable(script, matrix.board().sides())?;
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

/// A proof that some maximal matrix has the sides and the weight of this one.
pub(super) fn exists(script: &mut Script, matrix: &Matrix) -> Result<String> {
    let name = format!("weighs{}", matrix.weight());
    let maximal = maximal(script, &name, matrix)?;
    script.data(format!("{name} : Matrix := {}", written(matrix)));
    Ok(format!("⟨{name}, rfl, {maximal}, by decide +kernel⟩"))
}

/// A proof that each of the boards has a maximal matrix of the weight in the goal: this one, with
/// its marked lines repeated.
pub(super) fn stretched(
    script: &mut Script,
    boards: Boards,
    matrix: &Matrix,
    marks: &[usize],
) -> Result<String> {
    let sides = matrix.board().sides();
    let enough = script.patterns.extent().into_iter().map(|side| side - 1).collect_vec();
    require_searchable(script, &sides.iter().zip(&enough).map(|(n, more)| n + more).collect_vec())?;
    let (copies, growth) = (copies(script, matrix)?, growth(marks, &matrix.points()));
    script.import("Stretch");
    script.data(format!(
        "stretchable : Stretchable := ⟨{},\n  {}, {}, {copies},\n  {growth}⟩",
        written(matrix),
        list(marks),
        list(enough)
    ));
    script.add("theorem stretches : stretchable.check patterns = true := by decide +kernel");
    let (opening, extra) = boards.beyond(sides);
    Ok(format!(
        "(by{opening}
  obtain ⟨M, board, maximal, weight⟩ := stretchable.sound stretches {extra}
  refine ⟨M, board, maximal, weight.trans ?_⟩
  sum_growth stretchable)"
    ))
}

/// The same for the frame of a single pattern.
pub(super) fn frame(script: &mut Script, boards: Boards, pattern: &Matrix) -> String {
    let root = pattern.points().swap_remove(0);
    let margins =
        root.iter().zip(pattern.board().sides()).map(|(i, k)| format!("({i}, {})", k - 1 - i));
    script.import("Frame");
    script.data(format!("margins : List (Nat × Nat) := {}", list(margins)));
    format!(
        "(by{}
  refine (frame (P := {}) {} margins (by decide +kernel) _ (by rfl)).imp
    fun M ⟨board, maximal, weight⟩ => ⟨board, maximal, ?_⟩
  clear board maximal
  sum_rooms [margins])",
        boards.opening(),
        written(pattern),
        list(root)
    )
}

/// The `Growth` of the ones, on the last axes.
fn growth(marks: &[usize], ones: &[Vec<usize>]) -> String {
    let Some((&mark, rest)) = marks.split_first() else { return format!(".weight {}", ones.len()) };
    let marked = ones.iter().filter(|one| one[one.len() - marks.len()] == mark).cloned();
    format!(".axis ({}) ({})", growth(rest, ones), growth(rest, &marked.collect_vec()))
}
