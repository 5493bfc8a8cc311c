//! A lower bound on sat from the ones that each line needs. See `encodings/bounds.md`.

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::encode::Goal;
use crate::error::{Result, require};
use crate::limits::MATRIX_CHECK_STEPS;
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

/// No semisaturating matrix on the board, and so no maximal one, has fewer than `least` ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Lines {
    pub size: Board,
    pub least: usize,
}

impl Rule for Lines {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (least, shown) = (self.least, bound(check.family, &self.size, &check.stop)?);
        require!(least <= shown, Rejected, "the lines show only sat >= {shown}, not {least}");
        Ok(Lemma::Excluded { on: check.board(&self.size)?, goal: Goal::Semisaturating(least) })
    }
}

/// No matrix in which every zero is blocked has fewer ones.
pub fn bound(family: &Family, board: &Board, stop: &Stop) -> Result<usize> {
    family.require_dimension_of(board)?;
    // Cells far from both ends of an axis are alike, so the middle line stands for all of them.
    let sides = izip!(board.sides(), family.extent()).map(|(&n, k)| n.min(2 * k - 1));
    let small = Board::new(&sides.collect_vec())?;
    let times = |axis: usize, x: usize| match (board.sides()[axis], small.sides()[axis]) {
        (n, side) if x == side / 2 => n - side + 1,
        _ => 1,
    };
    let ones: usize = family.patterns().iter().map(Matrix::weight).sum();
    let steps = small.cells() as f64 * (ones * board.dimension().pow(2)) as f64;
    require!(steps <= MATRIX_CHECK_STEPS, Limit, "the patterns are too large for a bound by lines");
    let (mut best, mut pacer) = (0, stop.pacer());
    for axis in 0..board.dimension() {
        let roots = family.patterns().iter().flat_map(|p| Root::all(p, axis)).collect_vec();
        let mut sum = 0;
        for start in (0..small.cells()).filter(|&cell| small.coordinate(cell, axis) == 0) {
            pacer.spend(ones * small.sides()[axis])?;
            // For each cell of the line: how many it stands for, and what a zero there needs.
            let cells = (0..small.sides()[axis]).map(|x| {
                let point = small.point(start + x * small.stride(axis));
                let sitting = roots.iter().filter(|root| root.can_sit(&point, &small));
                (times(axis, x), sitting.map(|root| root.others).min().unwrap_or(usize::MAX))
            });
            let cells = cells.collect_vec();
            // With `weight` ones in the line, each cell that needs more is one of them.
            let least = |weight: usize| {
                weight.max(cells.iter().filter(|cell| cell.1 > weight).map(|cell| cell.0).sum())
            };
            let weight = cells.iter().map(|cell| least(cell.1)).fold(least(0), usize::min);
            let others = small.point(start).into_iter().enumerate().filter(|&(a, _)| a != axis);
            sum += weight * others.map(|(a, x)| times(a, x)).product::<usize>();
        }
        best = best.max(sum);
    }
    Ok(best)
}

/// A 1 of a pattern.
struct Root<'a> {
    shape: &'a Board,
    point: Vec<usize>,
    /// How many other ones are on its line.
    others: usize,
}

impl<'a> Root<'a> {
    fn all(pattern: &'a Matrix, axis: usize) -> impl Iterator<Item = Self> {
        let shape = pattern.board();
        let line = move |cell: usize| cell - shape.coordinate(cell, axis) * shape.stride(axis);
        let ones = pattern.ones().counts_by(line);
        pattern.ones().map(move |c| Self {
            shape,
            point: shape.point(c),
            others: ones[&line(c)] - 1,
        })
    }

    fn can_sit(&self, point: &[usize], board: &Board) -> bool {
        izip!(&self.point, self.shape.sides(), point, board.sides())
            .all(|(root, k, x, n)| root <= x && k - root <= n - x)
    }
}
