//! The classes into which the symmetries of a question sort its matrices. See `encodings/lists.md`.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Board, Family, Matrix, Shape, Symmetry};
use crate::error::{Result, fail, require};
use crate::stop::Stop;

/// Beyond this dimension the orders of the axes are too many to try.
const MOST_DIMENSIONS: usize = 6;
/// Cells of all the matrices that stand for one class.
const MOST_CLASS_CELLS: usize = 1 << 29;

/// The reflections and transpositions that keep a question, and the axes whose lines it lets be
/// put in any order.
pub struct Group {
    board: Board,
    symmetries: Vec<Symmetry>,
    free_axes: Vec<usize>,
}

/// The images of a matrix. Each member stands for all orders of its lines on the last free axis.
pub struct Class {
    pub members: FxHashSet<Matrix>,
    /// How many matrices they stand for.
    pub size: u64,
}

impl Group {
    pub fn of(family: &Family, board: &Board, shape: Option<&Shape>, stop: &Stop) -> Result<Self> {
        let dimension = board.dimension();
        require!(
            dimension <= MOST_DIMENSIONS,
            Limit,
            "matrices are listed in at most {MOST_DIMENSIONS} dimensions"
        );
        let keeps = |turn: &Symmetry| {
            turn.board(board).is_ok_and(|image| image == *board)
                && turn.preserves(family)
                && shape.is_none_or(|shape| turn.image(shape.cells()) == *shape.cells())
        };
        let mut symmetries = Vec::new();
        for turn in Symmetry::with_orders((0..dimension).permutations(dimension)) {
            stop.poll()?;
            symmetries.extend(Some(turn).filter(keeps));
        }
        let is_free = |&axis: &usize| {
            family.ignores_order_along(axis)
                && shape.is_none_or(|shape| shape.cells().is_constant_along(axis))
        };
        Ok(Self {
            board: board.clone(),
            symmetries,
            free_axes: (0..dimension).filter(is_free).collect(),
        })
    }

    /// The member of its class that stands for this matrix, which must be on the group's board.
    pub fn member(&self, matrix: &Matrix) -> Matrix {
        self.free_axes.last().map_or_else(
            || matrix.clone(),
            |&axis| {
                let lines = self.lines(matrix, axis);
                self.reordered(
                    matrix,
                    axis,
                    &(0..lines.len()).sorted_by_key(|&line| &lines[line]).rev().collect_vec(),
                )
            },
        )
    }

    pub fn class(&self, matrix: &Matrix, stop: &Stop) -> Result<Class> {
        let (mut seeds, mut pending) = (self.symmetries.iter(), Vec::new());
        let (mut members, mut size, mut pacer) = (FxHashSet::default(), Some(0u64), stop.pacer());
        while let Some(member) =
            pending.pop().or_else(|| seeds.next().map(|turn| self.member(&turn.image(matrix))))
        {
            pacer.spend(16 * self.board.cells())?;
            if !members.insert(member.clone()) {
                continue;
            }
            let cells = (members.len() + pending.len()) * (self.board.cells() + 100);
            require!(cells <= MOST_CLASS_CELLS, Limit, "a class of matrices is too large to list");
            size = size.and_then(|size| size.checked_add(self.orders(&member)?));
            // Swapping neighbouring lines gives every order, one swap at a time.
            for &axis in self.free_axes.iter().rev().skip(1) {
                for line in 1..self.board.sides()[axis] {
                    let mut order = (0..self.board.sides()[axis]).collect_vec();
                    order.swap(line - 1, line);
                    pending.extend(
                        Some(self.member(&self.reordered(&member, axis, &order)))
                            .filter(|next| !members.contains(next)),
                    );
                }
            }
        }
        let Some(size) = size else { fail!(Limit, "a class has more than 2^64 matrices") };
        Ok(Class { members, size })
    }

    /// How many matrices a member stands for: a multinomial coefficient, if it is small enough.
    fn orders(&self, member: &Matrix) -> Option<u64> {
        let Some(&axis) = self.free_axes.last() else { return Some(1) };
        let runs = self.lines(member, axis).into_iter().dedup_with_count();
        let mut placed = (1..).zip(runs.flat_map(|(length, _)| 1..=length as u128));
        placed
            .try_fold(1u128, |orders, (all, equal)| Some(orders.checked_mul(all)? / equal))?
            .try_into()
            .ok()
    }

    fn lines(&self, matrix: &Matrix, axis: usize) -> Vec<Vec<bool>> {
        let mut lines = vec![Vec::new(); self.board.sides()[axis]];
        (0..self.board.cells())
            .for_each(|cell| lines[self.board.coordinate(cell, axis)].push(matrix.get(cell)));
        lines
    }

    /// The matrix whose line `i` on this axis is line `order[i]` of the one given.
    fn reordered(&self, matrix: &Matrix, axis: usize, order: &[usize]) -> Matrix {
        let (mut image, stride) = (matrix.clone(), self.board.stride(axis));
        for cell in 0..self.board.cells() {
            let line = self.board.coordinate(cell, axis);
            image.set(cell, matrix.get(cell - line * stride + order[line] * stride));
        }
        image
    }
}
