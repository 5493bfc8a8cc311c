//! Witnesses of bounded saturation. See `encodings/witness.md`.

use std::ops::Range;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Attained, Check, Lemma, Rule};
use crate::encode::extremal::{require_plane, run_lengths};
use crate::encode::law::{Polynomial, Weight};
use crate::encode::{Goal, Query};
use crate::error::{Result, fail, require};
use crate::lrat::Refutation;
use crate::matrix::{Board, Family, Ground, Matrix, Objective, Symmetry};
use crate::stop::Stop;

/// A maximal matrix with expandable rows and columns.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Witness(pub Matrix);

/// An avoider with expandable rows and columns, as the query `witness` asks for.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Expandable(pub Matrix);

/// The square board with this side has no witness, as it has none for an image of the patterns.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoWitness {
    pub side: usize,
    pub image: Symmetry,
    pub query: Query,
    pub refutation: Refutation,
}

impl Rule for Witness {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (matrix, least) = (self.0.clone(), self.0.board().clone());
        let lines = expandable_lines(check.family, &matrix, &check.stop)?;
        check.board(&least)?.require_kind(check.family, Objective::Sat, &matrix, &check.stop)?;
        let constant = Polynomial::from([(Vec::new(), matrix.weight() as i128)]);
        let attained = Attained { weight: Weight::from_polynomial(&constant, &least)?, least };
        Ok(Lemma::Witness { matrix, lines, attained })
    }
}

impl Rule for Expandable {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        expandable_lines(check.family, &self.0, &check.stop)?;
        Ok(Lemma::Expandable { on: self.0.board().into(), matrix: self.0.clone() })
    }
}

impl Rule for NoWitness {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (Self { side, image, query, refutation }, goal) = (self, Goal::Witness);
        let sought = query.goal.describe();
        require!(query.goal == goal, Rejected, "its query is about any {sought}, not a witness");
        let board = Board::new(&[*side, *side])?;
        let formula = query.encode(&image_of(check.family, image)?, &board, &check.stop)?;
        check.session.refuted(&format!("{board}-witness"), &formula, refutation)?;
        Ok(Lemma::Excluded { on: board.into(), goal })
    }
}

/// A square board has a witness for the family iff it has one for this image.
pub fn image_of(family: &Family, symmetry: &Symmetry) -> Result<Family> {
    require_plane(family)?;
    let plane = matches!(symmetry.axes[..], [0, 1] | [1, 0]) && symmetry.flipped.len() == 2;
    require!(plane, Rejected, "`image` is no reflection or rotation of the plane");
    Family::new(family.patterns().iter().map(|pattern| symmetry.image(pattern)).collect())
}

/// Confirms that the matrix is a witness, and returns its expandable rows and columns.
pub fn expandable_lines(
    family: &Family,
    matrix: &Matrix,
    stop: &Stop,
) -> Result<[Range<usize>; 2]> {
    require_plane(family)?;
    let board = matrix.board();
    let open = Ground::from(board).avoider(family, matrix, stop)?;
    let lengths = run_lengths(family);
    let run = |axis: usize, name: &str| {
        let mut expandable = vec![true; board.sides()[axis]];
        for cell in matrix.ones().chain(open.iter().copied()) {
            expandable[board.coordinate(cell, axis)] = false;
        }
        let length = lengths[axis];
        match (expandable.windows(length).position(|run| !run.contains(&false)), length) {
            (Some(at), _) => Ok(at..at + length),
            (None, 1) => Err(format!("no expandable {name}")),
            (None, _) => Err(format!("no {length} adjacent expandable {name}s")),
        }
    };
    match [run(0, "row"), run(1, "column")] {
        [Ok(rows), Ok(columns)] => Ok([rows, columns]),
        halves => {
            let lacks = halves.into_iter().filter_map(|half| half.err()).join(" and ");
            fail!(Rejected, "the matrix is no witness: it has {lacks}")
        }
    }
}
