//! The inline notation: the grammars bring what they read to it, and a line may be written in it.

use super::source::shown;
use super::token::{cells, is_among};
use super::{Outcome, Source, entry};
use crate::error::{Error, ErrorKind, Result, require};
use crate::notation::named;

const DOTS: &str = r"... .. … ⋯ ⋮ ⋱ \cdots \dots \ldots \vdots";
/// Cells of all the named matrices of a text, since a name is far shorter than its matrix.
const CELLS: usize = 64 * crate::limits::MATRIX_CELLS;

/// Digits, a slash where a row, a layer or a block ends, and a space between matrices.
#[derive(Default)]
pub(super) struct Spelled(pub String);

impl Spelled {
    pub fn push(&mut self, one: bool) {
        self.0.push(if one { '1' } else { '0' });
    }

    /// Adds a row, such as `1 0 1`, `1,0,1` or `x.x`, and ends it.
    pub fn push_row(&mut self, row: &str) -> Result<()> {
        for cell in cells(row, if row.contains(',') { ',' } else { ' ' }) {
            self.push(entry::value(cell).ok_or_else(|| self.unfit(cell))?);
        }
        self.0.push('/');
        Ok(())
    }

    /// The error for a field that stands where the next entry should.
    pub fn unfit(&self, field: &str) -> Error {
        let rows = self.0.rsplit(' ').next().unwrap_or_default().rsplit('/');
        let column = rows.clone().next().map_or(0, str::len) + 1;
        let row = rows.skip(1).filter(|row| !row.is_empty()).count() + 1;
        let advice = match field {
            "↪" | ">" => "the rows are wrapped, so print the matrix on longer lines",
            _ if field.contains(char::REPLACEMENT_CHARACTER) => "save the file as UTF-8",
            _ if is_among(DOTS, field) => "entries are left out, so print the matrix in full",
            _ => "entries must be 0 or 1",
        };
        let what = if field.is_empty() { "is blank" } else { &format!("holds `{}`", shown(field)) };
        Error::new(ErrorKind::Input, format!("row {row}, column {column} {what}; {advice}"))
    }

    /// The matrices from this place on.
    pub fn matrices(&self, start: usize) -> Outcome {
        let words = self.0[start..].split(' ').map(|word| word.strip_suffix('/').unwrap_or(word));
        let each = words.filter(|word| !word.is_empty()).map(|word| {
            // The strict notation ends in slashes only to add an axis of length 1.
            let body = word.trim_end_matches('/');
            if body.contains(&word[body.len()..]) { body } else { word }.parse()
        });
        each.collect()
    }
}

/// The matrices of a line such as `10/01 perm:21`, `x./.x` or `1 0; 0 1`.
pub(super) fn read(source: &Source, text: &str) -> Outcome {
    let words = named::split(text).map(|word| word.trim_end_matches([',', ';']));
    let is_strict = |word: &str| word.len() > 1 && word.bytes().all(|byte| b"01/".contains(&byte));
    let is_open = |w: &str| w.starts_with('/') || w.ends_with("0/") || w.ends_with("1/");
    let is_loose = !text.contains('/') || words.clone().any(|w| !is_strict(w) || is_open(w));
    if is_loose && !text.contains(':') {
        let (mut spelled, rows) = (Spelled::default(), text.trim_end_matches([' ', ';']));
        rows.split(['/', ';']).try_for_each(|row| spelled.push_row(row))?;
        return Ok(vec![spelled.0[..spelled.0.len() - 1].parse()?]);
    }
    let each = words.map(|word| {
        source.pace(1 << 10)?;
        let matrix = named::parse(word).unwrap_or_else(|| word.parse())?;
        source.named.set(source.named.get() + matrix.board().cells());
        require!(source.named.get() <= CELLS, Limit, "the matrices have over {CELLS} cells in all");
        Ok(matrix)
    });
    each.collect()
}
