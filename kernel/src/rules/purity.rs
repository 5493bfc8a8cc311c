//! Fixed count from the way a pattern is built. See `encodings/purity.md`.
//!
//! A pattern is *pure* on a convex shape if every maximal filling has as many zeros as the shape has
//! boxes of the pattern's size.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Check, Known, Lemma, Proved, Rule};
use crate::encode::law::Weight;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Copies, Family, Matrix, Shape, Shapes, Symmetry};

/// The pattern, which need not be the family's, is pure on all these shapes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pure {
    pub pattern: Matrix,
    pub on: Shapes,
    pub by: Reason,
}

/// Axes and columns count from 0. The first five need no earlier step.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Reason {
    /// At most one side is longer than 1.
    Line,
    /// A row of ones, with a 1 above it and perhaps one below: `0100/1111/0001`.
    Plain { up: usize, down: Option<usize> },
    /// A row of ones with a hole, a 1 above that and perhaps one below: `0010/1101/0010`.
    Holed { hole: usize },
    /// `1100/0111`, perhaps with a 1 below it: `1100/0111/0010`.
    Bent { down: Option<usize> },
    /// `001/010/100`.
    Decreasing,
    /// It is the direct sum of pure blocks of these sizes.
    Sum(Vec<Board>),
    /// This image of it is pure.
    Image(Symmetry),
    /// It is pure without this axis, on which it has length 1.
    Layer { axis: usize },
    /// It is pure without its outer empty lines.
    Margins,
}

/// The family's one pattern is pure, which gives the count on every board, or else on this shape.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PureCount {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// The shape and the pattern are both read backwards along these axes.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reversed: Vec<usize>,
}

impl Rule for Pure {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let &Self { ref pattern, on, ref by } = self;
        Family::new(vec![pattern.clone()])?;
        for (part, shapes) in by.premises(pattern, on)? {
            check.require_pure(&part, shapes)?;
        }
        Ok(Lemma::Pure { pattern: pattern.clone(), on })
    }
}

impl Reason {
    /// What must be pure, and where, for the pattern to be pure for this reason.
    pub fn premises(&self, pattern: &Matrix, on: Shapes) -> Result<Vec<(Matrix, Shapes)>> {
        let sides = pattern.board().sides();
        Ok(match self {
            Self::Line => {
                let long = sides.iter().filter(|&&side| side > 1).count();
                require!(long <= 1, Rejected, "{pattern} is not a single line");
                Vec::new()
            }
            Self::Plain { .. } | Self::Holed { .. } | Self::Bent { .. } => {
                let own = self.spine(pattern)?;
                require!(own.include(on), Rejected, "the spine {pattern} is pure only on {own}");
                Vec::new()
            }
            Self::Decreasing => {
                let is = matches!(*sides, [k, n] if k == n && is(pattern, |i, j| i + j + 1 == k));
                require!(is, Rejected, "{pattern} is not a decreasing identity");
                require!(on != Shapes::All, Rejected, "{pattern} is not pure on all shapes");
                Vec::new()
            }
            Self::Sum(sizes) => {
                // The first block lies in a down-set of the shape, and the last in an up-set.
                let last = sizes.len().saturating_sub(1);
                let shapes = |i| Shapes::new(i == 0 && on.down(), i == last && on.up());
                blocks(pattern, sizes)?.into_iter().zip((0..).map(shapes)).collect()
            }
            Self::Image(symmetry) => {
                let Symmetry { axes, flipped } = symmetry;
                let fits = axes.iter().copied().sorted().eq(0..sides.len());
                require!(fits && flipped.len() == axes.len(), Rejected, "that is no symmetry");
                let shapes = match flipped.iter().all_equal_value() {
                    Ok(false) => on,
                    Ok(true) => Shapes::new(on.up(), on.down()),
                    Err(_) if on == Shapes::Boards => on,
                    Err(_) => fail!(Rejected, "a reflection keeps purity only on boards"),
                };
                vec![(symmetry.image(pattern), shapes)]
            }
            &Self::Layer { axis } => {
                require!(sides.get(axis) == Some(&1), Rejected, "{pattern} is not one layer");
                let others = Board::new(&[&sides[..axis], &sides[axis + 1..]].concat())?;
                vec![(Matrix::new(others, pattern.entries().to_vec())?, on)]
            }
            Self::Margins => vec![(pattern.trimmed()?.1, on)],
        })
    }

