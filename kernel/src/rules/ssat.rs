//! Rules that are particular to semisaturation. See `encodings/semisaturation.md`.

use itertools::{Itertools, izip};
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::encode::Goal;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Matrix, Objective};
use crate::stop::Stop;

/// Whether ssat stays below a constant.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Growth {
    /// ssat is at most `upper` on every board in which the witness fits: it stays semisaturating
    /// when these lines, one on each axis, are repeated.
    Bounded {
        upper: usize,
        matrices: [Matrix; 1],
        #[serde(skip)]
        lines: Vec<usize>,
    },
    /// A semisaturating matrix has a 1 in every line of some axis, but for so many at each end.
    Unbounded {
        #[serde(skip)]
        margins: Vec<usize>,
    },
}

/// A semisaturating matrix with an empty line on each axis.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SsatWitness(pub Matrix);

/// The [`cross`] is a witness, or else there is none.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cross {}

/// No semisaturating matrix on `size` has fewer than `least` ones, since without some of its empty
/// lines it would be one on `smaller`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shrunk {
    pub size: Board,
    pub smaller: Board,
    pub least: usize,
}

impl Rule for SsatWitness {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (matrix, on) = (&self.0, check.board(self.0.board())?);
        on.require_kind(check.family, Objective::Ssat, matrix, &check.stop)?;
        let mut lines = Vec::new();
        for (axis, used) in (1..).zip(matrix.used_lines()) {
            let Some(empty) = used.iter().position(|used| !used) else {
                fail!(Rejected, "the matrix is no witness: it has no empty line on axis {axis}");
            };
            lines.push(empty);
        }
        Ok(Lemma::Ssat(Growth::Bounded {
            upper: matrix.weight(),
            matrices: [matrix.clone()],
            lines,
        }))
    }
}

impl Rule for Cross {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let margins = margins(check.family);
        if !cross_is_semisaturating(check.family, &check.stop)? {
            return Ok(Lemma::Ssat(Growth::Unbounded { margins }));
        }
        let cross = cross(check.family)?;
        Ok(Lemma::Ssat(Growth::Bounded {
            upper: cross.weight(),
            matrices: [cross],
            lines: margins,
        }))
    }
}

impl Rule for Shrunk {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (Self { size, smaller, least }, goal) = (self, Goal::Semisaturating(self.least));
        let on = check.board(size)?;
        check.require_excluded(&smaller.into(), goal)?;
        require!(
            smaller.fits_in(size) && shrunk(check.family, size, *least).fits_in(smaller),
            Rejected,
            "a matrix with fewer than {least} ones on {size} need not shrink to {smaller}"
        );
        Ok(Lemma::Excluded { on, goal })
    }
}

/// No zero of the cross is harder to block than those that lie, on each axis, first, at the centre
/// or last. Such a zero is blocked iff some pattern has a 1 that is first and last on the same axes,
/// and alone in its line on the others.
fn cross_is_semisaturating(family: &Family, stop: &Stop) -> Result<bool> {
    const CENTRE: usize = 1;
    let (mut blocked, mut pacer) = (FxHashSet::default(), stop.pacer());
    for pattern in family.patterns() {
        let (ones, sides) = (pattern.points(), pattern.board().sides());
        let in_line = ones.iter().flat_map(|one| one.iter().copied().enumerate()).counts();
        for one in &ones {
            pacer.spend(64)?;
            let places = izip!(0.., one, sides).map(|(axis, &x, &side)| {
                let serves = [x == 0, in_line[&(axis, x)] == 1, x + 1 == side];
                serves.into_iter().positions(|serves| serves).collect_vec()
            });
            blocked.extend(places.multi_cartesian_product());
        }
    }
    let places = |margin: usize| if margin == 0 { CENTRE..CENTRE + 1 } else { 0..3 };
    let cells = margins(family).into_iter().map(places).multi_cartesian_product();
    Ok(cells.filter(|cell| cell.contains(&CENTRE)).all(|zero| blocked.contains(&zero)))
}

/// The matrix that is 0 on its central line of each axis and 1 elsewhere, with room for any pattern
/// on either side of that line.
pub fn cross(family: &Family) -> Result<Matrix> {
    let margins = margins(family);
    let board = Board::new(&margins.iter().map(|margin| 2 * margin + 1).collect_vec())?;
    Matrix::from_fn(&board, |cell| {
        board.point(cell).iter().zip(&margins).all(|(x, centre)| x != centre)
    })
}

fn margins(family: &Family) -> Vec<usize> {
    family.extent().iter().map(|side| side - 1).collect()
}

/// The smallest board to which deleting empty lines is sure to bring a semisaturating matrix with
/// fewer ones than `weight`. No copy needs such a line, unless a pattern has one on that axis.
pub fn shrunk(family: &Family, board: &Board, weight: usize) -> Board {
    let side = |(axis, &side): (usize, &usize)| {
        let fills_lines = |pattern: &Matrix| !pattern.used_lines()[axis].contains(&false);
        if family.patterns().iter().all(fills_lines) { side.min(weight.max(2) - 1) } else { side }
    };
    let sides = board.sides().iter().enumerate().map(side).collect_vec();
    Board::new(&sides).expect("no side is longer than the board's, or 0")
}
