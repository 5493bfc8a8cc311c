//! Values, written as Lean reads them.

use std::cmp::Reverse;
use std::fmt::Display;

use itertools::Itertools;

use crate::encode::law::{Direction, Weight};
use crate::error::Result;
use crate::matrix::{Board, Matrix};
use crate::report::formula::side_names;

pub(super) fn list<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", items.into_iter().join(", "))
}

/// A list with an item on each line.
pub(super) fn column<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    format!("[{}]", items.into_iter().map(|item| format!("\n  {item}")).join(","))
}

/// A list of short lists, which Lean reads faster than one long one.
pub(super) fn batches<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    column(items.into_iter().chunks(24).into_iter().map(list))
}

/// An integer as the argument of a function.
pub(super) fn integer(value: i64) -> String {
    if value < 0 { format!("({value})") } else { value.to_string() }
}

pub(super) fn direction(direction: Direction) -> String {
    format!("⟨{}, {}⟩", direction.axis(), direction.forwards())
}

/// With a line for each row, and an empty line between the planes of a larger dimension.
pub(super) fn matrix(matrix: &Matrix) -> String {
    let sides = matrix.board().sides();
    let (row, plane) = (sides[sides.len() - 1], sides.iter().rev().take(2).product());
    let written = |row: &[bool]| row.iter().map(|&entry| u8::from(entry)).join(", ");
    let planes = matrix.entries().chunks(plane);
    let entries = planes.map(|plane| plane.chunks(row).map(written).join(",\n     "));
    format!("Matrix.of {}\n    [{}]", list(sides), entries.format(",\n\n     "))
}

/// As one number, for a matrix that nobody has to read.
pub(super) fn packed(matrix: &Matrix) -> String {
    let bits = matrix.entries().iter().rev().map(|&entry| u8::from(entry)).format("");
    format!(".ofBits {} 0b{bits}", list(matrix.board().sides()))
}

/// A formula in the natural numbers, where `a - b` is never below 0. Its negative terms come last,
/// so that this matters only within each factor, unless the whole is negative.
pub(super) fn formula(weight: &Weight) -> String {
    let names = side_names(weight.dimension());
    let factor = |(name, margin): (&String, &usize)| match margin {
        0 => name.clone(),
        _ => format!("({name} - {margin})"),
    };
    let term = |(margins, &coefficient): (&Vec<usize>, &i64)| {
        (coefficient.into(), names.iter().zip(margins).map(factor).collect())
    };
    sum(weight.terms().map(term))
}

/// The formula multiplied out, which holds once no side is below its margin.
pub(super) fn expanded(weight: &Weight) -> Result<String> {
    let names = side_names(weight.dimension());
    let polynomial = weight.polynomial(&Board::new(&vec![1; names.len()])?);
    let terms = polynomial.into_iter().sorted_by_key(|(axes, _)| Reverse(axes.len()));
    Ok(sum(terms.map(|(axes, factor)| (factor, axes.iter().map(|&a| names[a].clone()).collect()))))
}

/// Of coefficients and their factors.
fn sum(terms: impl Iterator<Item = (i128, Vec<String>)>) -> String {
    let term = |(coefficient, factors): (i128, Vec<String>)| {
        let scale = Some(coefficient.abs()).filter(|&scale| scale != 1 || factors.is_empty());
        scale.map(|scale| scale.to_string()).into_iter().chain(factors).join(" * ")
    };
    let (plus, minus): (Vec<_>, Vec<_>) = terms.filter(|t| t.0 != 0).partition(|term| term.0 > 0);
    let sum = if plus.is_empty() { "0".into() } else { plus.into_iter().map(term).join(" + ") };
    [sum].into_iter().chain(minus.into_iter().map(term)).join(" - ")
}
