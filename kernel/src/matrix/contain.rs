//! Containment, by trying the places where a pattern could sit.
//!
//! A placement puts the pattern's line `i` of an axis on the board's line `i + t`. Along each axis
//! the shifts `t` never fall, and lie between 0 and the board's side less the pattern's. Empty
//! lines need no shift of their own: the shifts of the others already leave them room.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::{Board, Family, Matrix};
use crate::error::{Result, require};
use crate::limits;
use crate::stop::Stop;

/// Visits, in lexicographic order, every list of shifts with `shift[i] <= slack[axes[i]]` that
/// never falls along an axis. Equal axes must be adjacent in `axes`.
pub fn each_shift_list(
    axes: &[usize],
    slack: &[usize],
    mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
) {
    let mut shifts = vec![0; axes.len()];
    while visit(&shifts).is_continue() {
        let Some(bumped) = (0..axes.len()).rfind(|&i| shifts[i] < slack[axes[i]]) else { return };
        shifts[bumped] += 1;
        for i in bumped + 1..axes.len() {
            shifts[i] = if axes[i] == axes[bumped] { shifts[bumped] } else { 0 };
        }
    }
}

/// How many lists [`each_shift_list`] visits.
fn shift_list_count(axes: &[usize], slack: &[usize]) -> f64 {
    let on_axis = |(lines, &axis): (usize, &usize)| {
        (1..=lines).map(|i| (slack[axis] + i) as f64 / i as f64).product::<f64>()
    };
    axes.iter().dedup_with_count().map(on_axis).product()
}

/// The lines of a pattern that hold a 1, on its first few axes, and their freedom on a board.
struct Lines {
    axes: Vec<usize>,
    slack: Vec<usize>,
    strides: Vec<usize>,
    /// Each 1: its cell when nothing is shifted, and its lines as indices into `axes`.
    ones: Vec<(usize, Vec<usize>)>,
}

impl Lines {
    /// `None` if the pattern does not fit on the board.
    fn new(pattern: &Matrix, board: &Board, axes: usize) -> Option<Self> {
        let sides = board.sides().iter().zip(pattern.board().sides());
        let slack = sides.map(|(n, k)| n.checked_sub(*k)).collect::<Option<_>>()?;
        let points = pattern.points();
        let lines_of = |point: &[usize]| point[..axes].iter().copied().enumerate().collect_vec();
        let lines = points.iter().flat_map(|p| lines_of(p)).sorted().dedup().collect_vec();
        let index = |line: (usize, usize)| lines.partition_point(|&other| other < line);
        let one = |p: &Vec<usize>| (board.cell(p), lines_of(p).into_iter().map(index).collect());
        Some(Self {
            axes: lines.iter().map(|&(axis, _)| axis).collect(),
            slack,
            strides: lines.iter().map(|&(axis, _)| board.stride(axis)).collect(),
            ones: points.iter().map(one).collect(),
        })
    }

    /// Visits the cells of the ones under each choice of shifts.
    /// A visit takes about `steps` steps for each 1.
    fn each(
        &self,
        stop: &Stop,
        steps: usize,
        mut visit: impl FnMut(&[usize]) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut cells, mut pacer, mut outcome) = (vec![0; self.ones.len()], stop.pacer(), Ok(()));
        each_shift_list(&self.axes, &self.slack, |shifts| {
            if let Err(stopped) = pacer.spend(steps * cells.len()) {
                outcome = Err(stopped);
                return ControlFlow::Break(());
            }
            for (cell, (home, lines)) in cells.iter_mut().zip(&self.ones) {
                *cell = home + lines.iter().map(|&l| shifts[l] * self.strides[l]).sum::<usize>();
            }
            visit(&cells)
        });
        outcome
    }
}

/// Visits the cells of every copy of each pattern, in row-major order within a copy.
/// Ask [`copy_count`] first: there can be very many.
pub fn copies(
    family: &Family,
    board: &Board,
    stop: &Stop,
    mut visit: impl FnMut(&[usize]),
) -> Result<()> {
    for lines in family.patterns().iter().filter_map(|p| Lines::new(p, board, board.dimension())) {
        lines.each(stop, 1, |cells| {
            visit(cells);
            ControlFlow::Continue(())
        })?;
    }
    Ok(())
}

/// How many copies of one pattern [`copies`] visits, roughly if the number is huge.
pub fn copy_count(pattern: &Matrix, board: &Board) -> f64 {
    Lines::new(pattern, board, board.dimension())
        .map_or(0.0, |l| shift_list_count(&l.axes, &l.slack))
}

/// What a matrix is, with respect to a family.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Survey {
    /// The ones of pattern number `pattern` can be found at these cells.
    Contains { pattern: usize, cells: Vec<usize> },
    /// These zeros are not blocked. The matrix is maximal if there is none.
    Avoids { open: Vec<usize> },
}

