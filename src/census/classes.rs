//! One pattern from each class under reflections and permutations of the axes.

use itertools::{Either, Itertools};

use crate::error::{Result, require};
use crate::limits::CENSUS_CELLS;
use crate::matrix::{Board, Matrix};
use crate::scan::sieve::{self, Bits};
use crate::stop::Stop;

/// No more matrices are looked at than a shape of so many cells has. 3x3x3 has some three million classes.
const MOST_CELLS: usize = 27;

/// Which patterns a census is about.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// Every pattern fits it in some orientation.
    pub shape: Board,
    /// Leave out the smaller shapes.
    pub exact: bool,
    pub empty_lines: bool,
    /// The most ones in a pattern.
    pub ones: Option<usize>,
    pub source: Source,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Source {
    All,
    Permutations,
    /// Those that a census by cropping leaves.
    Unrefuted,
    /// The user's own, as they stand.
    List(Vec<Matrix>),
}

#[derive(Clone, Copy)]
pub(crate) enum Class<'a> {
    /// Its sides ascend, and its entries come last in dictionary order among its images.
    Coded(&'a Board, Bits),
    Given(&'a Matrix),
}

impl Class<'_> {
    pub fn pattern(self) -> Result<Matrix> {
        match self {
            Self::Coded(shape, bits) => sieve::matrix(shape, bits),
            Self::Given(pattern) => Ok(pattern.clone()),
        }
    }
}

impl Scope {
    /// The shapes whose matrices are looked at, with ascending sides, in dictionary order.
    pub fn shapes(&self) -> Result<Vec<Board>> {
        let (shape, cells) = (&self.shape, self.shape.cells());
        let ratio = |ones: usize| (cells + 1 - ones) as f64 / ones as f64;
        let matrices = || match self.source {
            Source::Permutations => (1..=shape.sides()[0]).map(|k| k as f64).product::<f64>(),
            _ => (1..=self.most_ones(shape)).map(|k| (1..=k).map(ratio).product::<f64>()).sum(),
        };
        match self.source {
            Source::List(_) => return Ok(Vec::new()),
            Source::Unrefuted => return sieve::require_within_limits(shape).map(|()| Vec::new()),
            Source::All | Source::Permutations => require!(
                cells <= CENSUS_CELLS && matrices() <= f64::from(1 << MOST_CELLS),
                Limit,
                "the shape {shape} has too many patterns: a census takes at most {MOST_CELLS} cells, \
                 or as many patterns of up to {CENSUS_CELLS} cells; `--unrefuted` goes further"
            ),
        }
        let range = |&side: &usize| if self.exact { side..=side } else { 1..=side };
        let all = shape.sides().iter().sorted().map(range).multi_cartesian_product();
        let is_wanted = |sides: &Vec<usize>| {
            sides.is_sorted() && (self.source == Source::All || sides.iter().all_equal())
        };
        all.filter(is_wanted).map(|sides| Board::new(&sides)).collect()
    }

    fn most_ones(&self, shape: &Board) -> usize {
        self.ones.unwrap_or(usize::MAX).min(shape.cells())
    }

    /// Whether a class that cropping has left is of the size and the weight that were asked for.
    pub fn admits(&self, pattern: &Matrix) -> bool {
        (!self.exact || pattern.board().cells() == self.shape.cells())
            && pattern.weight() <= self.most_ones(&self.shape)
    }

    /// The given patterns, or the classes of the shapes in turn, each by weight and then in dictionary
    /// order. Only every `step`th from the `first` is held.
    pub fn classes<'a>(
        &self,
        shapes: &'a [Board],
        given: &'a [Matrix],
        (first, step): (usize, usize),
        stop: &Stop,
    ) -> Result<Vec<Class<'a>>> {
        let mut found = given.iter().skip(first).step_by(step).map(Class::Given).collect_vec();
        let (mut to_skip, mut pacer) = (first, stop.pacer());
        for shape in shapes {
            let lines = if self.empty_lines { Vec::new() } else { lines(shape) };
            let turns = sieve::turns(shape);
            let symmetries = turns[1..].iter().map(|map| Tables::new(shape, map)).collect_vec();
            let all = match self.source {
                Source::Permutations => Either::Left(permutations(shape.sides()[0])),
                _ => Either::Right(by_weight(shape.cells(), self.most_ones(shape))),
            };
            for bits in all {
                pacer.spend(1)?;
                let greatest = || symmetries.iter().all(|symmetry| symmetry.image(bits) <= bits);
                if lines.iter().all(|line| bits & line != 0) && greatest() {
                    found.extend((to_skip == 0).then_some(Class::Coded(shape, bits)));
                    to_skip = to_skip.checked_sub(1).unwrap_or(step - 1);
                }
            }
        }
        Ok(found)
    }
}

/// The numbers of so many bits but 0, by their count of ones and then ascending (Gosper's hack).
fn by_weight(cells: usize, most_ones: usize) -> impl Iterator<Item = Bits> {
    let next = move |&bits: &Bits| {
        let carried = bits + (1 << bits.trailing_zeros());
        Some(carried | (bits ^ carried) >> (bits.trailing_zeros() + 2)).filter(|n| n >> cells == 0)
    };
    (1..=most_ones).flat_map(move |ones| std::iter::successors(Some((1 << ones) - 1), next))
}

/// The permutation matrices of this order, ascending.
fn permutations(order: usize) -> impl Iterator<Item = Bits> {
    let rows =
        move |word: Vec<usize>| word.iter().fold(0, |bits, place| bits << order | 1 << place);
    (0..order).permutations(order).map(rows)
}

fn bit(shape: &Board, cell: usize) -> Bits {
    1 << (shape.cells() - 1 - cell)
}

/// The cells of each row, column, layer and so on.
fn lines(shape: &Board) -> Vec<Bits> {
    let line = |axis: usize, x: usize| {
        let cells = (0..shape.cells()).filter(|&cell| shape.coordinate(cell, axis) == x);
        cells.map(|cell| bit(shape, cell)).sum()
    };
    let sides = shape.sides().iter().enumerate();
    sides.flat_map(|(axis, &side)| (0..side).map(move |x| line(axis, x))).collect()
}

/// A map of cells, applied a byte at a time.
struct Tables(Vec<[Bits; 256]>);

impl Tables {
    fn new(shape: &Board, map: &[usize]) -> Self {
        let image = |bits: Bits| {
            let ones = (0..shape.cells()).filter(|&cell| bits & bit(shape, cell) != 0);
            ones.map(|cell| bit(shape, map[cell])).sum()
        };
        let table = |shift| std::array::from_fn(|byte| image((byte as Bits) << shift));
        Self((0..shape.cells()).step_by(8).map(table).collect())
    }

    fn image(&self, bits: Bits) -> Bits {
        let bytes = self.0.iter().zip(bits.to_le_bytes());
        bytes.fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::matrix::Symmetry;

    fn patterns(shape: &str, exact: bool, empty_lines: bool) -> Vec<Matrix> {
        let scope = Scope {
            shape: shape.parse().unwrap(),
            exact,
            empty_lines,
            ones: None,
            source: Source::All,
        };
        let shapes = scope.shapes().unwrap();
        let classes = scope.classes(&shapes, &[], (0, 1), &Stop::default()).unwrap();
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
