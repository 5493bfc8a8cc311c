//! A lower bound on sat by linear algebra. See `encodings/bounds.md`.
//!
//! Give each copy a vector that is non-zero on exactly its cells. Each zero of a semisaturating matrix is
//! the only zero of some copy, and the vectors of those copies are independent. So such a matrix
//! has at most as many zeros as the rank of all the vectors, whatever their entries are.

use std::num::NonZeroU16;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule, Session, Summed};
use crate::encode::Goal;
use crate::encode::extremal::MOST_CELLS;
use crate::encode::law::{Relation, Weight};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Matrix, Objective, copies, copy_count};
use crate::stop::Stop;

const PRIME: u64 = 65521;
/// Cells of all copies together.
const MOST_ENTRIES: f64 = 1e8;

/// No semisaturating matrix on the board, and so no maximal one, has fewer than `least` ones.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rank {
    pub size: Board,
    pub least: usize,
}

/// The bound of [`of_boxes`] as a formula for every board.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Boxes {}

impl Rule for Rank {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (&Self { ref size, least }, on) = (self, check.board(&self.size)?);
        if of_boxes(check.family, size) < Some(least) {
            let shown = remembered(check.session, check.family, size)?;
            require!(least <= shown, Rejected, "the rank shows only sat >= {shown}, not {least}");
        }
        Ok(Lemma::Excluded { on, goal: Goal::Semisaturating(least) })
    }
}

impl Rule for Boxes {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (patterns, dimension) = (check.family.patterns(), check.family.dimension());
        let mut fewest = vec![usize::MAX; dimension];
        for pattern in patterns {
            let Some(lines) = box_of(pattern) else {
                fail!(Rejected, "{pattern} lacks a 1 where two of its lines that hold a 1 cross");
            };
            fewest.iter_mut().zip(lines).for_each(|(fewest, lines)| *fewest = lines.min(*fewest));
        }
        let sum = Weight::less_boxes(&fewest);
        let relation = Relation::AtLeast(NonZeroU16::MIN);
        Ok(Lemma::Bound(Summed { objective: Objective::Ssat, relation, sum }))
    }
}

/// [`bound`], worked out once in a session.
pub fn remembered(session: &mut Session, family: &Family, board: &Board) -> Result<usize> {
    let digest = blake3::hash(format!("rank;{family};{board}").as_bytes());
    Ok(session.once(digest, |s| Ok(bound(family, board, s.stop())? as u64))? as usize)
}

/// The number of cells less a bound on the rank, on a board of any size, if each pattern has a 1
/// wherever its lines that hold a 1 cross.
pub fn of_boxes(family: &Family, board: &Board) -> Option<usize> {
    let mut fewest = board.sides().iter().map(|side| side + 1).collect_vec();
    for pattern in family.patterns().iter().filter(|pattern| pattern.board().fits_in(board)) {
        let lines = box_of(pattern)?;
        fewest.iter_mut().zip(lines).for_each(|(fewest, lines)| *fewest = lines.min(*fewest));
    }
    let rank: usize = board.sides().iter().zip(fewest).map(|(n, lines)| n + 1 - lines).product();
    Some(board.cells() - rank)
}

/// How many lines hold a 1 on each axis, if there is a 1 wherever they cross.
fn box_of(pattern: &Matrix) -> Option<Vec<usize>> {
    let lines =
        pattern.used_lines().iter().map(|used| used.iter().filter(|&&u| u).count()).collect_vec();
    (lines.iter().product::<usize>() == pattern.weight()).then_some(lines)
}

/// The number of cells less the rank. No maximal matrix is lighter.
pub fn bound(family: &Family, board: &Board, stop: &Stop) -> Result<usize> {
    family.require_dimension_of(board)?;
    if let Some(exact) = of_boxes(family, board).filter(|&w| family.frame_weight(board) == Some(w))
    {
        return Ok(exact);
    }
    let cells = board.cells();
    let count: f64 =
        family.patterns().iter().map(|p| copy_count(p, board) * p.weight() as f64).sum();
    require!(
        cells <= MOST_CELLS && count <= MOST_ENTRIES,
        Limit,
        "the rank bound needs at most {MOST_CELLS} cells, and copies with {MOST_ENTRIES} cells in all"
    );
    let points = (0..cells).map(|cell| board.point(cell)).collect_vec();
    let inverses = (0..cells as u64).map(inverse).collect_vec();
    // A basis of the vectors that are orthogonal to every copy so far.
    let unit = |cell: usize| (0..cells).map(|other| u16::from(other == cell)).collect_vec();
    let mut kernel = (0..cells).map(unit).collect_vec();
    let mut outcome = Ok(());
    copies(family, board, stop, |copy| {
        if outcome.is_ok() && !kernel.is_empty() {
            outcome = stop.poll();
            restrict(&mut kernel, copy, &entries(copy, &points, &inverses));
        }
    })?;
    outcome.map(|()| kernel.len())
}

/// The coefficients of a divided difference along each axis. None is 0, as no side reaches the prime.
fn entries(copy: &[usize], points: &[Vec<usize>], inverses: &[u64]) -> Vec<u64> {
    let mut entries = vec![1; copy.len()];
    for (axis, _) in points[0].iter().enumerate() {
        for line in copy.iter().map(|&cell| points[cell][axis]).sorted_unstable().dedup() {
            for (entry, own) in entries.iter_mut().zip(copy.iter().map(|&cell| points[cell][axis]))
            {
                if own != line {
                    let size = inverses[own.abs_diff(line)];
                    *entry = *entry * if own > line { size } else { PRIME - size } % PRIME;
                }
            }
        }
    }
    entries
}

/// Cuts the basis down to the vectors that are orthogonal to one more.
fn restrict(kernel: &mut Vec<Vec<u16>>, copy: &[usize], entries: &[u64]) {
    let product = |vector: &[u16]| {
        copy.iter().zip(entries).map(|(&cell, e)| u64::from(vector[cell]) * e).sum::<u64>() % PRIME
    };
    let Some(first) = kernel.iter().position(|vector| product(vector) != 0) else { return };
    let pivot = kernel.swap_remove(first);
    let scale = PRIME - inverse(product(&pivot));
    for vector in &mut kernel[first..] {
        let factor = product(vector) * scale % PRIME;
        if factor != 0 {
            for (own, &other) in vector.iter_mut().zip(&pivot) {
                *own = ((u64::from(*own) + factor * u64::from(other)) % PRIME) as u16;
            }
        }
    }
}

/// By Fermat's little theorem.
fn inverse(number: u64) -> u64 {
    (0..16).rev().fold(1, |power, bit| {
        power * power * if (PRIME - 2) >> bit & 1 == 1 { number } else { 1 } % PRIME
    })
}
