//! Pieces of mathematics, in the notation of [`Math`] and without their dollars.

use std::cmp::Reverse;
use std::fmt::Display;

use itertools::Itertools;

use super::typeset::{Math, Style};
use crate::encode::law::{Relation, Weight};
use crate::matrix::{Board, Matrix};
use crate::scan::strip::Strip;

/// A larger matrix is drawn apart, and does not stand in a sentence.
const INLINE_CELLS: usize = 36;
const INLINE_SIDE: usize = 12;

/// With every product written out, as JSON and tables have it.
pub(crate) fn for_programs(formula: &str) -> String {
    Math::parse(formula).set(Style::Program)
}

/// The symbols for the sides of any board.
pub(crate) fn sides(dimension: usize) -> Vec<String> {
    match dimension {
        2 => vec!["h".into(), "w".into()],
        _ => (1..=dimension).map(|axis| format!("n_{{{axis}}}")).collect(),
    }
}

/// The same as names in a program.
#[cfg(feature = "search")]
pub(crate) fn side_names(dimension: usize) -> Vec<String> {
    sides(dimension).iter().map(|side| for_programs(side)).collect()
}

pub(super) fn times(sides: impl IntoIterator<Item = impl Display>) -> String {
    sides.into_iter().join(r" \times ")
}

pub(super) fn size(board: &Board) -> String {
    times(board.sides())
}

pub(super) fn any_size(dimension: usize) -> String {
    times(sides(dimension))
}

pub(super) fn strip_size(strip: &Strip) -> String {
    let side = |(axis, side): (usize, &usize)| {
        if axis == strip.axis() { "n".into() } else { side.to_string() }
    };
    times(strip.slice().sides().iter().enumerate().map(side))
}

/// The board whose sides are all `n`.
pub(super) fn cube(dimension: usize) -> String {
    times(vec!["n"; dimension])
}

/// Such as ex on a board of this size.
pub(super) fn function(name: impl Display, size: &str) -> String {
    format!(r"\operatorname{{{name}}}({size}\implied{{, P}})")
}

pub(super) fn tuple(numbers: impl IntoIterator<Item = impl Display>) -> String {
    format!("({})", numbers.into_iter().join(","))
}

/// `None` unless it is small enough for a sentence.
pub(super) fn matrix(matrix: &Matrix) -> Option<String> {
    let board = matrix.board();
    let fits = board.cells() <= INLINE_CELLS && board.sides().iter().all(|&n| n <= INLINE_SIDE);
    fits.then(|| format!(r"\matrix{{{matrix}}}"))
}

/// Symbols for so many things: the letter alone for one, and otherwise with an index.
pub(super) fn indexed(letter: char, count: usize) -> impl Iterator<Item = String> {
    (1..=count).map(move |i| if count == 1 { letter.into() } else { format!("{letter}_{{{i}}}") })
}

/// A weight in the form that holds on every board, thin ones included.
pub(crate) fn general(weight: &Weight) -> String {
    let factor = |(name, margin): (&String, &usize)| match margin {
        0 => name.clone(),
        1 => format!("({name}-1)"),
        _ => format!(r"\max(0, {name}-{margin})"),
    };
    let names = sides(weight.dimension());
    let term = |(margins, &coefficient): (&Vec<usize>, &i64)| {
        (coefficient.into(), names.iter().zip(margins).map(factor).collect())
    };
    signed_sum(weight.terms().map(term), "")
}

/// A weight multiplied out, which holds once no side is below its margin.
pub(crate) fn expanded(weight: &Weight) -> String {
    let names = sides(weight.dimension());
    let term = |(coefficient, axes): (i128, Vec<usize>)| {
        (coefficient, axes.iter().map(|&axis| &names[axis]).join(""))
    };
    signed_sum(monomials(weight).map(term), "")
}

/// Each product of sides with its coefficient, unless that is 0. The longest come first.
pub(super) fn monomials(weight: &Weight) -> impl Iterator<Item = (i128, Vec<usize>)> {
    let one_cell = Board::new(&vec![1; weight.dimension()]).expect("a weight is for some boards");
    let terms = weight.polynomial(&one_cell).into_iter().map(|(axes, factor)| (factor, axes));
    terms.filter(|term| term.0 != 0).sorted_by_key(|term| Reverse(term.1.len()))
}

/// A weight as simply as it can be written for the boards whose sides are at least these.
pub(super) fn simplest(weight: &Weight, least: &[usize]) -> String {
    match weight.margins().iter().zip(least).all(|(margin, side)| margin <= side) {
        true => expanded(weight),
        false => general(weight),
    }
}

/// The same for every board. In more dimensions a product is shorter than its expansion.
pub(super) fn on_every_board(weight: &Weight) -> String {
    if weight.dimension() == 2 { simplest(weight, &[1, 1]) } else { general(weight) }
}

/// Writes `2a - b + 1` from coefficients and the things they multiply; an empty thing is 1.
pub(super) fn signed_sum(terms: impl IntoIterator<Item = (i128, String)>, times: &str) -> String {
    let mut text = String::new();
    for (coefficient, thing) in terms.into_iter().filter(|term| term.0 != 0) {
        text += match (text.is_empty(), coefficient < 0) {
            (true, true) => "-",
            (true, false) => "",
            (false, true) => " - ",
            (false, false) => " + ",
        };
        text += &match (coefficient.abs(), thing.is_empty()) {
            (size, true) => size.to_string(),
            (1, false) => thing,
            (size, false) => format!("{size}{times}{thing}"),
        };
    }
    if text.is_empty() { "0".into() } else { text }
}

/// The left side of a law about this quantity, with its sign.
pub(super) fn related(quantity: &str, relation: Relation) -> String {
    let sign = match relation {
        Relation::Equal => "=",
        Relation::AtMost(_) => r"\le",
        Relation::AtLeast(_) => r"\ge",
    };
    format!("{} {sign}", signed_sum([(relation.scale().into(), quantity.into())], ""))
}
