//! Upper bounds on ex that need no solver. See `encodings/bounds.md`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule, scanned};
use crate::encode::Goal;
use crate::encode::extremal::Bound;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Objective, Symmetry};
use crate::scan::strip::Strip;

/// No avoider on the board `size` has more than `upper` ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ceiling {
    pub size: Board,
    pub upper: usize,
    pub by: Reason,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Reason {
    /// From a board that is one line shorter, as the lightest line holds no more than its share.
    Average(Bound),
    /// From two boards into which this one can be cut.
    Split(Bound, Bound),
    /// From the board whose image this one is.
    Symmetry { from: Bound, symmetry: Symmetry },
    /// By counting sets of ones within a line, as Kővári, Sós and Turán do.
    Counting,
    /// The checker grows the heavier avoiders, lengthening the axes in this order, and finds none.
    Growing { order: Vec<usize> },
    /// The checker works out the strip along this axis.
    Strip { axis: usize },
}

impl Rule for Ceiling {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (Self { size, upper, by }, family) = (self, check.family);
        let on = check.board(size)?;
        for premise in by.premises() {
            check.require_excluded(&(&premise.size).into(), Goal::Heavier(premise.upper))?;
        }
        let shown = match by {
            Reason::Growing { order } => {
                match scanned::heavier(check.session, family, size, *upper, order)? {
                    Some(matrix) => fail!(Rejected, "growing finds the heavier avoider {matrix}"),
                    None => *upper,
                }
            }
            &Reason::Strip { axis } => {
                let strip = Strip::along(size, axis)?;
                scanned::profile(check.session, family, &strip, Objective::Ex)?
                    .at(size.sides()[axis])
            }
            _ => by.arithmetic(family, size)?,
        };
        require!(shown <= *upper, Rejected, "it shows only ex({size}) <= {shown}, not {upper}");
        Ok(Lemma::Excluded { on, goal: Goal::Heavier(*upper) })
    }
}

impl Reason {
    /// The bounds that must have been proved before.
    pub fn premises(&self) -> Vec<&Bound> {
        match self {
            Self::Average(from) | Self::Symmetry { from, .. } => vec![from],
            Self::Split(first, second) => vec![first, second],
            Self::Counting | Self::Growing { .. } | Self::Strip { .. } => Vec::new(),
        }
    }

    /// The bound that follows if the premises are true, with nothing worked out.
    pub fn arithmetic(&self, family: &Family, board: &Board) -> Result<usize> {
        Ok(match self {
            Self::Average(part) => {
                let side = board.sides()[cut_axis(board, part)?];
                let shorter = part.size.cells() + board.cells() / side == board.cells();
                require!(shorter, Rejected, "{} is not one line shorter than {board}", part.size);
                part.upper.saturating_add(part.upper / (side - 1))
            }
            Self::Split(first, second) => {
                require!(
                    cut_axis(board, first)? == cut_axis(board, second)?
                        && first.size.cells() + second.size.cells() == board.cells(),
                    Rejected,
                    "{} and {} do not make up {board}",
                    first.size,
                    second.size
                );
                first.upper.saturating_add(second.upper)
            }
            Self::Symmetry { from, symmetry } => {
                symmetry.validate(family)?;
                let image = symmetry.board(&from.size)?;
                require!(
                    image == *board,
                    Rejected,
                    "the symmetry turns {} into {image}",
                    from.size
                );
                from.upper
            }
            Self::Counting => {
                let &[rows, columns] = board.sides() else {
                    fail!(Rejected, "the counting rule is for two dimensions");
                };
                let shapes = family.patterns().iter().map(|pattern| pattern.board().sides());
                let bounds = shapes.flat_map(|k| {
                    [counted(rows, columns, k[0], k[1]), counted(columns, rows, k[1], k[0])]
                });
                bounds.flatten().fold(board.cells(), usize::min)
            }
            Self::Growing { .. } | Self::Strip { .. } => board.cells(),
        })
    }
}

/// The one axis on which the part differs from the board.
fn cut_axis(board: &Board, part: &Bound) -> Result<usize> {
    let differing = board.sides().iter().zip(part.size.sides()).positions(|(n, k)| n != k);
    match differing.exactly_one() {
        Ok(axis) if part.size.fits_in(board) => Ok(axis),
        _ => fail!(Rejected, "{} is not {board} cut short on one axis", part.size),
    }
}

/// The most ones in `lines` lines of this `length`, if no `across` of them have ones in the same
/// `along` places. `None` if the numbers grow too large.
///
/// A line of weight w fills C(w, along) sets of places, and each set may be filled `across - 1`
/// times. As C(w, along) is convex in w, ones are cheapest when they are spread evenly.
fn counted(lines: usize, length: usize, across: usize, along: usize) -> Option<usize> {
    let room = choose(length, along)?.checked_mul(across as u128 - 1)?;
    let filled = |ones: usize| {
        let (each, fuller) = (ones / lines, ones % lines);
        let by_fuller = choose(each + 1, along)?.checked_mul(fuller as u128)?;
        choose(each, along)?.checked_mul((lines - fuller) as u128)?.checked_add(by_fuller)
    };
    let (mut fits, mut too_many) = (0, lines * length + 1);
    while fits + 1 < too_many {
        let middle = fits.midpoint(too_many);
        *(if filled(middle)? <= room { &mut fits } else { &mut too_many }) = middle;
    }
    Some(fits)
}

fn choose(n: usize, k: usize) -> Option<u128> {
    (0..k)
        .try_fold(1u128, |c, i| Some(c.checked_mul(n.saturating_sub(i) as u128)? / (i as u128 + 1)))
}
