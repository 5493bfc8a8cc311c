//! One pattern from each class under reflections and permutations of the axes.

use itertools::Itertools;

use crate::error::{Result, require};
use crate::matrix::{Board, Matrix, Symmetry};
use crate::stop::Stop;

/// Every matrix of the shape is looked at. 3x3x3 has some three million classes.
const MOST_CELLS: usize = 27;

/// Which patterns a census is about.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    pub shape: Board,
    /// Leave out the smaller shapes.
    pub exact: bool,
    pub empty_lines: bool,
}

/// A pattern whose sides ascend, and whose entries come last in dictionary order among its images.
#[derive(Clone, Copy)]
pub(crate) struct Class<'a> {
    shape: &'a Board,
    /// The first cell is the highest bit.
    bits: u32,
}

impl Class<'_> {
    pub fn pattern(self) -> Result<Matrix> {
        Matrix::from_fn(self.shape, |cell| self.bits & bit(self.shape, cell) != 0)
    }
}

impl Scope {
    /// The shapes, with ascending sides, in dictionary order.
    pub fn shapes(&self) -> Result<Vec<Board>> {
        let shape = &self.shape;
        require!(
            shape.cells() <= MOST_CELLS,
            Limit,
            "the shape {shape} has too many patterns: a census takes at most {MOST_CELLS} cells"
        );
        let range = |&side: &usize| if self.exact { side..=side } else { 1..=side };
        let all = shape.sides().iter().sorted().map(range).multi_cartesian_product();
        all.filter(|sides| sides.is_sorted()).map(|sides| Board::new(&sides)).collect()
    }

    /// The classes of the shapes in turn, each by weight and then in dictionary order. Only every
    /// `step`th from the `first` is held.
    pub fn classes<'a>(
        &self,
        shapes: &'a [Board],
        (first, step): (usize, usize),
        stop: &Stop,
    ) -> Result<Vec<Class<'a>>> {
        let (mut found, mut to_skip, mut pacer) = (Vec::new(), first, stop.pacer());
        for shape in shapes {
            let lines = if self.empty_lines { Vec::new() } else { lines(shape) };
            let symmetries =
                symmetries(shape).iter().map(|map| Tables::new(shape, map)).collect_vec();
            for bits in by_weight(shape.cells()) {
                pacer.spend(1)?;
                let greatest = || symmetries.iter().all(|symmetry| symmetry.image(bits) <= bits);
                if lines.iter().all(|line| bits & line != 0) && greatest() {
                    found.extend((to_skip == 0).then_some(Class { shape, bits }));
                    to_skip = to_skip.checked_sub(1).unwrap_or(step - 1);
                }
            }
        }
        Ok(found)
    }
}

/// The numbers of so many bits but 0, by their count of ones and then ascending (Gosper's hack).
fn by_weight(cells: usize) -> impl Iterator<Item = u32> {
    let next = move |&bits: &u32| {
        let carried = bits + (1 << bits.trailing_zeros());
        Some(carried | (bits ^ carried) >> (bits.trailing_zeros() + 2)).filter(|n| n >> cells == 0)
    };
    (1..=cells).flat_map(move |ones| std::iter::successors(Some((1 << ones) - 1), next))
}

fn bit(shape: &Board, cell: usize) -> u32 {
    1 << (shape.cells() - 1 - cell)
}

/// The cells of each row, column, layer and so on.
fn lines(shape: &Board) -> Vec<u32> {
    let line = |axis: usize, x: usize| {
        let cells = (0..shape.cells()).filter(|&cell| shape.coordinate(cell, axis) == x);
        cells.map(|cell| bit(shape, cell)).sum()
    };
    let sides = shape.sides().iter().enumerate();
    sides.flat_map(|(axis, &side)| (0..side).map(move |x| line(axis, x))).collect()
}

/// Each symmetry of the shape, as the image of every cell.
fn symmetries(shape: &Board) -> Vec<Vec<usize>> {
    let sides = shape.sides();
    let long = (0..sides.len()).filter(|&axis| sides[axis] > 1).collect_vec();
    let order = |turned: Vec<usize>| {
        let mut axes = (0..sides.len()).collect_vec();
        long.iter().zip(turned).for_each(|(&axis, to)| axes[axis] = to);
        axes
    };
    let orders = long.iter().copied().permutations(long.len()).map(order);
    let keeps_shape = |axes: &Vec<usize>| axes.iter().map(|&axis| &sides[axis]).eq(sides);
    let map =
        |turn: Symmetry| (0..shape.cells()).map(|cell| turn.source(shape, shape, cell)).collect();
    Symmetry::with_orders(orders.filter(keeps_shape)).map(map).unique().skip(1).collect()
}

/// A map of cells, applied a byte at a time.
struct Tables([[u32; 256]; 4]);

impl Tables {
    fn new(shape: &Board, map: &[usize]) -> Self {
        let image = |bits: u32| {
            let ones = (0..shape.cells()).filter(|&cell| bits & bit(shape, cell) != 0);
            ones.map(|cell| bit(shape, map[cell])).sum()
        };
        Self([0, 8, 16, 24].map(|shift| std::array::from_fn(|byte| image((byte as u32) << shift))))
    }

    fn image(&self, bits: u32) -> u32 {
        let bytes = self.0.iter().zip(bits.to_le_bytes());
        bytes.fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn patterns(shape: &str, exact: bool, empty_lines: bool) -> Vec<Matrix> {
        let scope = Scope { shape: shape.parse().unwrap(), exact, empty_lines };
        let shapes = scope.shapes().unwrap();
        let classes = scope.classes(&shapes, (0, 1), &Stop::default()).unwrap();
        classes.into_iter().map(|class| class.pattern().unwrap()).collect()
    }

    fn images(matrix: &Matrix) -> BTreeSet<Matrix> {
        let d = matrix.board().dimension();
        Symmetry::with_orders((0..d).permutations(d)).map(|turn| turn.image(matrix)).collect()
    }

    #[test]
    fn the_classes_are_those_of_the_reference() {
        let reference = include_str!("../../tests/data/census.csv").lines().skip(1);
        let expected = reference.filter_map(|line| line.split(',').next()).dedup().join(" ");
        assert_eq!(patterns("3x3", false, false).iter().join(" "), expected);
        assert_eq!(patterns("4x2", true, false).len() + patterns("3x4", true, false).len(), 600);
    }

    #[test]
    fn every_pattern_is_the_image_of_exactly_one_class() {
        for shape in ["1x1", "3x3", "4x2", "2x2x2", "2x3x2", "1x2x1x2"] {
            let board: Board = shape.parse().unwrap();
            let all = patterns(shape, true, true).iter().flat_map(images).collect_vec();
            let fitting = all.iter().filter(|image| *image.board() == board).collect_vec();
            assert!(fitting.iter().all_unique(), "{shape}");
            assert_eq!(fitting.len(), (1 << board.cells()) - 1, "{shape}");
        }
    }
}
