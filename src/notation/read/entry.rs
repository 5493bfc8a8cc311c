//! The spellings of 0 and 1.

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
pub(super) fn value(field: &str) -> Option<bool> {
    let mut symbols = field.chars();
    if let (Some(only), None) = (symbols.next(), symbols.next()) {
        return symbol(only);
    }
    if field.eq_ignore_ascii_case("true") || field.eq_ignore_ascii_case("false") {
        return Some(field.len() == "true".len());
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

/// A field that holds a whole row, such as `011` or `x.x`, as its symbols. Any other stays whole.
pub(super) fn spread(field: &str) -> Vec<&str> {
    // `1.` is a row; `1.0` and `0.` are numbers, since no row has two ways to write a zero.
    let number = field.contains('.') && field.contains('0');
    let word = field.chars().filter(|&c| c.is_alphabetic() && symbol(c).is_none()).count() > 1;
    match number || word {
        true => vec![field],
        false => field.split_inclusive(|_| true).collect(),
    }
}

pub(super) fn digit(one: bool) -> char {
    if one { '1' } else { '0' }
}

/// The error for a field that is no entry. Rows and columns count from 1.
pub(super) fn unfit(row: usize, column: usize, field: &str) -> Error {
    let shown = field.chars().take(30).map(|c| if c.is_control() { '\u{fffd}' } else { c });
    let what = match shown.collect::<String>() {
        shown if shown.is_empty() => "is blank".into(),
        shown => format!("holds `{shown}`"),
    };
    let message = format!("row {row}, column {column} {what}; entries must be 0 or 1");
    Error::new(ErrorKind::Input, message)
}