#[doc(hidden)]
impl Family {
    /// Finds a copy of a pattern in the matrix, or else the zeros that may still become 1.
    pub fn survey(&self, matrix: &Matrix, stop: &Stop) -> Result<Survey> {
        let mut blocked = self.nothing_blocked(matrix.board())?;
        for (index, pattern) in self.patterns().iter().enumerate() {
            if let Some(cells) = scan(pattern, matrix, &mut blocked, ControlFlow::Break(()), stop)?
            {
                return Ok(Survey::Contains { pattern: index, cells });
            }
        }
        Ok(Survey::Avoids { open: open_zeros(matrix, &blocked, stop)? })
    }

    /// The zeros that would complete no new copy, whether or not the matrix holds one.
    pub fn unblocked(&self, matrix: &Matrix, stop: &Stop) -> Result<Vec<usize>> {
        let mut blocked = self.nothing_blocked(matrix.board())?;
        for pattern in self.patterns() {
            scan(pattern, matrix, &mut blocked, ControlFlow::Continue(()), stop)?;
        }
        open_zeros(matrix, &blocked, stop)
    }

    /// Refuses a board whose matrices would take too long to scan.
    fn nothing_blocked(&self, board: &Board) -> Result<Vec<bool>> {
        self.require_dimension_of(board)?;
        let steps: f64 = self.patterns().iter().map(|pattern| scan_steps(pattern, board)).sum();
        require!(
            steps <= limits::MATRIX_CHECK_STEPS,
            Limit,
            "a {board} matrix is too large to check against these patterns"
        );
        Ok(vec![false; board.cells()])
    }
}

fn open_zeros(matrix: &Matrix, blocked: &[bool], stop: &Stop) -> Result<Vec<usize>> {
    let open = (0..blocked.len()).filter(|&cell| !matrix.get(cell) && !blocked[cell]);
    // A short list is made in any case, so that what a stopped search has found is kept.
    if blocked.len() > 1 << 20 {
        stop.require_memory((open.clone().count() * size_of::<usize>()) as u64)?;
    }
    Ok(open.collect())
}

fn scan_steps(pattern: &Matrix, board: &Board) -> f64 {
    let last = board.dimension() - 1;
    // An empty column costs as much as a 1, and more when there are few shifts to spread it over.
    let width = pattern.board().sides()[last];
    Lines::new(pattern, board, last).map_or(0.0, |lines| {
        shift_list_count(&lines.axes, &lines.slack)
            * ((lines.slack[last] + 2) * (lines.ones.len() + width)) as f64
    })
}

/// Marks every zero that would complete a copy, unless it finds a whole one and `at_a_copy` says to
/// break off. Then it returns that.
///
/// All shifts are tried on every axis but the last. On the last, the pattern's columns go as early
/// as they can, and as late as they can; a column that lacks a single 1 then completes a copy iff
/// it lies between the earliest place of the columns before it and the latest of those after it.
fn scan(
    pattern: &Matrix,
    matrix: &Matrix,
    blocked: &mut [bool],
    at_a_copy: ControlFlow<()>,
    stop: &Stop,
) -> Result<Option<Vec<usize>>> {
    let (board, last) = (matrix.board(), matrix.board().dimension() - 1);
    let Some(lines) = Lines::new(pattern, board, last) else { return Ok(None) };
    let (slack, points) = (lines.slack[last], pattern.points());
    let width = pattern.board().sides()[last];
    let in_column = |j: usize| points.iter().positions(|point| point[last] == j).collect_vec();
    let columns = (0..width).map(in_column).collect_vec();
    let mut copy = None;
    let mut earliest = vec![None; width + 1];
    earliest[0] = Some(0);
    lines.each(stop, slack + 1, |cells| {
        let zeros = |j: usize, shift: usize| {
            columns[j].iter().map(move |&one| cells[one] + shift).filter(|&cell| !matrix.get(cell))
        };
        let full = |j: usize, shift: usize| zeros(j, shift).next().is_none();
        for j in 0..width {
            earliest[j + 1] = earliest[j].and_then(|from| (from..=slack).find(|&t| full(j, t)));
        }
        if earliest[width].is_some() && at_a_copy.is_break() {
            let place = |(cell, p): (&usize, &Vec<usize>)| Some(cell + earliest[p[last] + 1]?);
            copy = cells.iter().zip(&points).map(place).collect();
            return ControlFlow::Break(());
        }
        let mut latest = Some(slack);
        for j in (0..width).rev() {
            let Some(to) = latest else { break };
            for shift in earliest[j].into_iter().flat_map(|from| from..=to) {
                if let Ok(cell) = zeros(j, shift).exactly_one() {
                    blocked[cell] = true;
                }
            }
            latest = (0..=to).rfind(|&t| full(j, t));
        }
        ControlFlow::Continue(())
    })?;
    Ok(copy)
}
