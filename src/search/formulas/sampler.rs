//! Matrices that a window takes for maximal, made 64 at a time.
//!
//! No 1 of such a matrix is surely blocked, and each 0 is possibly blocked. If every root is exact,
//! these are the maximal matrices. If not, there are more, and a law must hold for them all.

use fastrand::Rng;
use itertools::Itertools;

use crate::encode::law::{Blocked, Folds, Signals};
use crate::error::Result;
use crate::matrix::{Board, Family, Matrix};
use crate::search::greedy::biased_order;
use crate::search::law::samples::{Batch, set_bits};
use crate::stop::Stop;

/// For each cell, its entries in 64 matrices.
pub(super) type Lanes = Vec<u64>;

pub(super) struct Sampler {
    signals: Signals,
    blocked: Blocked,
    /// Local search makes the matrices heavier, or else lighter.
    heavy: bool,
}

impl Sampler {
    pub fn new(family: &Family, folds: &Folds, heavy: bool, stop: &Stop) -> Result<Self> {
        let mut signals = Signals::default();
        let blocked = Blocked::new(&mut signals, family, folds, true, stop)?;
        Ok(Self { signals, blocked, heavy })
    }

    /// The elementary steps in one pass over 64 matrices.
    pub fn steps(&self, board: &Board) -> usize {
        self.signals.nodes().len() * board.cells()
    }

    /// Random matrices, grown from a few ones.
    pub fn fresh(&self, board: &Board, random: &mut Rng) -> Lanes {
        let mut ones = (0..board.cells()).map(|_| noise(random)).collect();
        self.repair(board, &mut ones, random);
        ones
    }

    /// Matrices near these: a few cells are flipped or a line is emptied, and the rest gives way.
    pub fn varied(&self, board: &Board, ones: &Lanes, random: &mut Rng) -> Lanes {
        let mut ones = ones.clone();
        for lane in (0..64).map(|lane| 1 << lane) {
            for _ in 0..random.usize(..3) {
                ones[random.usize(..board.cells())] ^= lane;
            }
        }
        let axis = random.usize(..board.dimension());
        let emptied = (0..board.sides()[axis]).map(|_| sparse(random, 4)).collect_vec();
        for (cell, lanes) in ones.iter_mut().enumerate() {
            *lanes &= !(emptied[board.coordinate(cell, axis)] | sparse(random, 4));
        }
        self.repair(board, &mut ones, random);
        ones
    }

    /// One move of local search: each matrix is varied, unless that makes it worse.
    pub fn climb(&self, board: &Board, ones: &mut Lanes, random: &mut Rng) {
        let next = self.varied(board, ones, random);
        let mut gains = [0i32; 64];
        for (&old, &new) in ones.iter().zip(&next) {
            set_bits(new & !old).for_each(|lane| gains[lane] += 1);
            set_bits(old & !new).for_each(|lane| gains[lane] -= 1);
        }
        let no_worse = gains.iter().positions(|&gain| gain == 0 || (gain > 0) == self.heavy);
        let taken = no_worse.fold(0, |lanes, lane| lanes | 1 << lane);
        ones.iter_mut().zip(next).for_each(|(old, new)| *old ^= (*old ^ new) & taken);
    }

    /// Clears blocked ones and then fills open zeros, one in each matrix at a time. A cell that is not
    /// even possibly blocked completes no copy, so this ends.
    fn repair(&self, board: &Board, ones: &mut Lanes, random: &mut Rng) {
        let mut order = biased_order(board, random);
        let mut batch = Batch::uniform(board, std::mem::take(ones));
        loop {
            batch.evaluate(&self.signals);
            let (surely, possibly) =
                (batch.values(self.blocked.surely), batch.values(self.blocked.possibly));
            let blocked = order.iter().rev().map(|&cell| (cell, batch.ones[cell] & surely[cell]));
            let open = order.iter().map(|&cell| (cell, !(batch.ones[cell] | possibly[cell])));
            let mut waiting = u64::MAX;
            let first = |(cell, wrong): (usize, u64)| {
                let lanes = wrong & waiting;
                waiting &= !lanes;
                (lanes != 0).then_some((cell, lanes))
            };
            let flips = blocked.chain(open).filter_map(first).collect_vec();
            if flips.is_empty() {
                return *ones = batch.ones;
            }
            flips.into_iter().for_each(|(cell, lanes)| batch.ones[cell] ^= lanes);
            if random.u8(..4) == 0 {
                random.shuffle(&mut order);
            }
        }
    }
}

/// The 64 matrices.
pub(super) fn matrices(board: &Board, ones: &Lanes) -> Result<Vec<Matrix>> {
    (0..64).map(|lane| Matrix::from_fn(board, |cell| ones[cell] >> lane & 1 == 1)).collect()
}

/// Each bit is set with a chance of 1 in 2 to this power.
fn sparse(random: &mut Rng, power: usize) -> u64 {
    (0..power).fold(u64::MAX, |bits, _| bits & random.u64(..))
}

/// A quarter of the lanes each have a 1 with a chance of 1 in 4, 8, 16 and 32.
fn noise(random: &mut Rng) -> u64 {
    (0..4).fold(0, |bits, quarter| bits | sparse(random, quarter + 2) & 0xffff << (16 * quarter))
}
