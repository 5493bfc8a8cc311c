//! The matrices under one heading: in the inline notation, or drawn, perhaps side by side.

use itertools::Itertools;

use super::grid;
use crate::error::{Result, require};
use crate::limits;
use crate::matrix::Matrix;
use crate::notation::named;
use crate::notation::read::entry::is_inline;
use crate::notation::read::source::{Source, lines};
use crate::report::draw;

/// Cells of all the matrices that are named on these lines, since a name is far shorter than its matrix.
const NAMED_CELLS: usize = 64 * limits::MATRIX_CELLS;

pub(super) fn read(source: Source, heading: &str, rows: &str) -> Result<Vec<Matrix>> {
    if let Some(found) = inline(source, rows)? {
        return Ok(found);
    }
    let several = heading == "Patterns:" || heading.matches("weight ").count() > 1;
    let mut found = Vec::new();
    for band in rows.split(if heading == "Patterns:" { "\n\n" } else { "\0" }) {
        let cuts = cuts(band, several);
        for (&from, &to) in cuts.iter().tuple_windows().filter(|_| !band.trim().is_empty()) {
            let strip = lines(band).map(|line| &line[from.min(line.len())..to.min(line.len())]);
            found.push(grid::matrix(
                source,
                strip.filter(|part| !part.trim_matches(' ').is_empty()),
                0,
            )?);
        }
    }
    Ok(found)
}

/// The matrices, if each line holds whole ones in the inline notation.
fn inline(source: Source, rows: &str) -> Result<Option<Vec<Matrix>>> {
    let filled = || lines(rows).map(str::trim).filter(|line| !line.is_empty());
    let whole = |line: &str| {
        let spelled = |word: &str| word.len() > 1 && word.bytes().all(|b| b"01/".contains(&b));
        let strict = line.split_whitespace().all(|word| named::is_named(word) || spelled(word));
        named::is_named(line)
            || (strict
                && line.split_whitespace().any(|word| is_inline(word) || named::is_named(word)))
    };
    if let Ok(only) = filled().exactly_one() {
        named::refuse_bare_permutation(only)?;
    }
    let single_row = |line: &str| line.bytes().all(|byte| b"01".contains(&byte));
    if !filled().any(whole) || !filled().all(|line| whole(line) || single_row(line)) {
        return Ok(None);
    }
    let (mut found, mut cells) = (Vec::new(), 0);
    for word in filled().flat_map(named::split) {
        source.poll()?;
        let matrix = named::parse(word).unwrap_or_else(|| word.parse())?;
        cells += matrix.board().cells();
        require!(
            cells <= NAMED_CELLS,
            Limit,
            "the matrices have more than {NAMED_CELLS} cells in all"
        );
        found.push(matrix);
    }
    Ok(Some(found))
}

/// The columns at which drawings that stand side by side begin, and the end of the last. A wide gap
/// counts only if there are narrow ones too.
fn cuts(band: &str, several: bool) -> Vec<usize> {
    let narrow =
        |line: &str| line.split(' ').tuple_windows().any(|(a, b)| a.len() == 1 && b.len() == 1);
    let drawn = band
        .bytes()
        .all(|byte| matches!(byte, b'1' | b'.' | b'@' | b'o' | b'/' | b' ' | b'\n'..=b'\x0c'));
    let mut cuts = vec![0];
    if drawn && (several || lines(band).any(narrow)) {
        let mut used = vec![false; lines(band).map(str::len).max().unwrap_or(0)];
        for (column, byte) in lines(band).flat_map(|line| line.bytes().enumerate()) {
            used[column] |= byte != b' ';
        }
        let columns = used.iter().positions(|&used| used).tuple_windows();
        let starts = columns.filter(|(left, right)| right - left > draw::GAP.len());
        // Our own drawings fit a terminal, so more than this many cannot be ours.
        cuts.extend(starts.map(|(_, right)| right).take(39));
    }
    cuts.push(usize::MAX);
    cuts
}
