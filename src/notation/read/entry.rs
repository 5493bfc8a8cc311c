//! The spellings of 0 and 1, and the words that are neither.

use super::token::{PARTINGS, is_among};

/// The entry that a symbol stands for. In our drawings `@` marks a copy, and `o` an open cell.
pub(crate) fn symbol(symbol: char) -> Option<bool> {
    match symbol {
        '1' | 'x' | 'X' | '×' | '*' | '•' | '●' | '■' | '█' | '@' => Some(true),
        '0' | '.' | '·' | '⋅' | '○' | '◦' | '□' | 'o' => Some(false),
        _ => None,
    }
}

/// One entry: a symbol, a truth value, or a number such as `1.0` or `0e+00`.
pub(crate) fn value(field: &str) -> Option<bool> {
    match field.as_bytes() {
        &[only] => symbol(char::from(only)),
        // Beside the commonest: Julia's bytes, R's integers, and NumPy's truth values.
        b"0." | b"0.0" | b"0x00" | b"0L" | b"np.False_" => Some(false),
        b"1." | b"1.0" | b"0x01" | b"1L" | b"np.True_" => Some(true),
        [b'1', rest @ ..] | [b'+', b'1', rest @ ..] => adds_nothing(rest).then_some(true),
        [b'0', rest @ ..] | [b'+' | b'-', b'0', rest @ ..] => adds_nothing(rest).then_some(false),
        _ if field.eq_ignore_ascii_case("true") => Some(true),
        _ if field.eq_ignore_ascii_case("false") => Some(false),
        _ => field.parse().ok().and_then(symbol),
    }
}

/// Whether a fraction and an exponent are zero. `01` is a row that has lost its way, and no number.
fn adds_nothing(rest: &[u8]) -> bool {
    let zeros = |digits: &[u8]| digits.iter().take_while(|&&digit| digit == b'0').count();
    let fraction = rest.strip_prefix(b".").or(rest.strip_prefix(b","));
    match fraction.map_or(rest, |digits| &digits[zeros(digits)..]) {
        [b'e' | b'E', b'+' | b'-', n @ ..] | [b'e' | b'E', n @ ..] => zeros(n) == n.len().max(1),
        exponent => exponent.is_empty(),
    }
}

/// Whether a word is a whole row, such as `011` or `x.x`. `1.` is one, but `1.0` is a number.
pub(crate) fn is_row(word: &str) -> bool {
    let number = || word.contains('0') && (word.contains('.') || value(word).is_some());
    word.chars().nth(1).is_some() && word.chars().all(|c| symbol(c).is_some()) && !number()
}

/// Whether a row is one word, to be taken a symbol at a time. A slip such as `1O1` is.
pub(super) fn spreads(row: &str) -> bool {
    let word = row.trim_matches(PARTINGS);
    let is_number = || word.contains('.') && word.contains(|c: char| c.is_ascii_digit());
    let is_worded = || word.matches(is_letter).nth(1).is_some() || is_spreadsheet_error(word);
    let is_slip = || value(word).is_none() && !is_number() && !is_worded() && !is_name(word);
    word.len() > 1 && !word.contains(PARTINGS) && (is_row(word) || is_slip())
}

/// Whether a word can be a label or a part of a title: it is no entry, and no slip for any.
pub(super) fn is_name(word: &str) -> bool {
    let word = word.trim_start_matches(['*', '_', '`', '$', '(', '<', '\\']);
    if !word.starts_with(char::is_alphabetic) || value(word).is_some() {
        return is_number_within("[", word, ",]") || is_number_within("[,", word, "]");
    }
    let is_missing = is_among("nan na n/a na> none null inf", &word.to_lowercase());
    let like_a_row = word.chars().all(|c| symbol(c).is_some() || "OlI/".contains(c));
    let entries = word.chars().filter(|&c| c != 'o' && symbol(c).is_some()).count();
    let is_numbered_line = ["r", "c", "V"].iter().any(|stem| is_number_within(stem, word, ""));
    !like_a_row && !is_missing && (2 * entries <= word.chars().count() || is_numbered_line)
}

pub(super) fn is_number_within(open: &str, word: &str, close: &str) -> bool {
    let number = word.strip_prefix(open).and_then(|rest| rest.strip_suffix(close));
    number.is_some_and(|number| number.parse::<usize>().is_ok())
}

pub(super) fn is_spreadsheet_error(text: &str) -> bool {
    let errors = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!"];
    errors.iter().any(|error| text.starts_with(error))
}

/// A letter that is no entry.
pub(crate) fn is_letter(letter: char) -> bool {
    letter.is_alphabetic() && symbol(letter).is_none()
}
