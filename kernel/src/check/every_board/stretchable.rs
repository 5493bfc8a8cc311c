//! Maximal matrices on all large boards, from one. See `encodings/stretchable.md`.

use itertools::{Itertools, izip};

use crate::certificate::formulas::Stretchable;
use crate::check::matrix;
use crate::encode::law::{Polynomial, Weight};
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix};
use crate::stop::Stop;

/// Every board in which `least` fits has a maximal matrix of this weight.
#[derive(Clone, Debug)]
pub struct Attained {
    pub least: Board,
    pub weight: Weight,
}

pub fn check(family: &Family, stretchable: &Stretchable, stop: &Stop) -> Result<Attained> {
    let Stretchable { matrix, lines } = stretchable;
    let least = matrix.board();
    matrix::maximal(family, least, matrix, stop)?;
    let marks = lines.len() == least.dimension() && izip!(lines, least.sides()).all(|(x, n)| x < n);
    require!(
        marks,
        Rejected,
        "a stretchable matrix must have one of its lines marked on each axis"
    );
    // A copy meets no more of the repeated lines than its pattern has.
    let sides = izip!(least.sides(), family.extent()).map(|(side, k)| side + k - 1);
    let board = Board::new(&sides.collect_vec())?;
    matrix::avoider(family, &board, &stretched(stretchable, &board)?, stop)
        .map_err(|error| error.within(format_args!("stretched to {board}")))?;
    Ok(Attained { least: least.clone(), weight: weight(stretchable)? })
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

impl Attained {
    /// The frame of a single pattern. See `encodings/bounds.md`.
    pub fn frame(family: &Family) -> Option<Self> {
        let sides = family.single()?.board().sides();
        let (none, margins) = (vec![0; sides.len()], sides.iter().map(|k| k - 1).collect());
        let weight = Weight::new(sides.len(), [(none, 1), (margins, -1)]);
        Some(Self { least: Board::new(&vec![1; sides.len()]).ok()?, weight })
    }
}
