//! The grammar of whole matrices on one line.

use itertools::Itertools;

use super::entry;
use super::source::Source;
use super::token::fields;
use crate::error::{Result, require};
use crate::limits;
use crate::matrix::Matrix;
use crate::notation::named;

/// Cells of all the matrices of a text, since a name is far shorter than its matrix.
pub(super) const CELLS: usize = 64 * limits::MATRIX_CELLS;

/// The matrices of a line such as `10/01 perm:21`, `x./.x` or `1 0; 0 1`.
pub(super) fn read(source: &Source, text: &str) -> Result<Vec<Matrix>> {
    let is_strict =
        |word: &str| named::is_named(word) || word.bytes().all(|byte| b"01/".contains(&byte));
    let is_loose = |word: &str| {
        word.len() == 1 || word.starts_with('/') || word.ends_with("0/") || word.ends_with("1/")
    };
    let words = named::split(text).map(|word| word.trim_end_matches([',', ';']));
    if text.contains(':')
        || words.clone().all(is_strict)
            && words.clone().any(|word| word.contains('/'))
            && !words.clone().any(is_loose)
    {
        let mut cells = 0;
        let each = words.map(|word| {
            source.stop.poll()?;
            let matrix = named::parse(word).unwrap_or_else(|| word.parse())?;
            cells += matrix.board().cells();
            require!(cells <= CELLS, Limit, "the matrices have more than {CELLS} cells in all");
            Ok(matrix)
        });
        return each.collect();
    }
    let mut spelled = String::new();
    for row in text.trim().trim_end_matches(';').split(['/', ';']) {
        let cells = fields(row);
        let is_spread = cells
            .clone()
            .exactly_one()
            .is_ok_and(|word| entry::value(word).is_none() || entry::is_row(word));
        for cell in cells {
            let digit = |one| if one { '1' } else { '0' };
            match entry::value(cell) {
                _ if is_spread => {
                    spelled.extend(cell.chars().map(|c| entry::symbol(c).map_or(c, digit)))
                }
                Some(one) => spelled.push(digit(one)),
                None => {
                    return Err(entry::unfit(
                        spelled.matches('/').count() + 1,
                        spelled.len() - spelled.rfind('/').map_or(0, |at| at + 1) + 1,
                        cell,
                    ));
                }
            }
        }
        spelled.push('/');
    }
    spelled.pop();
    Ok(vec![spelled.parse()?])
}
