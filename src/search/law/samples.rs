//! Maximal matrices to learn from, and signals evaluated on 64 of them at once.

use fastrand::Rng;
use itertools::{Itertools, izip};

use crate::encode::law::{Law, Node, Signal, Signals, Term, shifted};
use crate::error::Result;
use crate::matrix::{Board, Family, Matrix};
use crate::search::greedy::Filler;
use crate::stop::Stop;

/// Boards are cut down until one matrix takes no more steps than this.
const STEPS_PER_MATRIX: f64 = 3e5;
const MOST_CELLS: usize = 2500;
const MOST_SMALL_BOARDS: usize = 300;

/// Random maximal matrices: a few on every small board, thin ones included, and more on boards with
/// room for two copies side by side. Their number grows with `effort`.
pub(in crate::search) fn draw(
    family: &Family,
    effort: usize,
    random: &mut Rng,
    stop: &Stop,
) -> Result<Vec<Matrix>> {
    let extent = family.extent();
    let spare = if extent.len() <= 3 { 2 } else { 0 };
    let longest = extent.iter().map(|k| 2 * k + spare).collect_vec();
    let mut sides = match longest.iter().product::<usize>() <= MOST_SMALL_BOARDS {
        true => longest.iter().map(|&n| 1..=n).multi_cartesian_product().collect_vec(),
        false => {
            let any = |_| longest.iter().map(|&n| random.usize(1..=n)).collect();
            (0..MOST_SMALL_BOARDS).map(any).collect()
        }
    };
    sides.extend((0..8).map(|_| extent.iter().map(|k| 2 * k + random.usize(1..=3)).collect()));
    let mut matrices = Vec::new();
    for mut sides in sides {
        let board = loop {
            let board = Board::new(&sides)?;
            if board.cells() <= MOST_CELLS && Filler::cost(family, &board) <= STEPS_PER_MATRIX {
                break board;
            }
            let excess = |axis: &usize| (sides[*axis] * 8 / extent[*axis], sides[*axis]);
            let loosest = (0..sides.len()).filter(|&axis| sides[axis] > 1).max_by_key(excess);
            sides[loosest.unwrap_or(0)] -= 1;
        };
        let filler = Filler::new(family, &board, stop)?;
        let count = if Filler::cost(family, &board) == 0.0 { 1 } else { effort };
        let mut latest = filler.sample(random);
        for turn in 0..count {
            stop.poll()?;
            latest =
                if turn % 2 == 0 { filler.sample(random) } else { filler.vary(&latest, random) };
            matrices.push(latest.clone());
        }
    }
    Ok(matrices.into_iter().unique().collect())
}

/// Up to 64 matrices, one in each bit of a word, laid in the first corner of a common grid.
pub(in crate::search) struct Batch {
    pub grid: Board,
    pub on: Vec<u64>,
    pub ones: Vec<u64>,
    /// By signal, then by cell.
    values: Vec<u64>,
}

