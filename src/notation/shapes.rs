//! Shaped boards by name: `staircase:6`, `ferrers:5,5,3` and `off-diagonal:7`.

use itertools::Itertools;

use crate::claim::Diagrams;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Matrix};

/// The available cells, or `None` if the text is no name of a shape.
pub(crate) fn parse(text: &str) -> Option<Result<Matrix>> {
    let (name, numbers) = text.split_once(':')?;
    let shape = match name {
        "staircase" => staircase,
        "ferrers" => ferrers,
        "off-diagonal" => off_diagonal,
        _ => return None,
    };
    let numbers = numbers.split(',').map(|number| number.trim().parse::<usize>()).try_collect();
    Some(numbers.map_or_else(
        |_| fail!(Input, "`{text}` needs whole numbers, as in staircase:6 or ferrers:5,5,3"),
        |numbers: Vec<usize>| shape(&numbers).map_err(|error| error.within(text)),
    ))
}

/// Every shape of a kind, if the text names that.
pub(crate) fn diagrams(text: &str) -> Option<Diagrams> {
    match text.trim().to_ascii_lowercase().as_str() {
        "ferrers" => Some(Diagrams::Ferrers),
        "skew" => Some(Diagrams::Skew),
        _ => None,
    }
}

/// The cells above the diagonal of a square: the chords of a polygon.
fn staircase(numbers: &[usize]) -> Result<Matrix> {
    square(numbers, |row, column| row < column)
}

fn off_diagonal(numbers: &[usize]) -> Result<Matrix> {
    square(numbers, |row, column| row != column)
}

fn square(numbers: &[usize], available: fn(usize, usize) -> bool) -> Result<Matrix> {
    let &[side] = numbers else {
        fail!(Input, "this shape takes one number, the side of its square")
    };
    Matrix::from_fn(&Board::new(&[side, side])?, |cell| available(cell / side, cell % side))
}

/// Rows of these lengths, from the top, each starting at the left.
fn ferrers(lengths: &[usize]) -> Result<Matrix> {
    require!(
        lengths.is_sorted_by(|upper, lower| upper >= lower),
        Input,
        "no row of a Ferrers shape is longer than the one above it"
    );
    let width = lengths[0];
    Matrix::from_fn(&Board::new(&[lengths.len(), width])?, |cell| {
        cell % width < lengths[cell / width]
    })
}
