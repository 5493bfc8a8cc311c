//! The text that may stand around a matrix: comments, labels, headings and titles.

use std::collections::HashSet;

use itertools::Itertools;

use super::source::{Source, offset};
use super::token::{Kind, Token, Tokens, fields};
use super::{entry, list};
use crate::error::Result;
use crate::matrix::Board;
use crate::notation::named;

const PROMPTS: [&str; 7] = [">", "sage:", "julia>", "gap>", "octave:", "In [", "In["];
const OPERATORS: &str = "+-*/^~!@&%'<\\⊗⊕∘";

/// `%*%` is R's product, and `// 2` Python's quotient.
pub(super) fn starts_comment(text: &str) -> bool {
    match text.as_bytes() {
        [b'#', ..] => !entry::is_spreadsheet_error(text),
        [b'%', b'%', ..] => true,
        [b'%', rest @ ..] => !rest.iter().take(3).any(|&byte| byte == b'%'),
        [b'/', b'/', ..] => Tokens(&text[2..]).ahead().text.starts_with(entry::is_letter),
        _ => false,
    }
}

/// The function in Mathematica's `// Transpose`, which must not pass for a comment.
pub(super) fn function(text: &str) -> Option<&str> {
    let mut tokens = Tokens(text.trim_start().strip_prefix("//")?);
    let (name, next) = (tokens.advance().text, tokens.advance());
    (name.starts_with(char::is_uppercase) && next.kind != Kind::Word).then_some(name)
}

pub(super) fn without_comment(line: &str) -> &str {
    let is_start = |&at: &usize| {
        let (before, comment) = line.split_at(at);
        let applies =
            || before.trim_end().ends_with([']', '}', ')']) && function(comment).is_some();
        before.ends_with([' ', '\t']) && starts_comment(comment) && !applies()
    };
    let marks = line.bytes().positions(|byte| matches!(byte, b'#' | b'%' | b'/'));
    marks.filter(|&at| at > 0).find(is_start).map_or(line, |at| line[..at].trim_end_matches(' '))
}

/// The start of a line that only names what follows: `P =`, `Out[1]:`, `>>> int p[2][3] =`.
pub(super) fn label(line: &str) -> &str {
    let (mut tokens, mut end, mut words) = (Tokens(line), 0, 0);
    while !named::is_named(tokens.0) {
        let token = tokens.advance();
        let is_session = matches!(token.text, "In" | "Out");
        let ends = match token.text {
            "is" => words > 0,
            ">" => token.gap == 0 || words == 0,
            ":" | "=" => tokens.eat("=") == (token.text == ":") || !tokens.0.starts_with('='),
            "<" if tokens.eat("-") => true,
            // A declaration has sides in brackets, where an assignment would have an index.
            "[" if words > 1 && token.gap == 0 && number_before(&mut tokens, "]") => false,
            "(" if words > 0 && token.gap > 0 && number_before(&mut tokens, ")") => false,
            _ if is_session && tokens.eat("[") && number_before(&mut tokens, "]") => {
                let _ = tokens.eat("//") && tokens.advance().kind == Kind::Word;
                false
            }
            word if token.kind == Kind::Word
                && (words > 0 || word.starts_with(char::is_alphabetic))
                && words < 20 =>
            {
                words += 1;
                false
            }
            _ => break,
        };
        if ends {
            (end, words) = (offset(line, tokens.0), 0);
            if tokens.0.starts_with('=') {
                return &line[..0];
            }
        }
    }
    &line[..end]
}

fn number_before(tokens: &mut Tokens, closer: &str) -> bool {
    tokens.eat(closer) || tokens.advance().text.parse::<usize>().is_ok() && tokens.eat(closer)
}

pub(super) fn has_prompt(line: &str) -> bool {
    PROMPTS.iter().any(|prompt| line.trim_start().starts_with(prompt))
}

/// R's `[[2]]` or Octave's `[1,2] =`, above an item of a list.
pub(super) fn is_item(line: &str) -> bool {
    let within = |open, close| line.trim().strip_prefix(open)?.strip_suffix(close);
    let is_number = |number: &str| number.parse::<usize>().is_ok();
    within("[[", "]]").is_some_and(is_number)
        || within("[", "] =").is_some_and(|index| index.split(',').all(is_number))
}

/// Whether a line of text announces a new matrix.
pub(super) fn is_heading(line: &str) -> bool {
    let line = line.trim().trim_end_matches([',', ';', '*']);
    let is_r_name = line.starts_with('$') && line[1..].chars().all(char::is_alphanumeric);
    line.ends_with([':', '=']) || is_r_name || is_item(line) || has_prompt(line)
}

/// Whether a heading such as `Layer 2:` says that less than a matrix follows.
pub(super) fn heads_a_part(heading: &str) -> bool {
    let word = heading.trim().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let parts = ["layer", "slice", "plane", "row", "column", "columns", "continued", "z"];
    parts.iter().any(|part| word.eq_ignore_ascii_case(part))
}

/// The first and last column in a heading such as `Columns 4 through 6:`.
pub(super) fn column_range(heading: &str) -> Option<(usize, usize)> {
    let range = heading.trim().strip_prefix("Column")?.trim_matches(['s', ':']);
    match range.split_whitespace().take(4).collect_vec()[..] {
        [only] => only.parse().ok().map(|only| (only, only)),
        [first, "through" | "and" | "to" | "-", last] => first.parse().ok().zip(last.parse().ok()),
        _ => None,
    }
}

