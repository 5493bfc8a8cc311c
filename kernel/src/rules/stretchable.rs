//! Maximal matrices on all large boards, from one. See `encodings/stretchable.md`.

use itertools::{Itertools, izip};
use serde::{Deserialize, Serialize};

use super::{Attained, Check, Lemma, Rule};
use crate::encode::law::{Polynomial, Weight};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Matrix, Objective};

/// A maximal matrix that stays maximal however often its marked lines are repeated.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stretchable {
    pub matrix: Matrix,
    /// The marked line of each axis, counting from 0.
    pub lines: Vec<usize>,
}

/// The frame of a single pattern is maximal on every board. See `encodings/bounds.md`.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Frame {}

impl Rule for Stretchable {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let (Self { matrix, lines }, family) = (self, check.family);
        let least = matrix.board();
        check.board(least)?.require_kind(family, Objective::Sat, matrix, &check.stop)?;
        require!(
            lines.len() == least.dimension() && izip!(lines, least.sides()).all(|(x, n)| x < n),
            Rejected,
            "a stretchable matrix must have one of its lines marked on each axis"
        );
        // A copy meets no more of the repeated lines than its pattern has.
        let sides = izip!(least.sides(), family.extent()).map(|(side, k)| side + k - 1);
        let board = Board::new(&sides.collect_vec())?;
        let avoids = check.board(&board)?.avoider(family, &stretched(self, &board)?, &check.stop);
        avoids.map_err(|error| error.within(format_args!("stretched to {board}")))?;
        Ok(Lemma::Attained(Attained { least: least.clone(), weight: weight(self)? }))
    }
}

impl Rule for Frame {
    fn check(&self, check: &mut Check) -> Result<Lemma> {
        let Some(pattern) = check.family.single() else {
            fail!(Rejected, "only a single pattern has a frame");
        };
        let least = Board::new(&vec![1; check.family.dimension()])?;
        Ok(Lemma::Attained(Attained { least, weight: Weight::less_boxes(pattern.board().sides()) }))
    }
}

/// The matrix with its marked lines repeated to fill a board in which it fits.
pub fn stretched(Stretchable { matrix, lines }: &Stretchable, board: &Board) -> Result<Matrix> {
    Matrix::from_fn(board, |cell| {
        let source = izip!(board.point(cell), lines, board.sides(), matrix.board().sides())
            .map(|(x, &line, n, side)| x.min(line).max(x.saturating_sub(n - side)));
        matrix.get(matrix.board().cell(&source.collect_vec()))
    })
}

/// Each 1 is repeated along the axes on which it lies in the marked line.
pub fn weight(Stretchable { matrix, lines }: &Stretchable) -> Result<Weight> {
    let mut polynomial = Polynomial::new();
    for point in matrix.ones().map(|cell| matrix.board().point(cell)) {
        let axes = izip!(point, lines).positions(|(x, &line)| x == line);
        *polynomial.entry(axes.collect()).or_default() += 1;
    }
    Weight::from_polynomial(&polynomial, matrix.board())
}
