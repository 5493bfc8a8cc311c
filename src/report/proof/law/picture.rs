//! A small matrix in which a signal holds, to draw beside its definition.

use std::collections::BTreeSet;

use itertools::{Itertools, izip};

use super::signals::{Form, Id, Span, Table};
use crate::encode::law::Direction;
use crate::matrix::{Board, Matrix};

/// A larger picture would not help.
const MOST_CELLS: usize = 100;
const MOST_VISITS: usize = 200;

/// The matrix, and the cell at which the signal holds. No signal denies another, so each part of a
/// conjunction can be laid out alone, and further ones spoil nothing.
pub(super) fn example(table: &Table, signal: Id) -> Option<(Matrix, usize)> {
    let origin = vec![0; table.dimension];
    let moved = |mut at: Vec<isize>, side: Direction, lines: usize| {
        at[side.axis()] += side.sign() * lines as isize;
        at
    };
    let (mut ones, mut cells) = (BTreeSet::new(), Vec::new());
    let mut needs = vec![(signal, origin.clone())];
    while let Some((id, at)) = needs.pop() {
        cells.push(at.clone());
        match &table.forms[id] {
            _ if cells.len() > MOST_VISITS => return None,
            Form::One => drop(ones.insert(at)),
            &Form::Room(side, lines) => cells.push(moved(at, side, lines)),
            Form::Seen(region, inner) => {
                let step = |at, span: &Span| match *span {
                    Span::Level => at,
                    Span::Away(side, lines) => moved(at, side, lines.max(1)),
                };
                needs.push((*inner, region.iter().fold(at, step)));
            }
            Form::All(parts) => needs.extend(parts.iter().map(|&part| (part, at.clone()))),
            Form::Any(parts) => needs.push((*parts.first()?, at)),
        }
    }
    let span = |axis: usize| cells.iter().map(|at| at[axis]).minmax().into_option();
    let (least, most): (Vec<_>, Vec<_>) = (0..table.dimension).filter_map(span).unzip();
    let from_corner =
        |at: &[isize]| izip!(at, &least).map(|(x, l)| (x - l) as usize + 1).collect_vec();
    let board = Board::new(&from_corner(&most)).ok().filter(|board| board.cells() <= MOST_CELLS)?;
    let ones = ones.iter().filter_map(|at| board.cell_at(&from_corner(at))).collect_vec();
    let matrix = Matrix::from_fn(&board, |cell| ones.contains(&cell)).ok()?;
    Some((matrix, board.cell_at(&from_corner(&origin))?))
}
