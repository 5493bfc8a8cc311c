//! Matrix Market files: a list of coordinates, or every entry, column after column.

use itertools::Itertools;

use super::entry;
use super::source::Source;
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Matrix};

pub(super) fn has_banner(text: &str) -> bool {
    let name = text.trim_start_matches('%').get(.."MatrixMarket".len());
    text.starts_with('%') && name.is_some_and(|name| name.eq_ignore_ascii_case("MatrixMarket"))
}

pub(super) fn read(source: &Source) -> Result<Matrix> {
    let mut lines = source.text.lines().map(str::trim).filter(|line| !line.is_empty());
    let banner = lines.next().unwrap_or_default();
    let lowered = banner.to_lowercase();
    let Some((
        _,
        "matrix",
        layout @ ("coordinate" | "array"),
        field @ ("pattern" | "integer" | "unsigned-integer" | "real" | "double"),
        symmetry @ ("general" | "symmetric"),
    )) = lowered.split_whitespace().collect_tuple()
    else {
        fail!(
            Input,
            "this kind of Matrix Market file is not read; it must be a `matrix`, `coordinate` or \
             `array`, `pattern`, `integer` or `real`, and `general` or `symmetric`"
        );
    };
    let (listed, symmetric) = (layout == "coordinate", symmetry == "symmetric");
    let mut lines = lines.filter(|line| !line.starts_with('%'));
    let Some(size) = lines.next() else { fail!(Input, "the Matrix Market file gives no size") };
    let numbers: Option<Vec<usize>> =
        size.split_whitespace().take(4).map(|n| n.parse().ok()).collect();
    let (height, width, count) = match (numbers.as_deref(), listed) {
        (Some(&[height, width, count]), true) => (height, width, Some(count)),
        (Some(&[height, width]), false) => (height, width, None),
        (_, true) => return Err(source.refusal(size, "is not `ROWS COLUMNS ENTRIES`")),
        (_, false) => return Err(source.refusal(size, "is not `ROWS COLUMNS`")),
    };
    let board = Board::new(&[height, width])?;
    board.require_listable()?;
    require!(!symmetric || height == width, Input, "a {board} matrix cannot be symmetric");
    let count = count.unwrap_or(if symmetric { height * (height + 1) / 2 } else { height * width });
    let mut in_turn = (0..width).flat_map(|column| {
        (if symmetric { column } else { 0 }..height).map(move |row| (row, column))
    });
    let (mut entries, mut found) = (vec![None; board.cells()], 0);
    for line in lines {
        source.stop.poll()?;
        found += 1;
        let mut words = line.split_whitespace();
        let mut index =
            |side| words.next()?.parse::<usize>().ok()?.checked_sub(1).filter(|&i| i < side);
        let place = if listed { index(height).zip(index(width)) } else { in_turn.next() };
        let Some((row, column)) = place else {
            return Err(source.refusal(line, format_args!("is no cell of the {board} matrix")));
        };
        let word =
            if listed && field == "pattern" { "1" } else { words.next().unwrap_or_default() };
        let one = entry::value(word)
            .ok_or_else(|| source.locate(line, entry::unfit(row + 1, column + 1, word)))?;
        if words.next().is_some() {
            return Err(source.refusal(line, "has more numbers than one entry takes"));
        }
        // Some programs add up the values of a cell that is listed twice, and others keep one.
        if entries[row * width + column].replace(one).is_some() {
            return Err(source.refusal(line, "gives a cell a second time"));
        }
        if symmetric {
            entries[column * width + row] = Some(one);
        }
    }
    require!(found == count, Input, "the header calls for {count} entries, but there are {found}");
    Matrix::from_fn(&board, |cell| entries[cell] == Some(true))
}
