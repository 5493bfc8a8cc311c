//! Matrix Market files: a list of coordinates, or every entry, column after column.

use itertools::Itertools;

use super::token::{fields, is_among};
use super::{Source, entry};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Matrix};

const KINDS: &str = "this kind of Matrix Market file is not read; it must be a `matrix`, \
    `coordinate` or `array`, `pattern`, `integer` or `real`, and `general` or `symmetric`";

pub(super) fn has_banner(text: &str) -> bool {
    let name = text.trim_start_matches('%').get(.."MatrixMarket".len());
    text.starts_with('%') && name.is_some_and(|name| name.eq_ignore_ascii_case("MatrixMarket"))
}

pub(super) fn read(source: &Source) -> Result<Matrix> {
    let mut lines = source.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let banner = lines.next().unwrap_or_default().to_lowercase();
    let [_, object, layout, field, symmetry] = fields(&banner).collect_array().unwrap_or_default();
    let is_known = is_among("pattern integer unsigned-integer real double", field);
    let is_plain = is_among("coordinate array", layout) && is_among("general symmetric", symmetry);
    require!(object == "matrix" && is_known && is_plain, Input, "{KINDS}");
    let (listed, symmetric) = (layout == "coordinate", symmetry == "symmetric");
    let mut lines = lines.filter(|line| !line.starts_with('%'));
    let Some(size) = lines.next() else { fail!(Input, "the Matrix Market file gives no size") };
    let numbers: Option<Vec<_>> = size.split_whitespace().take(4).map(|n| n.parse().ok()).collect();
    let (height, width, count) = match (numbers.as_deref(), listed) {
        (Some(&[height, width, count]), true) => (height, width, Some(count)),
        (Some(&[height, width]), false) => (height, width, None),
        (_, true) => return source.refuse(size, "is not `ROWS COLUMNS ENTRIES`"),
        (_, false) => return source.refuse(size, "is not `ROWS COLUMNS`"),
    };
    let board = Board::new(&[height, width])?;
    board.require_listable()?;
    require!(!symmetric || height == width, Input, "a {board} matrix cannot be symmetric");
    let count = count.unwrap_or(if symmetric { height * (height + 1) / 2 } else { height * width });
    let top = |column| if symmetric { column } else { 0 };
    let mut in_turn = (0..width).flat_map(|column| (top(column)..height).map(move |r| (r, column)));
    let (mut entries, mut found) = (vec![None; board.cells()], 0);
    let outside = format!("is no cell of the {board} matrix");
    for line in lines {
        source.pace(line.len())?;
        let mut words = line.split_whitespace();
        let mut index = |side| (0..side).nth(words.next()?.parse::<usize>().ok()?.checked_sub(1)?);
        let place = if listed { index(height).zip(index(width)) } else { in_turn.next() };
        let Some((row, column)) = place else { return source.refuse(line, &outside) };
        let word = if listed && field == "pattern" { Some("1") } else { words.next() };
        let one = word.and_then(entry::value).filter(|_| words.next().is_none());
        source.require(one.is_some(), line, "is not one entry; entries must be 0 or 1")?;
        // Some programs add up the values of a cell that is listed twice, and others keep one.
        let (cell, mirrored) = (row * width + column, column * width + row);
        source.require(entries[cell].is_none(), line, "gives a cell a second time")?;
        (entries[cell], entries[if symmetric { mirrored } else { cell }]) = (one, one);
        found += 1;
    }
    require!(found == count, Input, "the header calls for {count} entries, but there are {found}");
    Matrix::from_fn(&board, |cell| entries[cell] == Some(true))
}
