//! The definitions as plain loops over all matrices, each a number whose bit i is cell i.

use std::collections::{BTreeSet, HashMap};

use avoidsat::{Board, Copies, Family, Matrix, Shape};
use itertools::Itertools;

pub struct Brute {
    available: u32,
    copies: Vec<u32>,
}

pub fn bits(matrix: &Matrix) -> u32 {
    matrix.entries().iter().positions(|&one| one).map(|cell| 1 << cell).sum()
}

fn points(board: &Board) -> impl Iterator<Item = Vec<usize>> {
    board.sides().iter().map(|&side| 0..side).multi_cartesian_product()
}

impl Brute {
    pub fn new(family: &Family, shape: &Shape) -> Self {
        let (board, available, mut copies) = (shape.board(), bits(shape.cells()), Vec::new());
        for pattern in family.patterns() {
            let sides = board.sides().iter().zip(pattern.board().sides());
            for lines in sides.map(|(&n, &k)| (0..n).combinations(k)).multi_cartesian_product() {
                let (mut ones, mut all) = (0, 0);
                for (point, &one) in points(pattern.board()).zip(pattern.entries()) {
                    let placed = point.iter().zip(&lines).map(|(&i, chosen)| chosen[i]);
                    let cell = placed.zip(board.sides()).fold(0, |cell, (x, side)| cell * side + x);
                    (ones, all) = (ones | u32::from(one) << cell, all | 1 << cell);
                }
                if (if shape.copies() == Copies::Inside { all } else { ones }) & !available == 0 {
                    copies.push(ones);
                }
            }
        }
        Self { available, copies }
    }

    fn matrices(&self) -> impl Iterator<Item = u32> {
        (0..=self.available).filter(|matrix| matrix & !self.available == 0)
    }

    fn open(&self, matrix: u32) -> impl Iterator<Item = u32> {
        let zeros =
            (0..32).map(|cell| 1 << cell).filter(move |cell| self.available & !matrix & cell != 0);
        zeros.filter(move |&cell| !self.copies.iter().any(|copy| copy & !matrix == cell))
    }

    pub fn semisaturating(&self) -> Vec<u32> {
        self.matrices().filter(|&matrix| self.open(matrix).next().is_none()).collect()
    }

    pub fn maximal(&self) -> Vec<u32> {
        let avoids = |matrix: &u32| self.copies.iter().all(|copy| copy & !matrix != 0);
        self.semisaturating().into_iter().filter(avoids).collect()
    }

    /// Whether the others can make the player lose whose turn comes after `wait` moves.
    pub fn loses(
        &self,
        at: u32,
        players: usize,
        wait: usize,
        known: &mut HashMap<u32, bool>,
    ) -> bool {
        if let Some(&loses) = known.get(&at) {
            return loses;
        }
        let mut outcomes = self
            .open(at)
            .map(|cell| self.loses(at | cell, players, (wait + players - 1) % players, known));
        let loses =
            if wait == 0 { outcomes.all(|loses| loses) } else { outcomes.any(|loses| loses) };
        drop(outcomes);
        known.insert(at, loses);
        loses
    }
}

pub fn weights(matrices: &[u32]) -> Vec<usize> {
    BTreeSet::from_iter(matrices.iter().map(|matrix| matrix.count_ones() as usize))
        .into_iter()
        .collect()
}
