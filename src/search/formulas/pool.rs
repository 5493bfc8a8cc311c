//! The matrices on which an inequality is tried, and the cells at which it fails.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::sampler::{self, Sampler};
use crate::encode::law::{Offset, Signal, Signals, Term, shifted};
use crate::error::Result;
use crate::matrix::{Board, Family, Matrix};
use crate::search::law::samples::{Batch, set_bits};
use crate::stop::Stop;

const MOST_BOARDS: usize = 120;
/// Of local search on each board.
const MOVES: usize = 24;
/// Boards on which a pass of the sampler takes more steps are left out.
const MOST_STEPS: usize = 1 << 20;
const MOST_CELLS: usize = 1000;
/// So many failing cells make one round, of which only a few come from any 64 matrices.
const FAILURES_PER_ROUND: usize = 48;
const FAILURES_PER_BATCH: usize = 6;

/// A sum of rooms and terms that is to be at least `sign * (entry - 1)` at every cell.
pub(super) struct Trial {
    pub sign: f32,
    pub signals: Signals,
    pub rooms: Vec<(f32, Signal)>,
    /// The terms' own coefficients are ignored.
    pub terms: Vec<(f32, Term)>,
}

pub(super) struct Pool {
    sampler: Sampler,
    pub matrices: Vec<Matrix>,
    /// The matrices, 64 at a time.
    batches: Vec<Batch>,
}

impl Pool {
    /// Random matrices and extreme ones, on boards up to twice the size of the patterns and a bit more.
    pub fn draw(family: &Family, sampler: Sampler, random: &mut Rng, stop: &Stop) -> Result<Self> {
        let longest = family.extent().iter().map(|k| 2 * k + 1).collect_vec();
        let mut boards =
            match longest.iter().map(|&n| n as f64).product::<f64>() <= MOST_BOARDS as f64 {
                true => longest.iter().map(|&n| 1..=n).multi_cartesian_product().collect_vec(),
                false => {
                    let any = |_| longest.iter().map(|&n| random.usize(1..=n)).collect();
                    (0..MOST_BOARDS).map(any).collect()
                }
            };
        boards.extend((1..=2).map(|more| longest.iter().map(|n| n + more).collect()));
        let mut matrices = Vec::new();
        for sides in boards {
            let board = Board::new(&sides)?;
            if board.cells() > MOST_CELLS || sampler.steps(&board) > MOST_STEPS {
                continue;
            }
            if !family.patterns().iter().any(|pattern| pattern.board().fits_in(&board)) {
                matrices.push(Matrix::from_fn(&board, |_| true)?);
                continue;
            }
            let mut ones = sampler.fresh(&board, random);
            matrices.extend(sampler::matrices(&board, &ones)?.into_iter().step_by(2));
            for _ in 0..MOVES {
                stop.spend(16 * sampler.steps(&board) as u64)?;
                sampler.climb(&board, &mut ones, random);
            }
            matrices.extend(sampler::matrices(&board, &ones)?);
        }
        let mut pool = Self { sampler, matrices: Vec::new(), batches: Vec::new() };
        pool.extend(matrices.into_iter().unique())?;
        Ok(pool)
    }

    /// Adds a matrix, and others like it.
    pub fn add_around(&mut self, matrix: Matrix, random: &mut Rng) -> Result<()> {
        let ones = matrix.entries().iter().map(|&one| if one { u64::MAX } else { 0 }).collect();
        let near =
            sampler::matrices(matrix.board(), &self.sampler.varied(matrix.board(), &ones, random))?;
        self.extend([matrix].into_iter().chain(near).unique().take(32))
    }

    fn extend(&mut self, matrices: impl IntoIterator<Item = Matrix>) -> Result<()> {
        self.batches.truncate(self.matrices.len() / 64);
        self.matrices.extend(matrices);
        for matrices in self.matrices.chunks(64).skip(self.batches.len()) {
            self.batches.push(Batch::new(matrices, &Signals::default())?);
        }
        Ok(())
    }

    /// Some cells at which the trial fails, each with its matrix. If there are none, it never fails.
    pub fn failures(&self, trial: &Trial, random: &mut Rng) -> Vec<(&Matrix, Vec<usize>)> {
        let mut order = (0..self.batches.len()).collect_vec();
        random.shuffle(&mut order);
        let mut found = Vec::new();
        for index in order {
            let batch = self.batches[index].with(&trial.signals);
            let mut cells = failures(&batch, trial);
            random.shuffle(&mut cells);
            // The worst come first, and cells that fail by the same amount tend to be alike.
            cells.sort_by_key(|&(excess, ..)| excess);
            let (varied, alike) = (cells.iter().dedup_by(|a, b| a.0 == b.0), cells.iter());
            for &(_, lane, cell) in varied.chain(alike).unique().take(FAILURES_PER_BATCH) {
                found.push((&self.matrices[64 * index + lane], batch.grid.point(cell)));
            }
            if found.len() >= FAILURES_PER_ROUND {
                break;
            }
        }
        found
    }
}

/// Each failure's excess in thousandths, its lane and its cell.
fn failures(batch: &Batch, trial: &Trial) -> Vec<(i32, usize, usize)> {
    let (mut found, mut neighbours) = (Vec::new(), FxHashMap::<&Offset, _>::default());
    for (_, term) in &trial.terms {
        neighbours.entry(&term.step).or_insert_with(|| {
            let (grid, back) = (&batch.grid, term.step_back());
            let behind = |cell| shifted(grid, cell, &back).map_or(0, |cell| batch.on[cell]);
            (0..grid.cells()).map(|c| (shifted(grid, c, &term.step), behind(c))).collect_vec()
        });
    }
    let terms = trial.terms.iter().map(|(b, t)| (*b, batch.values(t.signal), &neighbours[&t.step]));
    let terms = terms.collect_vec();
    for (cell, &on) in batch.on.iter().enumerate() {
        let (mut common, mut sums) = (trial.sign, [0.0f32; 64]);
        let mut add = |amount: f32, lanes: u64| match lanes & on {
            lanes if 2 * lanes.count_ones() > on.count_ones() => {
                common += amount;
                set_bits(on & !lanes).for_each(|lane| sums[lane] -= amount);
            }
            lanes => set_bits(lanes).for_each(|lane| sums[lane] += amount),
        };
        add(-trial.sign, batch.ones[cell]);
        trial.rooms.iter().for_each(|&(a, room)| add(a, batch.values(room)[cell]));
        for &(coefficient, values, neighbours) in &terms {
            let (next, behind) = neighbours[cell];
            let (plus, minus) = (next.map_or(0, |next| values[next]), behind & values[cell]);
            add(coefficient, plus & !minus);
            add(-coefficient, minus & !plus);
        }
        let excesses =
            set_bits(on).map(|lane| ((1000.0 * (common + sums[lane])) as i32, lane, cell));
        found.extend(excesses.filter(|&(excess, ..)| excess < 0));
    }
    found
}
