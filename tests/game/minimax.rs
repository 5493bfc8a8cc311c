//! The game as it is defined, with no shortcut, for boards of up to some 16 cells.

use std::collections::HashMap;

use avoidsat::{Board, Matrix};
use itertools::Itertools;

/// A position is the set of its ones, as the bits of a number.
pub struct Minimax {
    cells: usize,
    copies: Vec<u32>,
}

fn points(board: &Board) -> Vec<Vec<usize>> {
    board.sides().iter().map(|&side| 0..side).multi_cartesian_product().collect()
}

/// The number of the cell with these coordinates, which count from 0.
pub fn cell(board: &Board, point: impl IntoIterator<Item = usize>) -> usize {
    point.into_iter().zip(board.sides()).fold(0, |cell, (x, side)| cell * side + x)
}

impl Minimax {
    pub fn new(patterns: &[Matrix], board: &Board) -> Self {
        let mut copies = Vec::new();
        for pattern in patterns {
            let all = points(pattern.board()).into_iter().zip(pattern.entries());
            let ones = all.filter(|(_, one)| **one).map(|(point, _)| point).collect_vec();
            let sides = board.sides().iter().zip(pattern.board().sides());
            for lines in sides.map(|(&n, &k)| (0..n).combinations(k)).multi_cartesian_product() {
                let place =
                    |one: &Vec<usize>| cell(board, one.iter().zip(&lines).map(|(&i, l)| l[i]));
                copies.push(ones.iter().map(|one| 1 << place(one)).sum());
            }
        }
        Self { cells: board.sides().iter().product(), copies }
    }

    pub fn is_legal(&self, position: u32, cell: usize) -> bool {
        let after = position | 1 << cell;
        after != position && self.copies.iter().all(|copy| copy & !after != 0)
    }

    /// Whether the others can make the player lose whose turn comes after `wait` moves.
    pub fn loses(&self, position: u32, players: usize, wait: usize) -> bool {
        self.search(position, players, wait, &mut HashMap::new())
    }

    pub fn grundy(&self, at: u32, known: &mut HashMap<u32, usize>) -> usize {
        if let Some(&value) = known.get(&at) {
            return value;
        }
        let moves = (0..self.cells).filter(|&cell| self.is_legal(at, cell));
        let options = moves.map(|cell| self.grundy(at | 1 << cell, known)).collect_vec();
        let value = (0..).find(|value| !options.contains(value)).unwrap();
        known.insert(at, value);
        value
    }

    fn search(&self, at: u32, players: usize, wait: usize, known: &mut HashMap<u32, bool>) -> bool {
        if let Some(&loses) = known.get(&at) {
            return loses;
        }
        let next = (wait + players - 1) % players;
        let moves = (0..self.cells).filter(|&cell| self.is_legal(at, cell));
        let mut outcomes = moves.map(|cell| self.search(at | 1 << cell, players, next, known));
        let loses =
            if wait == 0 { outcomes.all(|loses| loses) } else { outcomes.any(|loses| loses) };
        known.insert(at, loses);
        loses
    }
}
