//! The patterns that survive the loss of each outer line. See `encodings/census.md`.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::error::{Result, require};
use crate::limits::{CENSUS_CELLS, CENSUS_SIDE};
use crate::matrix::{Board, Matrix, Symmetry};
use crate::stop::Stop;

/// A matrix of a known shape, whose first cell is the highest bit.
pub type Bits = u128;

/// Goes through the shapes that fit `largest`, and shows `survive` the classes of each that have a
/// 1 in every outer line and no part that it has turned down. It says which of them survive.
///
/// A class is shown as the image with ascending sides that comes last in dictionary order.
pub fn sieve(
    largest: &Board,
    stop: &Stop,
    mut survive: impl FnMut(&[Matrix]) -> Result<Vec<bool>>,
) -> Result<()> {
    require_within_limits(largest)?;
    let (mut alive, mut failed) = (FxHashMap::default(), FxHashSet::default());
    // In this order a shape comes after its parts, and before its other orientations.
    for sides in largest.sides().iter().sorted().map(|&side| 1..=side).multi_cartesian_product() {
        let shape = Board::new(&sides)?;
        let upright = Board::new(&sides.iter().copied().sorted().collect_vec())?;
        let (turns, mut classes) = (turns(&shape), Vec::new());
        let mut candidates = candidates(&shape, &alive, stop)?;
        for &bits in &candidates {
            stop.poll()?;
            classes.push(turns.iter().map(|turn| select(&shape, bits, turn)).fold(0, Bits::max));
        }
        if shape == upright {
            let outer = outer_lines(&shape).map(|line| cells(&shape, line, true)).collect_vec();
            let is_trim = |&bits: &Bits| outer.iter().all(|line| select(&shape, bits, line) != 0);
            let shown = classes.iter().copied().unique().filter(is_trim);
            let shown = shown.sorted_by_key(|&bits| (bits.count_ones(), bits)).collect_vec();
            let patterns: Vec<_> = shown.iter().map(|&bits| matrix(&shape, bits)).try_collect()?;
            let verdicts = shown.into_iter().zip(survive(&patterns)?);
            failed.extend(verdicts.filter(|&(_, lives)| !lives).map(|(b, _)| (shape.clone(), b)));
        }
        let lives = |(bits, class)| (!failed.contains(&(upright.clone(), class))).then_some(bits);
        candidates = candidates.into_iter().zip(classes).filter_map(lives).collect();
        alive.insert(shape, candidates);
    }
    Ok(())
}

pub fn require_within_limits(largest: &Board) -> Result<()> {
    require!(
        largest.cells() <= CENSUS_CELLS && largest.sides().iter().all(|&side| side <= CENSUS_SIDE),
        Limit,
        "the shape {largest} is too large: the limits are {CENSUS_CELLS} cells and a side of {CENSUS_SIDE}"
    );
    Ok(())
}

/// The matrices of a shape that are alive without any one outer line, in ascending order.
fn candidates(
    shape: &Board,
    alive: &FxHashMap<Board, Vec<Bits>>,
    stop: &Stop,
) -> Result<Vec<Bits>> {
    let mut crops = Vec::new();
    for line @ (axis, _) in outer_lines(shape).filter(|&(axis, _)| shape.sides()[axis] > 1) {
        let smaller = shape.resized(axis, shape.sides()[axis] - 1)?;
        crops.push((&alive[&smaller], cells(shape, line, false)));
    }
    let Some(&(shorter, ref kept)) = crops.first() else { return Ok(vec![0, 1]) };
    // Along the first long axis, a candidate is two shorter ones that overlap in all but a line.
    let line = shape.cells() - kept.len();
    let (mut found, mut pacer) = (Vec::new(), stop.pacer());
    for &front in shorter {
        let overlap = front & ((1 << (kept.len() - line)) - 1);
        let backs = &shorter[shorter.partition_point(|&back| back >> line < overlap)..];
        for &back in backs.iter().take_while(|&&back| back >> line == overlap) {
            pacer.spend(shape.cells())?;
            let bits = front << line | back;
            let mut others = crops[2..].iter();
            if others.all(|(alive, kept)| alive.binary_search(&select(shape, bits, kept)).is_ok()) {
                found.push(bits);
            }
        }
    }
    Ok(found)
}

/// The first and the last line on each axis, as the axis and the coordinate.
fn outer_lines(shape: &Board) -> impl Iterator<Item = (usize, usize)> {
    shape.sides().iter().enumerate().flat_map(|(axis, side)| [(axis, 0), (axis, side - 1)])
}

/// The cells in a line, or else those outside it.
fn cells(shape: &Board, (axis, x): (usize, usize), inside: bool) -> Vec<usize> {
    (0..shape.cells()).filter(|&cell| (shape.coordinate(cell, axis) == x) == inside).collect()
}

/// The entries at these cells, in their order.
fn select(shape: &Board, bits: Bits, cells: &[usize]) -> Bits {
    let last = shape.cells() - 1;
    cells.iter().fold(0, |selected, cell| selected << 1 | bits >> (last - cell) & 1)
}

pub fn matrix(shape: &Board, bits: Bits) -> Result<Matrix> {
    Matrix::from_fn(shape, |cell| select(shape, bits, &[cell]) == 1)
}

/// Each symmetry that makes the sides ascend, as the cells from which the image has its entries.
pub fn turns(shape: &Board) -> Vec<Vec<usize>> {
    let sides = shape.sides();
    let (short, long): (Vec<_>, Vec<_>) = (0..sides.len()).partition(|&axis| sides[axis] == 1);
    let orders = long.iter().copied().permutations(long.len()).map(|o| [&short[..], &o].concat());
    let sources = |turn: Symmetry| {
        let image = turn.board(shape).ok()?;
        Some((0..shape.cells()).map(|cell| turn.source(shape, &image, cell)).collect())
    };
    let ascending = orders.filter(|axes| axes.iter().map(|&axis| sides[axis]).is_sorted());
    Symmetry::with_orders(ascending).filter_map(sources).unique().collect()
}
