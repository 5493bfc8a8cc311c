//! The spellings of 0 and 1.

use super::source::shown;
use crate::error::{Error, ErrorKind};
use crate::report::draw::{COPY, OPEN};

pub(super) fn symbol(symbol: char) -> Option<bool> {
    match symbol {
        '1' | 'x' | 'X' | '×' | '*' | '•' | '●' | '■' | '█' | COPY => Some(true),
        '0' | '.' | '·' | '⋅' | '○' | '◦' | '□' | OPEN => Some(false),
        _ => None,
    }
}

/// One entry: a symbol, a truth value, or a number such as `1.0` or `0e+00`.
#[inline]
pub(super) fn value(field: &str) -> Option<bool> {
    match field.as_bytes() {
        b"0" => Some(false),
        b"1" => Some(true),
        _ => spelled_value(field),
    }
}

fn spelled_value(field: &str) -> Option<bool> {
    let mut symbols = field.chars();
    if let (Some(only), None) = (symbols.next(), symbols.next()) {
        return symbol(only);
    }
    if field.eq_ignore_ascii_case("true") || field.eq_ignore_ascii_case("false") {
        return Some(field.len() == "true".len());
    }
    // Julia's bytes, and R's integers.
    match field {
        "0x00" | "0L" => return Some(false),
        "0x01" | "1L" => return Some(true),
        _ => {}
    }
    // `01` is a row that has lost its way, not the number 1.
    let (mantissa, exponent) = field.split_once(['e', 'E']).unwrap_or((field, "0"));
    let (whole, fraction) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let exact = fraction.bytes().all(|digit| digit == b'0') && exponent.parse() == Ok(0i32);
    match whole {
        "1" | "+1" if exact => Some(true),
        "0" | "+0" | "-0" if exact => Some(false),
        _ => None,
    }
}

/// Whether a field is to be taken a symbol at a time, as a whole row such as `011` or `x.x` is.
pub(super) fn spreads(field: &str) -> bool {
    // `1.` is a row; `1.0` and `0.` are numbers, since no row has two ways to write a zero.
    let number = (field.contains('.') && field.contains('0')) || ["0x00", "0x01"].contains(&field);
    !number && field.chars().filter(|&c| is_letter(c)).nth(1).is_none()
}

/// A letter that is no entry.
pub(super) fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && symbol(letter).is_none()
}

pub(super) fn words(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let parts = |c: char| c.is_whitespace() || matches!(c, ',' | ';' | '|' | '"' | '\'');
    line.split(parts).filter(|word| !word.is_empty())
}

/// Whether a line is all entries.
pub(super) fn is_row(line: &str) -> bool {
    let fits =
        |word: &str| value(word).is_some() || word.chars().all(|c| c == '/' || symbol(c).is_some());
    words(line).next().is_some() && words(line).all(fits)
}

/// Whether a word is a matrix of several rows in the inline notation.
pub(super) fn is_inline(word: &str) -> bool {
    word.bytes().all(|byte| b"01/".contains(&byte)) && word.trim_matches('/').contains('/')
}

pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!"];
    errors.iter().any(|error| text.starts_with(error))
}

pub(super) fn digit(one: bool) -> char {
    if one { '1' } else { '0' }
}

/// The error for a field that is no entry. Rows and columns count from 1.
pub(super) fn unfit(row: usize, column: usize, field: &str) -> Error {
    let what =
        if field.is_empty() { "is blank".into() } else { format!("holds `{}`", shown(field)) };
    let advice = match field {
        "..." | ".." | "…" | "⋯" | "⋮" | "⋱" | r"\cdots" | r"\dots" | r"\ldots" | r"\vdots" => {
            "entries are left out, so print the matrix in full"
        }
        "↪" | ">" => "the rows are wrapped, so print the matrix on longer lines",
        _ => "entries must be 0 or 1",
    };
    Error::new(ErrorKind::Input, format!("row {row}, column {column} {what}; {advice}"))
}
