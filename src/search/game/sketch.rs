//! A position on a board of any size, drawn on a small one that has the same legal moves.
//!
//! The ones of a copy lie on lines that hold a one. Its other lines are the pattern's empty lines,
//! which are few, so a long run of empty lines can be cut short.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::error::Result;
use crate::matrix::{Board, Family, Matrix, Survey};
use crate::stop::Stop;

/// As [`Family::survey`], for the matrix with these ones. Of the legal moves on lines that hold no
/// one, some are left out, but never all.
pub(crate) fn survey(
    family: &Family,
    board: &Board,
    ones: &BTreeSet<usize>,
    stop: &Stop,
) -> Result<Survey> {
    let kept = |axis: usize| {
        let used = ones.iter().map(|&cell| board.coordinate(cell, axis)).sorted().dedup();
        kept_lines(&used.collect_vec(), board.sides()[axis], most_empty_lines(family, axis))
    };
    let lines = (0..board.dimension()).map(kept).collect_vec();
    let small = Board::new(&lines.iter().map(Vec::len).collect_vec())?;
    let on_board = |cell: usize| {
        board.cell(&small.point(cell).iter().zip(&lines).map(|(&x, lines)| lines[x]).collect_vec())
    };
    let sketch = Matrix::from_fn(&small, |cell| ones.contains(&on_board(cell)))?;
    Ok(match family.survey(&sketch, stop)? {
        Survey::Avoids { open } => {
            Survey::Avoids { open: open.into_iter().map(on_board).collect() }
        }
        Survey::Contains { pattern, cells } => {
            Survey::Contains { pattern, cells: cells.into_iter().map(on_board).collect() }
        }
    })
}

/// The most empty lines that a pattern has on this axis.
pub(super) fn most_empty_lines(family: &Family, axis: usize) -> usize {
    let empty = |pattern: &Matrix| {
        let used = pattern.points().iter().map(|point| point[axis]).unique().count();
        pattern.board().sides()[axis] - used
    };
    family.patterns().iter().map(empty).max().unwrap_or(0)
}

/// The used lines, and of each run between them one line with `room` others on either side.
fn kept_lines(used: &[usize], side: usize, room: usize) -> Vec<usize> {
    let (mut kept, mut start) = (Vec::new(), 0);
    for &end in used.iter().chain([&side]) {
        let cut = end.min(start + room + 1);
        kept.extend((start..cut).chain(end.saturating_sub(room).max(cut)..end));
        kept.extend((end < side).then_some(end));
        start = end + 1;
    }
    kept
}