/// The size in a heading such as `2×3 Matrix{Int64}:`.
pub(super) fn size(heading: &str) -> Option<Board> {
    let word = Tokens(heading.trim_start_matches([' ', '<'])).advance().text;
    word.contains(['x', '×']).then(|| named::shape(word).ok())?
}

/// Refuses the lines by which programs announce a layout that is not row by row.
pub(super) fn require_rows(source: &Source, line: &str) -> Result<()> {
    let line = line.trim();
    let octave_type = line.strip_prefix("# type: ").filter(|kind| {
        ["diagonal", "permutation", "sparse", "range"].iter().any(|word| kind.contains(word))
    });
    let cause = if line.starts_with(", , ") || line.contains("(:,:,") || line.contains("[:, :,") {
        "heads a slice along the last axis, and layers lie along the first; put `//` between layers"
    } else if octave_type.is_some() || line.starts_with("# ndims:") {
        "says that the entries are not listed row by row; save a full matrix of two dimensions"
    } else if line.starts_with("dtype: ") || line.starts_with("Name: ") && line.contains("dtype: ")
    {
        "ends a Series, which is no matrix; print a frame"
    } else {
        return Ok(());
    };
    Err(source.refusal(line, cause))
}

/// Refuses a title or a note that holds entries, or that is joined to a matrix by an operator.
pub(super) fn require_title(source: &Source, line: &str) -> Result<()> {
    let line = line.trim();
    let is_entry = |text: &str| entry::value(text).is_some() && !matches!(text, "." | "*");
    let mut depth = 0;
    for token in Tokens(line) {
        let rest = source.onward(token.text);
        depth += isize::from(token.closer().is_some()) - isize::from(token.closes());
        if token.closer().is_some() && holds_entries(&rest[..line.len() - offset(line, rest)]) {
            let before = &line[..offset(line, rest)];
            let before = &before[label(before).len()..];
            return Err(match before.trim().is_empty() {
                true => source.refusal(line, "holds entries, but is no matrix"),
                false => source.operation(before.trim_end_matches(['[', '(']), "comes before"),
            });
        }
    }
    let words = || fields(line).filter(|word| !"-=".contains(word));
    let is_row = |word: &str| word.len() > 2 && word.split('/').all(entry::is_row) && word != "...";
    let assigned = line[label(line).len()..].trim();
    let entries = words().filter(|word| is_entry(word)).count();
    if words().tuple_windows().any(|(left, right)| is_entry(left) && is_entry(right))
        || (2 * entries >= words().count().max(1) && (entries > 1 || !line.contains(' ')))
        || words().next().is_some_and(|first| is_entry(first) && words().count() < 4)
        || words().any(|word| is_row(word) && !word.starts_with(['*', '.']))
        || entry::is_row(assigned)
    {
        let cause = "could be a title or a mistyped row; mend it, or put `#` before it";
        return Err(source.refusal(line, cause));
    }
    let is_operator = |word: &str| word.len() <= 3 && word.chars().all(|c| OPERATORS.contains(c));
    let first = line.split(' ').next().is_some_and(is_operator);
    let last = line.rsplit(' ').next().is_some_and(is_operator) && !line.ends_with("import *");
    if depth > 0 || (last && !first) {
        return Err(source.operation(line, "comes before"));
    }
    // A dash before several words is a bullet.
    let is_bullet = line.starts_with(['-', '*']) && line.split(' ').count() > 2;
    let is_method = line.starts_with('.') && !line.starts_with("..");
    if is_method || (first && !last && !is_bullet) {
        return Err(source.operation(line, "follows"));
    }
    Ok(())
}

/// Whether the bracket that opens the text starts a matrix, unlike those of `[1]` and `(see 1)`.
fn holds_entries(text: &str) -> bool {
    let is_entry = |token: Token| entry::value(token.text).is_some() || entry::is_row(token.text);
    let Some([open, first, second]) = Tokens(text).next_array() else { return false };
    let pair = || Tokens(text).take(4).filter(|&token| is_entry(token)).count() > 1;
    match first.closer().is_some() || first.is_quote() {
        true => is_entry(second),
        false => open.text != "(" && is_entry(first) && !second.closes() && pair(),
    }
}

/// Refuses a line of code that does more to a named matrix than show it.
pub(super) fn require_unchanged(source: &Source, line: &str, names: &HashSet<&str>) -> Result<()> {
    let is_operator = |token: Token| token.kind == Kind::Sign && OPERATORS.contains(token.text);
    let (mut tokens, mut before) = (Tokens(line), [None::<Token>; 2]);
    while let Some(token) = tokens.next() {
        let (name, method) = token.text.split_once('.').unwrap_or((token.text, ""));
        if names.contains(name) {
            let next = tokens.ahead();
            let passed = matches!(before, [Some(call), Some(open)] if open.closer().is_some()
                && open.gap == 0 && !list::is_wrapper(call.text) && !call.text.contains("avoidsat"));
            let indexed = next.gap == 0 && next.closer().is_some();
            let assigned = next.text == "=" || tokens.0.trim_start().starts_with(":=");
            let operated = is_operator(next) || before[1].is_some_and(is_operator);
            if passed || indexed || assigned || operated || !matches!(method, "" | "shape") {
                return Err(source.operation(line, "follows"));
            }
        }
        before = [before[1], Some(token)];
    }
    Ok(())
}