impl Batch {
    pub fn new<'m>(
        matrices: impl IntoIterator<Item = &'m Matrix>,
        signals: &Signals,
    ) -> Result<Self> {
        let matrices = matrices.into_iter().collect_vec();
        let longest = |axis| matrices.iter().map(|m| m.board().sides()[axis]).max().unwrap_or(1);
        let grid = Board::new(&(0..matrices[0].board().dimension()).map(longest).collect_vec())?;
        let (mut on, mut ones) = (vec![0; grid.cells()], vec![0; grid.cells()]);
        for (lane, matrix) in matrices.iter().enumerate() {
            for (cell, &one) in matrix.entries().iter().enumerate() {
                let place = Self::place_in(&grid, matrix.board(), cell);
                on[place] |= 1 << lane;
                ones[place] |= u64::from(one) << lane;
            }
        }
        let mut batch = Self { grid, on, ones, values: Vec::new() };
        batch.evaluate(signals);
        Ok(batch)
    }

    /// 64 matrices on one board, with no signals yet.
    pub fn uniform(board: &Board, ones: Vec<u64>) -> Self {
        Self { grid: board.clone(), on: vec![u64::MAX; ones.len()], ones, values: Vec::new() }
    }

    /// The same matrices with other signals.
    pub fn with(&self, signals: &Signals) -> Self {
        let (grid, on, ones) = (self.grid.clone(), self.on.clone(), self.ones.clone());
        let mut batch = Self { grid, on, ones, values: Vec::new() };
        batch.evaluate(signals);
        batch
    }

    /// Where a cell of a smaller board lies in the grid.
    pub fn place_in(grid: &Board, board: &Board, mut cell: usize) -> usize {
        let (mut place, mut stride) = (0, 1);
        for (side, long) in board.sides().iter().zip(grid.sides()).rev() {
            place += cell % side * stride;
            (cell, stride) = (cell / side, stride * long);
        }
        place
    }

    pub fn values(&self, signal: Signal) -> &[u64] {
        &self.values[signal * self.on.len()..][..self.on.len()]
    }

    pub fn evaluate(&mut self, signals: &Signals) {
        let cells = self.on.len();
        self.values.clear();
        self.values.reserve(signals.nodes().len() * cells);
        let mut row = vec![0; cells];
        for node in signals.nodes() {
            match *node {
                Node::One => row.copy_from_slice(&self.ones),
                Node::True | Node::And(_) => {
                    row.copy_from_slice(&self.on);
                    for &input in node.inputs() {
                        row.iter_mut().zip(self.values(input)).for_each(|(a, b)| *a &= b);
                    }
                }
                Node::Or(_) => {
                    row.fill(0);
                    for &input in node.inputs() {
                        row.iter_mut().zip(self.values(input)).for_each(|(a, b)| *a |= b);
                    }
                }
                Node::Seen(side, input) => {
                    let (axis, input) = (side.axis(), self.values(input));
                    let stride = self.grid.stride(axis);
                    let length = stride * self.grid.sides()[axis];
                    let blocks =
                        izip!(row.chunks_mut(length), input.chunks(length), self.on.chunks(length));
                    for (row, input, on) in blocks {
                        if side.forwards() {
                            row[length - stride..].fill(0);
                            for cell in (0..length - stride).rev() {
                                row[cell] = (row[cell + stride] | input[cell + stride]) & on[cell];
                            }
                        } else {
                            row[..stride].fill(0);
                            for cell in stride..length {
                                row[cell] = (row[cell - stride] | input[cell - stride]) & on[cell];
                            }
                        }
                    }
                }
            }
            self.values.extend_from_slice(&row);
        }
    }

    /// The lanes in which a term adds its coefficient at this cell, and those in which it subtracts.
    fn term(&self, term: &Term, cell: usize) -> (u64, u64) {
        let values = self.values(term.signal);
        let ahead = shifted(&self.grid, cell, &term.step).map_or(0, |next| values[next]);
        let behind = shifted(&self.grid, cell, &term.step_back()).map_or(0, |back| self.on[back]);
        (ahead, behind & values[cell])
    }
}

/// The matrices on which the law fails, by index, each with the cells where it does.
pub(in crate::search) fn violations(
    signals: &Signals,
    law: &Law,
    matrices: &[Matrix],
) -> Result<Vec<(usize, Vec<usize>)>> {
    let mut signals = signals.clone();
    let rooms = law.room.iter().map(|room| room.signal(&mut signals)).collect_vec();
    let mut found = Vec::new();
    for (chunk, matrices) in matrices.chunks(64).enumerate() {
        let batch = Batch::new(matrices, &signals)?;
        let mut wrong = vec![Vec::new(); matrices.len()];
        for cell in 0..batch.grid.cells() {
            let mut sums = [0; 64];
            let mut add = |coefficient: i32, lanes: u64| {
                set_bits(lanes & batch.on[cell]).for_each(|l| sums[l] += i64::from(coefficient));
            };
            add(-1, batch.ones[cell]);
            law.room
                .iter()
                .zip(&rooms)
                .for_each(|(r, &s)| add(r.coefficient, batch.values(s)[cell]));
            for term in &law.terms {
                let (plus, minus) = batch.term(term, cell);
                add(term.coefficient, plus);
                add(-term.coefficient, minus);
            }
            for lane in sums.iter().positions(|&sum| sum != 0) {
                wrong[lane].push(matrices[lane].board().cell(&batch.grid.point(cell)));
            }
        }
        found.extend((64 * chunk..).zip(wrong).filter(|(_, cells)| !cells.is_empty()));
    }
    Ok(found)
}

pub(in crate::search) fn set_bits(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (word != 0).then(|| word.trailing_zeros() as usize);
        word &= word.wrapping_sub(1);
        bit
    })
}