    /// Confirms that the pattern is this spine, and returns the shapes on which that is pure.
    pub fn spine(&self, pattern: &Matrix) -> Result<Shapes> {
        let &[rows @ (2 | 3), n] = pattern.board().sides() else {
            fail!(Rejected, "{pattern} is no spine: that has two or three rows");
        };
        let (up, down) = match *self {
            Self::Plain { up, down } => (up, down),
            Self::Holed { hole } => (hole, (rows == 3).then_some(hole)),
            Self::Bent { down } if n > 1 && down != Some(0) => (0, down),
            _ => fail!(Rejected, "there is no such spine"),
        };
        let one = |i, j| match (self, i) {
            (Self::Bent { .. }, 0) => j <= 1,
            (_, 0) => j == up,
            (Self::Plain { .. }, 1) => true,
            (_, 1) => j != up,
            _ => Some(j) == down,
        };
        let arms = up < n && down.map_or(rows == 2, |down| rows == 3 && down < n);
        require!(arms && is(pattern, one), Rejected, "{pattern} is not the spine that is named");
        Ok(Shapes::new(up != 0, down.is_some_and(|down| down + 1 != n)))
    }
}

/// Whether a pattern in the plane has its ones in just these rows and columns.
fn is(pattern: &Matrix, one: impl Fn(usize, usize) -> bool) -> bool {
    let n = pattern.board().sides()[1];
    pattern.entries().iter().enumerate().all(|(cell, &entry)| entry == one(cell / n, cell % n))
}

/// The blocks of these sizes along the diagonal, if the pattern is their direct sum.
fn blocks(pattern: &Matrix, sizes: &[Board]) -> Result<Vec<Matrix>> {
    let (mut at, mut blocks) = (vec![0; pattern.board().dimension()], Vec::new());
    for size in sizes {
        blocks.push(pattern.part(&at, size)?);
        at.iter_mut().zip(size.sides()).for_each(|(x, side)| *x += side);
    }
    let weight: usize = blocks.iter().map(Matrix::weight).sum();
    let is_sum = at == pattern.board().sides() && weight == pattern.weight();
    require!(is_sum, Rejected, "{pattern} is not a direct sum of blocks of these sizes");
    Ok(blocks)
}

impl Rule for PureCount {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let Some(pattern) = check.family.single() else {
            fail!(Rejected, "purity gives the count of a single pattern only");
        };
        let mirror = Symmetry::reversing(check.family.dimension(), &self.reversed);
        let (image, sides) = (mirror.image(pattern), pattern.board().sides());
        let Some(shape) = &self.shape else {
            check.require_pure(&image, Shapes::Boards)?;
            return Ok(Lemma::Count(Weight::less_boxes(sides)));
        };
        shape.require_dimension_of(check.family)?;
        // With ones in both extreme corners, a copy on a convex shape lies inside it anyway.
        let corners = image.get(0) && image.get(image.board().cells() - 1);
        require!(shape.copies() == Copies::Inside || corners, Rejected, "copies must count inside");
        let cells = mirror.image(shape.cells());
        let Some(shapes) = Shapes::of(&cells) else { fail!(Rejected, "the shape is not convex") };
        check.require_pure(&image, shapes)?;
        let board = cells.board();
        let starts_a_box = |&first: &usize| {
            let last = board.point(first).iter().zip(sides).map(|(x, k)| x + k).collect_vec();
            board.cell_at(&last).is_some_and(|last| cells.get(last))
        };
        let weight = cells.weight() - cells.ones().filter(starts_a_box).count();
        Ok(Lemma::Fixed { on: shape.clone().into(), weight })
    }
}

impl Known {
    /// A step by which the pattern is pure on all these shapes.
    pub fn pure(&self, pattern: &Matrix, shapes: Shapes) -> Option<&Proved> {
        let is_enough = |lemma: &Lemma| match lemma {
            Lemma::Pure { pattern: theirs, on } => on.include(shapes) && theirs == pattern,
            _ => false,
        };
        self.general(|lemma| is_enough(lemma).then_some(())).map(|(_, step)| step).next()
    }
}

impl Check<'_, '_> {
    fn require_pure(&mut self, pattern: &Matrix, shapes: Shapes) -> Result<()> {
        let step = self.known.pure(pattern, shapes);
        require!(step.is_some(), Rejected, "no earlier step shows {pattern} pure on {shapes}");
        self.premises.extend(step);
        Ok(())
    }
}
