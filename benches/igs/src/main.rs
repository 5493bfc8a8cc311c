//! The avoidance game for the solver of the crate `igs`: `igs-peer PATTERN SIDE` prints the winner.
//!
//! It gets what that solver can use: independent parts, a table of positions up to the names of
//! their cells, and the moves that leave least first. It writes no proof.

use std::collections::HashMap;
use std::env;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::successors;

use igs::dbs::{NimbersProvider, NimbersStorer};
use igs::game::{DecomposableGame, Game};
use igs::solver::dedicated::LVBSolver;
use igs::solver::lvb::LVBDecomposableGameSolver;
use igs::solver::{Solver, SolverForDecomposableGame, StatsCollector};
use itertools::{Itertools, iproduct};

type Cells = u64;

fn each(cells: Cells) -> impl Iterator<Item = usize> {
    successors(Some(cells), |rest| Some(rest & rest.wrapping_sub(1)))
        .take_while(|&rest| rest != 0)
        .map(|rest| rest.trailing_zeros() as usize)
}

fn mix(x: u64) -> u64 {
    let product = u128::from(x ^ 0x2545_f491_4f6c_dd1d) * 0x9e37_79b9_7f4a_7c15;
    product as u64 ^ (product >> 64) as u64
}

/// The legal moves, and the least sets of them that would complete a copy.
#[derive(Clone, Hash)]
struct Position {
    open: Cells,
    remainders: Vec<Cells>,
}

impl Position {
    fn after(&self, cell: usize) -> Self {
        let touched = self.remainders.iter().filter(|&&set| set >> cell & 1 == 1);
        let shrunk = touched.map(|set| set ^ 1 << cell).collect_vec();
        let blocked = shrunk.iter().filter(|set| set.is_power_of_two());
        let open = blocked.fold(self.open ^ 1 << cell, |open, set| open & !set);
        let mut remainders = shrunk.into_iter().filter(|set| set & !open == 0).collect_vec();
        let is_least = |set: &Cells| remainders.iter().all(|smaller| smaller & !set != 0);
        let rest = self.remainders.iter().copied().filter(|set| set & !open == 0);
        remainders.extend(rest.filter(is_least).collect_vec());
        Self { open, remainders }
    }

    fn part_around(&self, cell: usize) -> Cells {
        let join = |part: Cells, set: &Cells| if part & set == 0 { part } else { part | set };
        let grown = |&part: &Cells| Some(self.remainders.iter().fold(part, join));
        let mut steps = successors(Some(1 << cell), grown).tuple_windows();
        steps.find(|(before, after)| before == after).map_or(0, |(part, _)| part)
    }

    /// One part, with its cells numbered by what lies around them.
    fn renamed(&self, part: Cells) -> Self {
        let sets = self.remainders.iter().copied().filter(|set| set & part != 0).collect_vec();
        let mut colours = [0u64; 64];
        for _ in 0..2 {
            let before = colours.map(mix);
            for &set in &sets {
                let colour = mix(each(set).fold(0, |sum, cell| before[cell].wrapping_add(sum)));
                each(set).for_each(|cell| colours[cell] = colours[cell].wrapping_add(colour));
            }
        }
        let mut names = [0; 64];
        for (name, cell) in each(part).sorted_by_key(|&cell| colours[cell]).enumerate() {
            names[cell] = 1 << name;
        }
        let rename = |set: Cells| each(set).map(|cell| names[cell]).sum();
        Self { open: rename(part), remainders: sets.into_iter().map(rename).sorted().collect() }
    }

    fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.hash(&mut hasher);
        hasher.finish()
    }
}

/// Only hashes are kept, so that memory does not end the search.
#[derive(Default)]
struct Table(HashMap<u64, u8>);

impl NimbersProvider<Position> for Table {
    fn get_nimber(&self, position: &Position) -> Option<u8> {
        self.0.get(&position.key()).copied()
    }
}

impl NimbersStorer<Position> for Table {
    fn store_nimber(&mut self, position: Position, nimber: u8) {
        self.0.insert(position.key(), nimber);
    }
}

struct Avoidance(Position);

impl Avoidance {
    /// The pattern must have two ones or more, and no empty line.
    fn new(pattern: &str, side: usize) -> Self {
        let rows = pattern.split('/').map(str::as_bytes).collect_vec();
        let ones = iproduct!(0..rows.len(), 0..rows[0].len()).filter(|&(i, j)| rows[i][j] == b'1');
        let lines = |count| (0..side).combinations(count);
        let copies = iproduct!(lines(rows.len()), lines(rows[0].len())).map(|(down, across)| {
            ones.clone().map(|(i, j)| 1 << (down[i] * side + across[j])).sum()
        });
        Self(Position { open: Cells::MAX >> (64 - side * side), remainders: copies.collect() })
    }
}

impl Game for Avoidance {
    type Position = Position;
    type NimberSet = u128;

    fn moves_count(&self, position: &Position) -> u16 {
        position.open.count_ones() as u16
    }

    fn initial_position(&self) -> Position {
        self.0.clone()
    }
}

type Positions = std::vec::IntoIter<Position>;

impl DecomposableGame for Avoidance {
    type DecomposablePosition = Position;
    type Successors<'s> = Positions;
    type HeuristicallyOrderedSuccessors<'s> = Positions;
    type Components<'s> = Positions;

    fn successors(&self, position: &Position) -> Positions {
        each(position.open).map(|cell| position.after(cell)).collect_vec().into_iter()
    }

    fn successors_in_heuristic_ordered(&self, position: &Position) -> Positions {
        let size = |after: &Position| (after.open.count_ones(), after.remainders.len());
        self.successors(position).sorted_by_key(size)
    }

    fn decompose(&self, position: &Position) -> Positions {
        let (mut left, mut parts) = (position.open, Vec::new());
        while let Some(cell) = each(left).next() {
            let part = position.part_around(cell);
            parts.push(position.renamed(part));
            left ^= part;
        }
        parts.into_iter().sorted_by_key(|part| part.open)
    }

    fn solver_with_stats<'s, Stats: 's + StatsCollector>(
        &'s self,
        stats: Stats,
    ) -> Box<dyn SolverForDecomposableGame<Game = Self, StatsCollector = Stats> + 's> {
        Box::new(LVBSolver { solver: Solver::new(self, Table::default(), (), (), stats) })
    }
}

fn main() {
    let (pattern, side) = env::args().skip(1).collect_tuple().expect("a pattern and a side");
    let game = Avoidance::new(&pattern, side.parse().expect("a side up to 8"));
    let mut solver = Solver::new(&game, Table::default(), (), (), ());
    let parts = game.decompose(&game.0).collect_vec();
    let (largest, others) = parts.split_last().expect("a board has a cell");
    let nimber = |part: &Position| solver.nimber_of_component_lvb(part.clone());
    let heap = others.iter().map(nimber).fold(0, |sum, nimber| sum ^ nimber);
    println!(r#"{{"winner": {}}}"#, if solver.has_nimber(largest, heap) { 2 } else { 1 });
}
