//! Maximal matrices made cheaply, by turning cells to 1 for as long as that is allowed.

use fastrand::Rng;
use itertools::Itertools;

use super::copies::CopyIndex;
use crate::encode::Goal;
use crate::error::{Result, fail};
use crate::matrix::{Board, Family, Matrix, Survey};
use crate::solve::{Context, Outcome, Tuning, choices};
use crate::stop::Stop;

/// Fills one board.
pub(crate) struct Filler {
    board: Board,
    index: CopyIndex,
    /// For each copy, how many cells it has and the XOR of their numbers: when all but one have
    /// been taken out, that is the one left.
    copies: Vec<(u32, u32)>,
}

impl Filler {
    /// Fails as [`CopyIndex::new`] does.
    pub fn new(family: &Family, board: &Board, stop: &Stop) -> Result<Self> {
        CopyIndex::new(family, board, stop).map(|index| Self::over(board, index))
    }

    pub fn over(board: &Board, index: CopyIndex) -> Self {
        let summary =
            |copy: &[u32]| (copy.len() as u32, copy.iter().fold(0, |sum, cell| sum ^ cell));
        Self { board: board.clone(), copies: index.iter().map(summary).collect(), index }
    }

    /// About how many steps one matrix takes.
    pub fn cost(family: &Family, board: &Board) -> f64 {
        CopyIndex::incidences(family, board)
    }

    /// Tries the cells in this order. If it lists every cell, the result is maximal.
    pub fn fill(&self, order: impl IntoIterator<Item = usize>) -> Matrix {
        let mut left = self.copies.clone();
        let mut closed = vec![false; self.board.cells()];
        let mut ones = closed.clone();
        left.iter().filter(|copy| copy.0 == 1).for_each(|copy| closed[copy.1 as usize] = true);
        for cell in order {
            if std::mem::replace(&mut closed[cell], true) {
                continue;
            }
            ones[cell] = true;
            for &copy in self.index.through(cell) {
                let (count, sum) = &mut left[copy as usize];
                (*count, *sum) = (*count - 1, *sum ^ cell as u32);
                if *count == 1 {
                    closed[*sum as usize] = true;
                }
            }
        }
        Matrix::new(self.board.clone(), ones).expect("one entry for each cell")
    }

    /// A random maximal matrix.
    pub fn sample(&self, random: &mut Rng) -> Matrix {
        self.fill(biased_order(&self.board, random))
    }

    /// A maximal matrix near this one: a few cells are forced to 1, and the rest kept if they can be.
    pub fn vary(&self, matrix: &Matrix, random: &mut Rng) -> Matrix {
        let mut order = (0..self.board.cells()).collect_vec();
        random.shuffle(&mut order);
        let (ones, zeros): (Vec<_>, Vec<_>) = order.into_iter().partition(|&c| matrix.get(c));
        let (forced, rest) = zeros.split_at(random.usize(1..=3).min(zeros.len()));
        self.fill(forced.iter().chain(&ones).chain(rest).copied())
    }
}

/// A random order of the cells, which may favour a direction, a diagonal or whole lines.
/// Uniform orders alone would almost never give the more regular matrices.
pub(crate) fn biased_order(board: &Board, random: &mut Rng) -> Vec<usize> {
    let slope = [0.0, 2.0, 10.0][random.usize(..3)];
    let mut along = |&side: &usize| {
        let (tilt, noise) =
            (slope * (2.0 * random.f64() - 1.0), [0.0, 0.0, 2.0][random.usize(..3)]);
        (0..side).map(|x| tilt * x as f64 / side as f64 + noise * random.f64()).collect_vec()
    };
    let lines = board.sides().iter().map(&mut along).collect_vec();
    let twist = slope * (2.0 * random.f64() - 1.0);
    let mut key = |cell: usize| {
        let (mut sum, mut saddle) = (random.f64(), twist);
        for (axis, line) in lines.iter().enumerate() {
            let x = board.coordinate(cell, axis);
            sum += line[x];
            saddle *= x as f64 / line.len() as f64 - 0.5;
        }
        sum + saddle
    };
    let keys = (0..board.cells()).map(&mut key).collect_vec();
    (0..board.cells()).sorted_unstable_by(|&a, &b| keys[a].total_cmp(&keys[b])).collect()
}

/// Completes an avoider to a maximal matrix, trying every cell in this order. It lists no copies, so
/// it works on any board whose matrices can be checked, at the price of a survey for each new 1.
pub(crate) fn complete(
    family: &Family,
    mut matrix: Matrix,
    order: &[usize],
    stop: &Stop,
) -> Result<Matrix> {
    let mut untried = order.iter();
    loop {
        let Survey::Avoids { open } = family.survey(&matrix, stop)? else {
            fail!(Rejected, "the matrix to complete contains a pattern");
        };
        match untried.find(|cell| open.binary_search(cell).is_ok()) {
            Some(&cell) => matrix.set(cell, true),
            None => return Ok(matrix),
        }
        stop.poll()?;
    }
}

/// The maximal matrix that is 0 exactly where the pattern's first 1 could sit.
pub(crate) fn frame(pattern: &Matrix, board: &Board) -> Result<Matrix> {
    let root = pattern.board().point(pattern.ones().next().unwrap_or(0));
    let could_sit = |cell: usize, axis: usize| {
        let (x, side) = (board.coordinate(cell, axis), pattern.board().sides()[axis]);
        x >= root[axis] && x - root[axis] + side <= board.sides()[axis]
    };
    Matrix::from_fn(board, |cell| !(0..root.len()).all(|axis| could_sit(cell, axis)))
}

/// Some maximal matrix: a frame, or else a greedy one, or else the solver's.
pub(crate) fn any_maximal(context: &Context, family: &Family, board: &Board) -> Result<Matrix> {
    if let Some(pattern) = family.single() {
        return frame(pattern, board);
    }
    if let Ok(filler) = Filler::new(family, board, &context.stop) {
        return Ok(filler.fill(0..board.cells()));
    }
    let query =
        choices::query(family, board, Goal::Maximal(None), context.encoding, &context.stop)?;
    match context.solve(
        "maximal",
        &query.encode(family, board, &context.stop)?,
        &Tuning::default(),
    )? {
        Outcome::Model(model) => model.matrix(board),
        Outcome::Refuted(_) => fail!(Rejected, "the solver found no maximal matrix"),
    }
}
