//! Takes out comments and rulers. Every line keeps its number.

use super::entry::{self, is_letter, is_row, is_spreadsheet_error};
use super::prose::is_text;
use super::source::{COMMENT, RULE, balance, lines};
use crate::notation::named::is_named;

/// The text without them. A picture made of `#` and `.` is respelled.
pub(super) fn removed(text: &str) -> String {
    let bare = rewritten(text, false);
    let has_one =
        |line: &str| !is_text(line) && line.chars().any(|c| entry::symbol(c) == Some(true));
    let listed = bare.contains(['[', '{']) || bare.contains("rue") || bare.contains("RUE");
    if listed || !text.contains('#') || lines(&bare).any(|line| has_one(line) || is_named(line)) {
        return bare;
    }
    match text.lines().zip(bare.lines()).any(|(line, bare)| !is_picture(line) && is_row(bare)) {
        true => bare,
        false => rewritten(text, true),
    }
}

fn is_picture(line: &str) -> bool {
    line.chars().all(|symbol| "#./ \t".contains(symbol))
}

fn rewritten(text: &str, pictures: bool) -> String {
    let (mut bare, mut depth) = (String::with_capacity(text.len() + 1), 0);
    // The last sign that was kept.
    let mut latest = ' ';
    for line in text.split('\n') {
        if pictures && is_picture(line) {
            bare.extend(line.chars().map(|symbol| if symbol == '#' { '1' } else { symbol }));
        } else if !line.is_empty() {
            let start = bare.len();
            push_code(&mut bare, line, depth, latest);
            let code = &bare[start..];
            depth = (depth + balance(code, b"[{", b"]}")).max(0);
            latest = code.trim_end().chars().next_back().unwrap_or(latest);
            if let Some(mark) = stand_in(line, code) {
                bare.truncate(start);
                bare.push(mark);
            }
        }
        bare.push('\n');
    }
    bare
}

/// What replaces a line that says nothing.
fn stand_in(line: &str, code: &str) -> Option<char> {
    if code.trim().is_empty() && code.len() < line.len() {
        let dropped_row = is_row(line.trim_start_matches([' ', '#', '%']));
        return Some(if dropped_row { RULE } else { COMMENT });
    }
    // Sage draws the rule of a subdivided matrix in brackets.
    let inside = code.trim().strip_prefix("[-").and_then(|rest| rest.strip_suffix("-]"));
    let ruler = inside.unwrap_or(code).chars().all(|symbol| "-=+|:_` ".contains(symbol));
    let of_table = inside.is_some() || (code.contains(['+', '|']) && code.contains(['-', '=']));
    // Alone on a line, these could join two matrices.
    let operator = ["+", "-", "|"].contains(&code.trim());
    (ruler && !operator).then_some(if of_table { RULE } else { ' ' })
}

/// Appends the line, less its comments. `depth` brackets are open before it.
fn push_code(bare: &mut String, mut line: &str, mut depth: isize, mut latest: char) {
    let has_block = line.contains("*)");
    while let Some(at) = line.bytes().position(|byte| matches!(byte, b'#' | b'%' | b'/' | b'(')) {
        let (code, rest) = line.split_at(at);
        bare.push_str(code);
        depth += balance(code, b"[{", b"]}");
        latest = code.trim_end().chars().next_back().unwrap_or(latest);
        let kept = match rest.as_bytes() {
            [b'#', ..] if !is_spreadsheet_error(rest) => return,
            // R's operators, such as `%*%`.
            [b'%', b'*' | b'>' | b'o' | b'x', b'%', ..] => 3,
            [b'%', ..] => return,
            [b'(', b'*', ..] if has_block => {
                let Some((_, after)) = rest[2..].split_once("*)") else { return };
                line = after;
                continue;
            }
            [b'/', b'/', ..] => {
                let remark = rest.trim_start_matches('/');
                let applied = depth <= 0 && "]})".contains(latest) && is_function(remark);
                if !applied && remark.chars().take(200).any(is_letter) {
                    return;
                }
                rest.len() - remark.len()
            }
            _ => 1,
        };
        bare.push_str(&rest[..kept]);
        line = &rest[kept..];
    }
    bare.push_str(line);
}

/// In Mathematica, `m // Transpose` applies a function.
fn is_function(remark: &str) -> bool {
    let remark = remark.trim_start();
    let after = remark.trim_start_matches(|c: char| c.is_ascii_alphanumeric()).trim_start();
    let capital = remark.starts_with(|c: char| c.is_ascii_uppercase());
    (capital && (after.is_empty() || after.starts_with(['[', '/', ';', '&', '=', '@'])))
        || remark.trim_end_matches([' ', ')', ';']).ends_with('&')
}
