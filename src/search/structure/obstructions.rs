//! Constructions for five families of patterns that fail rarely, or only on long boards.
//!
//! None is believed: each matrix is checked.

use itertools::Itertools;

use crate::error::{Attempt, ErrorKind, Result};
use crate::matrix::{Board, Matrix, Symmetry};
use crate::rules::cropped::require_maximal;
use crate::stop::Stop;

/// A maximal matrix whose zeros are not as many as the boxes, if the pattern is in such a family.
pub(super) fn irregular(pattern: &Matrix, stop: &Stop) -> Result<Option<Matrix>> {
    if pattern.board().dimension() != 2 {
        return Ok(None);
    }
    for symmetry in Symmetry::with_orders((0..2).permutations(2)) {
        let (closed, gap) = without_gap(&symmetry.image(pattern))?;
        let Some(matrix) = upright(&closed) else { continue };
        let matrix = undone(&symmetry).image(&with_gap(&matrix.parse()?, gap)?);
        match require_maximal(pattern, &matrix, stop) {
            Err(error) if error.kind() == ErrorKind::Rejected => {}
            checked => return Ok(checked.if_feasible()?.map(|()| matrix)),
        }
    }
    Ok(None)
}

/// The matrix for a pattern that stands as in this list.
fn upright(pattern: &Matrix) -> Option<String> {
    let &[2 | 3, c @ (4..)] = pattern.board().sides() else { return None };
    let (ones, zeros, n) = (|count| "1".repeat(count), |count| "0".repeat(count), c - 2);
    let (i, o, all, none) = (ones(n), zeros(n), ones(c), zeros(c));
    let steps = || {
        let row = |row: &str| {
            let (fourth, sixth) = (row[3..4].repeat(c - 4), row[5..6].repeat(c - 4));
            [&row[..3], &fourth, &row[4..5], &sixth, &row[6..]].concat()
        };
        ["11001111", "00111101", "11011001", "00111000", "10110011", "11110111"].map(row).join("/")
    };
    let families = [
        (5, format!("1{o}1/0{i}0"), format!("00{all}/{all}00/1110{i}")),
        (5, format!("1{o}0/0{o}1/0{i}0"), format!("00{all}/{all}11/{all}00/1110{i}")),
        (4, format!("1{o}0/{i}01/{o}10"), format!("{i}0{i}1/{i}{none}/{o}{all}/{i}{all}")),
        (
            5,
            format!("01{o}/10{}01/{o}10", ones(n - 2)),
            format!("{i}0{i}/{i}{o}0/{}{all}/{i}{i}1", zeros(n - 1)),
        ),
        (4, format!("11{o}/0{i}0/{o}11"), steps()),
    ];
    let text = pattern.to_string();
    families.into_iter().find(|(least, own, _)| c >= *least && *own == text).map(|found| found.2)
}

/// If the pattern is a lone 1, some empty lines and a last block: itself without those lines, and
/// how many they are on each axis.
fn without_gap(pattern: &Matrix) -> Result<(Matrix, [usize; 2])> {
    let mut rest = pattern.clone();
    rest.set(0, false);
    let (at, rest) = rest.trimmed()?;
    if !pattern.get(0) || at.contains(&0) {
        return Ok((pattern.clone(), [0, 0]));
    }
    let size = Board::new(&rest.board().sides().iter().map(|side| side + 1).collect_vec())?;
    let gap = [at[0] - 1, at[1] - 1];
    let mut closed = pattern.part(&gap, &size)?;
    closed.set(0, true);
    Ok((closed, gap))
}

/// From a maximal matrix for 1 ⊕ Q, one for the pattern with a gap between the two: the zeros that
/// have a 1 strictly before them move by the gap.
fn with_gap(matrix: &Matrix, gap: [usize; 2]) -> Result<Matrix> {
    let (small, lit) = (matrix.board(), matrix.closure(true));
    let board = Board::new(&[0, 1].map(|axis| small.sides()[axis] + gap[axis]))?;
    let mut spread = Matrix::from_fn(&board, |_| true)?;
    for zero in (0..small.cells()).filter(|&cell| !matrix.get(cell)) {
        let point = small.point(zero);
        let moves = small.cell_at(&point).is_some_and(|before| lit.get(before));
        spread.set(board.cell(&point) + if moves { board.cell(&gap) } else { 0 }, false);
    }
    Ok(spread)
}

/// The inverse, in the plane.
fn undone(symmetry: &Symmetry) -> Symmetry {
    let flipped = symmetry.axes.iter().map(|&axis| symmetry.flipped[axis]).collect();
    Symmetry { axes: symmetry.axes.clone(), flipped }
}
