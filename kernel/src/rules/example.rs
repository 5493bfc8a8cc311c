//! Matrices that are there to be looked at. See `encodings/bounds.md`.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Check, Lemma, Rule};
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Ground, Matrix, Objective};

/// The matrix is an avoider (ex), a maximal one (sat), or semisaturating (ssat).
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    pub on: Ground,
    pub objective: Objective,
    pub matrix: Matrix,
}

/// An avoider on a smaller board, which empty lines turn into one on the board `size`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Padded {
    pub size: Board,
    pub matrix: Matrix,
}

/// The diagonal that runs backwards on these axes is an avoider on every board.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Diagonal {
    pub flipped: Vec<bool>,
}

impl Rule for Example {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let Self { on, objective, matrix } = self.clone();
        let kind = on.require_kind(check.family, objective, &matrix, &check.stop)?;
        Ok(Lemma::Example { on, kind, weight: matrix.weight(), matrix: Some(matrix) })
    }
}

impl Rule for Padded {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (Self { size, matrix }, small) = (self, self.matrix.board());
        let on = check.board(size)?;
        check.board(small)?.avoider(check.family, matrix, &check.stop)?;
        require!(
            offsets(check.family, small, size).is_some(),
            Rejected,
            "empty lines cannot be added to a {small} avoider of these patterns to make it {size}"
        );
        Ok(Lemma::Example { on, kind: Objective::Ex, weight: matrix.weight(), matrix: None })
    }
}

impl Rule for Diagonal {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (flipped, fits) = (&self.flipped, self.flipped.len() == check.family.dimension());
        require!(fits, Rejected, "a diagonal must run one way on each axis");
        // Any two cells of the diagonal differ on every axis, in the diagonal's direction.
        let runs_along = |(first, second): (Vec<usize>, Vec<usize>)| {
            let rises = |axis: usize| (first[axis] < second[axis]) != flipped[axis];
            (0..flipped.len()).all(|axis| first[axis] != second[axis] && rises(axis) == rises(0))
        };
        for pattern in check.family.patterns() {
            let chain = pattern.points().into_iter().tuple_windows().all(runs_along);
            require!(!chain, Rejected, "the ones of {pattern} run along the diagonal");
        }
        Ok(Lemma::Diagonal)
    }
}

/// Where the smaller board goes in the larger, if the new lines can be placed so that no copy uses
/// them: at an end of each axis where every pattern has a 1.
pub fn offsets(family: &Family, small: &Board, board: &Board) -> Option<Vec<usize>> {
    let offset = |axis: usize| {
        let all_have_a_one = |line: fn(usize) -> usize| {
            family.patterns().iter().all(|pattern| {
                let shape = pattern.board();
                pattern.ones().any(|one| shape.coordinate(one, axis) == line(shape.sides()[axis]))
            })
        };
        match board.sides()[axis].checked_sub(small.sides()[axis])? {
            0 => Some(0),
            _ if all_have_a_one(|side| side - 1) => Some(0),
            new => all_have_a_one(|_| 0).then_some(new),
        }
    };
    (0..board.dimension()).map(offset).collect()
}
