//! The spellings of 0 and 1, and the words that are neither.

use super::source::shown;
use crate::error::{Error, ErrorKind};

/// The entry that a symbol stands for. In our drawings `@` marks a copy, and `o` an open cell.
#[inline]
pub(super) fn symbol(symbol: char) -> Option<bool> {
    match symbol {
        '1' | 'x' | 'X' | '×' | '*' | '•' | '●' | '■' | '█' | '@' => Some(true),
        '0' | '.' | '·' | '⋅' | '○' | '◦' | '□' | 'o' => Some(false),
        _ => None,
    }
}

/// One entry: a symbol, a truth value, or a number such as `1.0` or `0e+00`.
#[inline]
pub(super) fn value(field: &str) -> Option<bool> {
    match field.as_bytes() {
        [] => None,
        &[only] => symbol(char::from(only)),
        &[digit @ (b'0' | b'1'), b'.'] | &[digit @ (b'0' | b'1'), b'.', b'0'] => {
            Some(digit == b'1')
        }
        _ => spelled_value(field),
    }
}

fn spelled_value(field: &str) -> Option<bool> {
    match field {
        // Julia's bytes, R's integers, and NumPy's truth values.
        "0x00" | "0L" | "np.False_" => return Some(false),
        "0x01" | "1L" | "np.True_" => return Some(true),
        _ if field.eq_ignore_ascii_case("true") => return Some(true),
        _ if field.eq_ignore_ascii_case("false") => return Some(false),
        _ if !field.is_ascii() => return field.parse().ok().and_then(symbol),
        _ => {}
    }
    // `01` is a row that has lost its way, not the number 1.
    let (one, rest) = match field.as_bytes() {
        [b'1', rest @ ..] | [b'+', b'1', rest @ ..] => (true, rest),
        [b'0', rest @ ..] | [b'+' | b'-', b'0', rest @ ..] => (false, rest),
        _ => return None,
    };
    let zeros = |digits: &[u8]| digits.iter().take_while(|&&digit| digit == b'0').count();
    let exponent = match rest {
        [b'.' | b',', fraction @ ..] => &fraction[zeros(fraction)..],
        _ => rest,
    };
    match exponent {
        [] => Some(one),
        [b'e' | b'E', b'+' | b'-', digits @ ..] | [b'e' | b'E', digits @ ..] => {
            (!digits.is_empty() && zeros(digits) == digits.len()).then_some(one)
        }
        _ => None,
    }
}

/// Whether a word is a whole row, such as `011` or `x.x`. `1.` is one, but `1.0` is a number.
pub(super) fn is_row(word: &str) -> bool {
    let number = || word.contains('0') && (word.contains('.') || value(word).is_some());
    word.chars().nth(1).is_some() && word.chars().all(|c| symbol(c).is_some()) && !number()
}

/// Whether a word can be a label or a part of a title: it is no entry, and no slip for any.
pub(super) fn is_name(word: &str) -> bool {
    let word = word.trim_start_matches(['*', '_', '`', '$', '(', '<', '\\']);
    if !word.starts_with(char::is_alphabetic) || value(word).is_some() {
        return is_r_label(word);
    }
    let missing = ["nan", "na", "n/a", "na>", "none", "null", "inf"];
    let like_a_row = word.chars().all(|c| symbol(c).is_some() || "OlI/".contains(c));
    let entries = word.chars().filter(|&c| c != 'o' && symbol(c).is_some()).count();
    let is_numbered_line = word.starts_with(['r', 'c', 'V']) && word[1..].parse::<u32>().is_ok();
    !like_a_row
        && !missing.iter().any(|name| word.eq_ignore_ascii_case(name))
        && (2 * entries <= word.chars().count() || is_numbered_line)
}

/// `[2,]` or `[,2]`.
pub(super) fn is_r_label(word: &str) -> bool {
    let inner = word.strip_prefix('[').and_then(|word| word.strip_suffix(']'));
    let number = inner.and_then(|inner| inner.strip_prefix(',').or(inner.strip_suffix(',')));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}

pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!"];
    errors.iter().any(|error| text.starts_with(error))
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
        _ if field.contains(char::REPLACEMENT_CHARACTER) => "save the file as UTF-8",
        _ => "entries must be 0 or 1",
    };
    Error::new(ErrorKind::Input, format!("row {row}, column {column} {what}; {advice}"))
}

/// A letter that is no entry.
pub(super) fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && symbol(letter).is_none()
}
