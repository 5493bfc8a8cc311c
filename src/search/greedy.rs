//! Maximal matrices made cheaply, by turning cells to 1 for as long as that is allowed.

use fastrand::Rng;
use itertools::Itertools;

use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Matrix, Survey, copies, copy_count};
use crate::solve::{Budget, Context, Outcome, Tuning, choices};

/// The most pairs of a copy and one of its cells that are worth listing.
pub(crate) const MOST_INCIDENCES: f64 = 2e7;
/// What a list of the copies takes for each such pair, with room to grow.
const BYTES_PER_INCIDENCE: f64 = 12.0;

/// The copies on one board, listed by cell.
pub(crate) struct Filler {
    board: Board,
    through: Vec<Vec<u32>>,
    /// For each copy, how many cells it has and the XOR of their numbers: when all but one have
    /// been taken out, that is the one left.
    copies: Vec<(u32, u32)>,
}

impl Filler {
    /// Fails as [`Self::require_room`] does.
    pub fn new(family: &Family, board: &Board, budget: &Budget) -> Result<Self> {
        Self::require_room(family, board, budget)?;
        let (mut through, mut all) = (vec![Vec::new(); board.cells()], Vec::new());
        copies(family, board, |copy| {
            copy.iter().for_each(|&cell| through[cell].push(all.len() as u32));
            all.push((copy.len() as u32, copy.iter().fold(0, |sum, &cell| sum ^ cell as u32)));
        });
        Ok(Self { board: board.clone(), through, copies: all })
    }

    /// Fails as `Limit` if the copies are too many to list, and as `Stopped` if memory is short.
    pub fn require_room(family: &Family, board: &Board, budget: &Budget) -> Result<()> {
        board.require_listable()?;
        let cost = Self::cost(family, board);
        require!(cost <= MOST_INCIDENCES, Limit, "too many copies to list");
        budget.require_memory((cost * BYTES_PER_INCIDENCE) as u64)
    }

    /// About how many steps one matrix takes.
    pub fn cost(family: &Family, board: &Board) -> f64 {
        family.patterns().iter().map(|p| copy_count(p, board) * p.weight() as f64).sum()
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
            for &copy in &self.through[cell] {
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
    budget: &Budget,
) -> Result<Matrix> {
    let mut untried = order.iter();
    loop {
        let Survey::Avoids { open } = family.survey(&matrix)? else {
            fail!(Rejected, "the matrix to complete contains a pattern");
        };
        match untried.find(|cell| open.binary_search(cell).is_ok()) {
            Some(&cell) => matrix.set(cell, true),
            None => return Ok(matrix),
        }
        budget.poll()?;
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
    if let Ok(filler) = Filler::new(family, board, &context.budget) {
        return Ok(filler.fill(0..board.cells()));
    }
    let query = choices::query(family, board, Goal::Maximal(None), context.encoding)?;
    match context.solve("maximal", &query.encode(family, board)?, &Tuning::default())? {
        Outcome::Model(model) => model.matrix(board),
        Outcome::Refuted(_) => fail!(Rejected, "the solver found no maximal matrix"),
    }
}
