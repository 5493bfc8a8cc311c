//! Local search for heavy, for light and for light semisaturating matrices, on a board or a shape.

use std::collections::BTreeMap;

use fastrand::Rng;
use itertools::Itertools;

use super::copies::CopyIndex;
use super::greedy::biased_order;
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Ground, Matrix};
use crate::stop::{Stop, Work};

/// The chance that the search for light matrices keeps a move that adds a 1.
const UPHILL: f64 = 0.08;
/// The share of its moves that also empty a whole line.
const LINE_MOVES: f64 = 0.2;

/// A matrix for each weight that has been met.
pub(super) type Gallery = BTreeMap<usize, Matrix>;

#[derive(Clone, Copy)]
struct CopyState {
    /// How many of its cells are 0, and the XOR of their numbers, which names the last one.
    zeros: u16,
    xor: u16,
    /// Grows while the copy is full, to push the search elsewhere.
    penalty: u32,
}

/// A matrix whose cells can be flipped quickly.
pub(super) struct Walk {
    board: Board,
    available: Vec<usize>,
    index: CopyIndex,
    copies: Vec<CopyState>,
    full: Vec<u32>,
    ones: Vec<bool>,
    weight: usize,
    /// For each cell, the penalties of the copies through it whose other cells are all 1.
    pressure: Vec<u64>,
    /// The steps that are still to be charged.
    steps: usize,
    /// Cells that the search for light matrices leaves empty.
    pub reserved: Vec<usize>,
}

impl Walk {
    /// Starts at the zero matrix. Fails as [`CopyIndex::new`] does.
    pub fn new(family: &Family, ground: &Ground, stop: &Stop) -> Result<Self> {
        let (board, cells) = (ground.board(), ground.board().cells());
        require!(
            cells <= u16::MAX.into(),
            Limit,
            "the board {board} is too large for local search"
        );
        let index = CopyIndex::on(family, ground, stop)?;
        let state = |copy: &[u32]| {
            let xor = copy.iter().fold(0, |xor, &cell| xor ^ cell as u16);
            CopyState { zeros: copy.len() as u16, xor, penalty: 1 }
        };
        let mut pressure = vec![0; cells];
        index.iter().for_each(|copy| pressure[copy[0] as usize] += u64::from(copy.len() == 1));
        let (copies, ones) = (index.iter().map(state).collect(), vec![false; cells]);
        Ok(Self {
            board: board.clone(),
            available: ground.shape().map_or((0..cells).collect(), |s| s.cells().ones().collect()),
            steps: 0,
            index,
            copies,
            full: Vec::new(),
            ones,
            weight: 0,
            pressure,
            reserved: Vec::new(),
        })
    }

    /// About how many elementary steps one flip takes.
    pub fn flip_cost(&self) -> usize {
        self.index.mean_degree() + self.ones.len()
    }

    /// A poll that charges the flips since the last one.
    pub fn poll(&mut self, stop: &Stop) -> Result<()> {
        stop.spend(std::mem::take(&mut self.steps) as Work)
    }

