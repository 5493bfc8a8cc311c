//! The definitions as slow, plain loops, and small random cases, for tests to compare with.

use std::collections::BTreeSet;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use avoidsat_kernel::matrix::{Board, Family, Matrix};

/// The cells of every placement, found by choosing lines on each axis in every way.
pub fn placements(family: &Family, board: &Board) -> Vec<Vec<usize>> {
    let mut all = BTreeSet::new();
    for pattern in family.patterns() {
        let sides = board.sides().iter().zip(pattern.board().sides());
        for lines in sides.map(|(&n, &k)| (0..n).combinations(k)).multi_cartesian_product() {
            let place = |point: Vec<usize>| {
                board.cell(&point.iter().zip(&lines).map(|(&i, chosen)| chosen[i]).collect_vec())
            };
            all.insert(pattern.points().into_iter().map(place).collect_vec());
        }
    }
    all.into_iter().collect()
}

pub fn contains(family: &Family, matrix: &Matrix) -> bool {
    placements(family, matrix.board()).iter().any(|copy| copy.iter().all(|&cell| matrix.get(cell)))
}

/// Every maximal matrix, by trying all matrices. For boards of up to some 20 cells.
pub fn maximal_matrices(family: &Family, board: &Board) -> Vec<Matrix> {
    let mask = |copy: &Vec<usize>| copy.iter().map(|cell| 1u32 << cell).sum();
    let copies: Vec<u32> = placements(family, board).iter().map(mask).collect();
    let cells = board.cells();
    let avoids = (0..1u32 << cells).map(|x| copies.iter().all(|c| x & c != *c)).collect_vec();
    let maximal =
        |&x: &usize| avoids[x] && (0..cells).all(|c| x >> c & 1 == 1 || !avoids[x | 1 << c]);
    let matrix = |x: usize| Matrix::from_fn(board, |cell| x >> cell & 1 == 1).unwrap();
    (0..1 << cells).filter(maximal).map(matrix).collect()
}

pub fn weights(family: &Family, board: &Board) -> BTreeSet<usize> {
    maximal_matrices(family, board).iter().map(Matrix::weight).collect()
}

/// The same cases on every run. A failure is shrunk and printed.
pub fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Sides of up to `longest`, with the longest cut down until there are at most `cells` cells.
pub fn any_board(dimension: usize, longest: usize, cells: usize) -> impl Strategy<Value = Board> {
    prop::collection::vec(1..=longest + 1, dimension).prop_map(move |mut sides| {
        sides.iter_mut().for_each(|side| *side = longest.min(*side));
        while sides.iter().product::<usize>() > cells {
            *sides.iter_mut().max().unwrap() -= 1;
        }
        Board::new(&sides).unwrap()
    })
}

pub fn any_matrix(board: Board) -> impl Strategy<Value = Matrix> {
    prop::collection::vec(any::<bool>(), board.cells())
        .prop_map(move |entries| Matrix::new(board.clone(), entries).unwrap())
}

/// One or two patterns, which may have empty lines.
pub fn any_family(dimension: usize) -> impl Strategy<Value = Family> {
    let (longest, cells) = if dimension == 2 { (3, 6) } else { (2, 4 * (dimension - 2)) };
    let pattern = any_board(dimension, longest, cells).prop_flat_map(any_matrix);
    let patterns = prop::collection::vec(pattern.prop_filter("no 1", |p| p.weight() > 0), 1..=2);
    patterns.prop_map(|patterns| Family::new(patterns).unwrap())
}

/// A family and a board of at most `cells` cells, in 2 to 4 dimensions.
pub fn any_case(cells: usize) -> impl Strategy<Value = (Family, Board)> {
    prop_oneof![2 => Just(2), 1 => Just(3), 1 => Just(4)]
        .prop_flat_map(move |d| (any_family(d), any_board(d, if d == 2 { 5 } else { 3 }, cells)))
}
