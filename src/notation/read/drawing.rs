//! Drawings in which the place on the line counts: blanks for zeros, and matrices side by side.

use itertools::Itertools;

use super::readings::BLANKS;
use super::token::{PARTINGS, fields};
use super::{Outcome, Readings, Spelled, before, entry};
use crate::error::require;
use crate::matrix::{Board, Matrix};

/// The spaces between the drawings that we put side by side.
pub(super) const GAP: usize = 5;

/// Rows that can be gone through again.
pub(super) trait Rows<'a>: Iterator<Item = &'a str> + Clone {}
impl<'a, T: Iterator<Item = &'a str> + Clone> Rows<'a> for T {}

/// The columns of a row's symbols.
fn marks(row: &str) -> impl Iterator<Item = usize> + Clone {
    row.chars().positions(|symbol| !PARTINGS.contains(&symbol))
}

fn steps(row: &str) -> impl Iterator<Item = usize> {
    marks(row).tuple_windows().map(|(left, right)| right - left)
}

/// Whether a row is drawn with ones and blanks alone.
pub(super) fn is_sparse(row: &str) -> bool {
    row.chars().all(|symbol| " \t#|".contains(symbol) || entry::symbol(symbol) == Some(true))
}

/// Offers the reading in which a symbol's place gives its column, and tells whether there is one.
/// Rows that are all alike, and evenly spaced, leave no room for a zero.
pub(super) fn offer_blanks<'a>(readings: &mut Readings, rows: impl Rows<'a>) -> bool {
    let first = rows.clone().next().unwrap_or_default();
    let is_even = steps(first).all_equal() && rows.clone().all(|row| marks(row).eq(marks(first)));
    if is_even || !rows.clone().all(is_sparse) {
        return false;
    }
    readings.doubtful |= rows.clone().any(|row| row.contains('\t'));
    let left = rows.clone().flat_map(marks).min().unwrap_or(0);
    let divides = |step: &usize| rows.clone().flat_map(marks).all(|at| (at - left) % step == 0);
    let step = (2..=8).rev().find(divides).unwrap_or(1);
    let ones = rows.enumerate().flat_map(|(row, text)| marks(text).map(move |at| (row, at - left)));
    let matrix = least_with(ones.map(|(row, mark)| ([row, mark / step], true)));
    // An empty column may be no more than careless spacing.
    readings.doubtful |= matrix.as_ref().is_ok_and(|matrix| matrix[0].has_empty_line());
    readings.offers.push((BLANKS, matrix));
    true
}

/// The least matrix that has these places, as a row and a column, and a 1 in those that say so.
pub(super) fn least_with(cells: impl Iterator<Item = ([usize; 2], bool)> + Clone) -> Outcome {
    let sides = cells.clone().fold([0, 0], |[h, w], ([r, c], _)| [h.max(r + 1), w.max(c + 1)]);
    let mut matrix = Matrix::from_fn(&Board::new(&sides)?, |_| false)?;
    cells.filter(|cell| cell.1).for_each(|([r, c], _)| matrix.set(r * sides[1] + c, true));
    Ok(vec![matrix])
}

/// The width of a gap in this row that could part two matrices, since others are less.
pub(super) fn wide_gap(row: &str) -> Option<usize> {
    let (least, most) = steps(row).minmax().into_option().filter(|_| !row.contains('|'))?;
    let are_symbols = || fields(row).all(|word| word.chars().count() == 1);
    (most > least + 1 && are_symbols()).then_some((most - 1).min(GAP))
}

/// The drawings that gaps of this width part.
pub(super) fn side_by_side<'a>(rows: impl Rows<'a>, gap: usize) -> Outcome {
    let used = rows.clone().flat_map(marks).unique().sorted().tuple_windows();
    cut(rows, used.filter(|(left, right)| right - left > gap).map(|(_, start)| start))
}

/// The drawings that start in these columns, and the one before them.
fn cut<'a>(rows: impl Rows<'a>, starts: impl Iterator<Item = usize>) -> Outcome {
    let mut spelled = Spelled::default();
    // Drawings fit a terminal, so there are never many.
    for (from, to) in [0].into_iter().chain(starts.take(39)).chain([usize::MAX]).tuple_windows() {
        let parts = rows.clone().map(|row| row.chars().take(to).skip(from).collect::<String>());
        let parts = parts.filter(|part| !part.trim().is_empty());
        let mut all = parts.clone().filter(|p| !p.contains('/')).map(|p| marks(&p).collect_vec());
        require!(all.all_equal(), Input, "the rows of a drawing are ragged");
        for part in parts {
            match part.trim().strip_prefix('/') {
                Some(slashes) => spelled.0 += slashes,
                None => spelled.push_row(&part)?,
            }
        }
        spelled.0 += "/ ";
    }
    spelled.matrices(0)
}

/// A list at the start of the text whose matrices stand side by side, and the text after it. Sage
/// gives the list's brackets lines of their own, and SymPy has an empty row under each first row.
pub(super) fn listed(text: &str) -> Option<(Vec<Matrix>, &str)> {
    let (first, rest) = text.split_once('\n')?;
    let (is_sages, second) = (matches!(first.trim(), "[" | "("), rest.lines().next()?);
    let is_sympys = second.matches('[').count() > 1 && second.chars().all(|c| "[⎡] ,".contains(c));
    (is_sages || is_sympys).then_some(())?;
    let ends = |line: &&str| if is_sages { line.trim().len() == 1 } else { !line.contains('[') };
    let end = rest.lines().find(ends).unwrap_or(&rest[rest.len()..]);
    let (mut found, mut is_piled) = (Vec::new(), false);
    for band in before(if is_sages { rest } else { text }, end).split("\n\n") {
        let opens = |(bracket, entry)| "[⎡".contains(bracket) && "01".contains(entry);
        let starts = band.lines().flat_map(|line| line.chars().tuple_windows().positions(opens));
        let columns = starts.clone().unique().sorted().collect_vec();
        // The commas tell a list of matrices from one of rows, and from a drawn array.
        (columns.len().checked_sub(band.matches(',').count())? < 2).then_some(())?;
        is_piled |= columns.len() > 1 && starts.count() > columns.len();
        let entries = band.replace(['[', ']', '⎡', ','], " ");
        found.extend(cut(entries.lines(), columns.into_iter().skip(1)).ok()?);
    }
    let closer = if is_sages { end.find([']', ')'])? + 1 } else { 0 };
    is_piled.then(|| (found, &text[before(text, end).len() + closer..]))
}