    fn cells_of(&self, copy: u32) -> impl Iterator<Item = usize> + '_ {
        self.index.cells_of(copy).iter().map(|&cell| cell as usize)
    }

    fn flip(&mut self, cell: usize) {
        let one = !self.ones[cell];
        self.ones[cell] = one;
        self.steps += self.index.through(cell).len() + self.ones.len() / 2;
        self.weight = if one { self.weight + 1 } else { self.weight - 1 };
        let sign = if one { 1 } else { -1 };
        for &copy in self.index.through(cell) {
            let state = &mut self.copies[copy as usize];
            let before = *state;
            state.zeros = state.zeros.wrapping_add_signed(-sign);
            state.xor ^= cell as u16;
            // The copy as it is while this cell is 1.
            let CopyState { zeros, xor, penalty } = if one { *state } else { before };
            if zeros > 1 {
                continue;
            }
            let change = i64::from(sign) * i64::from(penalty);
            let pressed = if zeros == 1 { &[xor.into()][..] } else { self.index.cells_of(copy) };
            for other in pressed.iter().map(|&other| other as usize).filter(|&o| o != cell) {
                self.pressure[other] = self.pressure[other].wrapping_add_signed(change);
            }
            if zeros == 0 && one {
                self.full.push(copy);
            }
        }
        if !one {
            self.full.retain(|&copy| self.copies[copy as usize].zeros == 0);
        }
    }

    fn is_open(&self, cell: usize) -> bool {
        !self.ones[cell] && self.pressure[cell] == 0
    }

    /// Notes the present matrix, which must be of the gallery's kind.
    fn show(&self, gallery: &mut Gallery) {
        gallery.entry(self.weight).or_insert_with(|| {
            Matrix::new(self.board.clone(), self.ones.clone()).expect("one entry for each cell")
        });
    }

    pub fn set(&mut self, entry: impl Fn(usize) -> bool) {
        for one in [false, true] {
            for cell in 0..self.ones.len() {
                if entry(cell) == one && self.ones[cell] != one {
                    self.flip(cell);
                }
            }
        }
    }

    fn fill(&mut self, order: impl IntoIterator<Item = usize>) {
        for cell in order {
            if self.is_open(cell) {
                self.flip(cell);
            }
        }
    }

    /// Moves to a maximal matrix that holds the ones of this avoider.
    pub fn complete(&mut self, avoider: &Matrix, gallery: &mut Gallery) {
        self.set(|cell| avoider.get(cell));
        self.fill(0..self.ones.len());
        self.show(gallery);
    }

    /// Moves to a random maximal matrix.
    pub fn sample(&mut self, random: &mut Rng, gallery: &mut Gallery) {
        self.set(|_| false);
        self.fill(biased_order(&self.board, random));
        self.show(gallery);
    }

    /// Moves to a maximal matrix that resembles one on a smaller board: on each axis, the new lines
    /// go in together after a random one, which they repeat as far as they can, or else ignore.
    pub fn grow(&mut self, seed: &Matrix, random: &mut Rng, gallery: &mut Gallery) {
        let sides = seed.board().sides().iter().zip(self.board.sides());
        let gaps = sides.map(|(&k, &n)| (random.usize(..k), n - k)).collect_vec();
        let (mut first, mut repeats, repeating) = (Vec::new(), Vec::new(), random.bool());
        for cell in 0..self.ones.len() {
            let point = self.board.point(cell);
            let axes = || point.iter().zip(&gaps);
            let source = axes().map(|(&x, &(at, gap))| x.min(at).max(x.saturating_sub(gap)));
            if !seed.get(seed.board().cell(&source.collect_vec())) {
                continue;
            } else if axes().all(|(&x, &(at, gap))| x <= at || x > at + gap) {
                first.push(cell);
            } else if repeating {
                repeats.push(cell);
            }
        }
        first.extend(repeats);
        self.set(|_| false);
        self.fill(first.into_iter().chain(biased_order(&self.board, random)));
        self.show(gallery);
    }

    /// Looks for heavier matrices, up to weight `enough`. It holds one more 1 than the best so far,
    /// and moves ones out of full copies until there is none, as solvers for vertex cover do.
    pub fn climb(&mut self, effort: &mut Effort, enough: usize, gallery: &mut Gallery) {
        let cells = self.ones.len();
        let (mut moved, mut barred_until) = (vec![0; cells], vec![0; cells]);
        let mut added = cells;
        for step in 1..=effort.moves {
            if step % 64 == 0 && self.poll(effort.stop).is_err() {
                return;
            }
            if let Some(&copy) = effort.random.choice(&self.full) {
                let key = |&c: &usize| (c != added, self.pressure[c], step - moved[c]);
                let Some(cell) = self.cells_of(copy).max_by_key(key) else { return };
                self.flip(cell);
                (moved[cell], barred_until[cell]) = (step, step + 1 + effort.random.usize(..3));
            } else if !(0..cells).any(|cell| self.is_open(cell)) {
                self.show(gallery);
                if self.weight >= enough {
                    return;
                }
            }
            let barred = |cell: usize| barred_until[cell] > step && !self.is_open(cell);
            let zeros = self.available.iter().copied().filter(|&cell| !self.ones[cell]);
            let key = |&cell: &usize| (barred(cell), self.pressure[cell], moved[cell]);
            let Some(cell) = zeros.min_by_key(key) else { return };
            self.flip(cell);
            (moved[cell], added) = (step, cell);
            for &copy in &self.full {
                self.copies[copy as usize].penalty += 1;
                for &cell in self.index.cells_of(copy) {
                    self.pressure[cell as usize] += 1;
                }
            }
        }
    }

    /// From a maximal matrix, looks for lighter ones, down to weight `enough`. A move forces a zero
    /// to 1, empties a cell of each copy that this fills, and turns what is then open to 1.
    pub fn descend(&mut self, effort: &mut Effort, enough: usize, gallery: &mut Gallery) {
        let mut order = self.available.clone();
        order.retain(|cell| !self.reserved.contains(cell));
        for _ in 0..effort.moves {
            if self.weight <= enough || self.poll(effort.stop).is_err() {
                return;
            }
            let (before, weight) = (self.ones.clone(), self.weight);
            effort.random.shuffle(&mut order);
            let Some(&forced) = order.iter().find(|&&cell| !self.ones[cell]) else { return };
            self.flip(forced);
            while let Some(&copy) = effort.random.choice(&self.full) {
                let others = self.cells_of(copy).filter(|&cell| cell != forced).collect_vec();
                self.flip(effort.random.choice(others).unwrap_or(forced));
            }
            if effort.random.f64() < LINE_MOVES {
                self.vacate_line(effort.random, &mut order);
            }
            self.fill(order.iter().copied());
            let is_maximal = !self.reserved.iter().any(|&cell| self.is_open(cell));
            if is_maximal {
                self.show(gallery);
            }
            let chance = UPHILL.powi(self.weight.saturating_sub(weight) as i32);
            if !is_maximal || effort.random.f64() >= chance {
                self.set(|cell| before[cell]);
            }
        }
    }

    /// From a semisaturating matrix, looks for lighter ones, down to weight `enough`. It holds a 1 less
    /// than the best so far, and moves ones to block the open zeros, each of which counts for more
    /// the longer it stays open.
    pub fn thin(&mut self, effort: &mut Effort, enough: usize, gallery: &mut Gallery) {
        let (mut penalties, mut added) = (vec![1; self.ones.len()], None);
        for _ in 0..effort.moves {
            effort.random.shuffle(&mut self.available);
            while self.open_cells().next().is_none() && self.poll(effort.stop).is_ok() {
                self.show(gallery);
                if self.weight <= enough || self.flip_cheapest(&penalties, true, None).is_none() {
                    return;
                }
            }
            let removed = self.flip_cheapest(&penalties, true, added.filter(|_| self.weight > 1));
            if removed.is_none() || self.poll(effort.stop).is_err() {
                return;
            }
            added = self.flip_cheapest(&penalties, false, removed);
            self.open_cells().for_each(|cell| penalties[cell] += 1);
        }
    }

    fn open_cells(&self) -> impl Iterator<Item = usize> + '_ {
        self.available.iter().copied().filter(|&cell| self.is_open(cell))
    }

    /// Flips whichever of the ones, or of the zeros, leaves the least penalty on open cells.
    fn flip_cheapest(
        &mut self,
        penalties: &[u64],
        one: bool,
        barred: Option<usize>,
    ) -> Option<usize> {
        let mut candidates = self.available.clone();
        candidates.retain(|&cell| self.ones[cell] == one && Some(cell) != barred);
        let cell = candidates.into_iter().min_by_key(|&cell| {
            self.flip(cell);
            let penalty: u64 = self.open_cells().map(|open| penalties[open]).sum();
            self.flip(cell);
            penalty
        })?;
        self.flip(cell);
        Some(cell)
    }

    /// Empties a random slice and puts its cells last, since light matrices tend to have empty ones.
    fn vacate_line(&mut self, random: &mut Rng, order: &mut [usize]) {
        let axis = random.usize(..self.board.dimension());
        let (board, line) = (self.board.clone(), random.usize(..self.board.sides()[axis]));
        let on_line = |cell: usize| board.coordinate(cell, axis) == line;
        let before = self.ones.clone();
        self.set(|cell| before[cell] && !on_line(cell));
        order.sort_by_cached_key(|&cell| on_line(cell));
    }
}

/// How long one run of local search may go on.
pub(super) struct Effort<'a> {
    pub moves: usize,
    pub stop: &'a Stop,
    pub random: &'a mut Rng,
}
