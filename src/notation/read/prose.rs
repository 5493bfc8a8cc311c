//! The text that may stand around a matrix: comments, labels, headings and titles.

use std::collections::HashSet;

use itertools::Itertools;

use super::token::{closer, is_among, is_in_word};
use super::{Source, Tokens, before, entry, list};
use crate::error::Result;
use crate::matrix::Board;
use crate::notation::named;

/// How Octave starts a variable that it saves.
pub(super) const OCTAVE_NAME: &str = "# name: ";

/// `%*%` is R's product, and `// 2` Python's quotient.
pub(super) fn starts_comment(text: &str) -> bool {
    match text.as_bytes() {
        [b'#', ..] => !entry::is_spreadsheet_error(text),
        [b'%', rest @ ..] => rest.starts_with(b"%") || !rest.iter().take(3).contains(&b'%'),
        [b'/', b'/', ..] => text[2..].trim_start_matches(' ').starts_with(entry::is_letter),
        _ => false,
    }
}

/// The function in Mathematica's `// Transpose`, which must not pass for a comment.
pub(super) fn function(text: &str) -> Option<&str> {
    let mut tokens = Tokens(text.trim_start().strip_prefix("//")?);
    let (name, next) = (tokens.advance(), tokens.advance());
    (name.starts_with(char::is_uppercase) && !next.starts_with(is_in_word)).then_some(name)
}

pub(super) fn without_comment(line: &str) -> &str {
    let marks = line.bytes().positions(|byte| matches!(byte, b'#' | b'%' | b'/'));
    let found = marks.map(|at| line.split_at(at)).find(|(text, comment)| {
        let applies = text.trim_end().ends_with([']', '}', ')']) && function(comment).is_some();
        text.ends_with([' ', '\t']) && starts_comment(comment) && !applies
    });
    found.map_or(line, |(text, _)| text.trim_end_matches(' '))
}

/// The start of a line that only names what follows: `P =`, `Out[1]:`, `>>> int p[2][3] =`.
pub(super) fn label(line: &str) -> &str {
    let (mut tokens, mut label, mut words) = (Tokens(line), &line[..0], 0);
    let index = |rest: &mut Tokens| rest.take(2).any(|token| matches!(token, "]" | ")"));
    while !named::is_named(tokens.0) && words < 20 {
        let (touches, token) = (!tokens.0.starts_with(' '), tokens.advance());
        let ends = match token {
            "=" if tokens.0.starts_with('=') => return &line[..0],
            ":" if tokens.eat("=") => true,
            "<" if tokens.eat("-") => true,
            ":" | "=" => true,
            "is" => words > 0,
            ">" => touches || words == 0,
            // A declaration has sides in brackets, where an assignment would have an index.
            "[" if words > 1 && touches && index(&mut tokens) => false,
            "(" if words > 0 && !touches && index(&mut tokens) => false,
            "In" | "Out" if tokens.eat("[") && index(&mut tokens) => tokens.eat("//MatrixForm="),
            _ if token.starts_with(|c| is_in_word(c) && (words > 0 || c.is_alphabetic())) => false,
            _ => break,
        };
        (label, words) = if ends { (before(line, tokens.0), 0) } else { (label, words + 1) };
    }
    label
}

pub(super) fn has_prompt(line: &str) -> bool {
    let prompts = [">", "sage:", "julia>", "gap>", "octave:", "In [", "In["];
    prompts.iter().any(|prompt| line.trim_start().starts_with(prompt))
}

/// Whether the line was typed at a prompt, and the program's answer follows.
pub(super) fn is_answered(line: &str, below: &str) -> bool {
    let next = || Tokens(below.trim_start()).skip_line();
    has_prompt(line) && next().trim_end().ends_with('=') && !has_prompt(next())
}

/// R's `[[2]]` or Octave's `[1,2] =`, above an item of a list.
pub(super) fn is_item(line: &str) -> bool {
    entry::is_number_within("[[", line.trim(), "]]")
        || line.ends_with('=') && entry::is_number_within("[", &line.trim().replace(',', ""), "] =")
}

/// Whether a line of text announces a new matrix.
pub(super) fn is_heading(line: &str) -> bool {
    let line = line.trim().trim_end_matches([',', ';', '*']);
    let is_r_name = line.starts_with('$') && line[1..].chars().all(char::is_alphanumeric);
    line.ends_with([':', '=']) || is_r_name || has_prompt(line)
}

/// Whether a heading such as `Layer 2:` says that less than a matrix follows.
pub(super) fn heads_a_part(heading: &str) -> bool {
    let word = heading.trim().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    is_among("layer slice plane row column columns continued z", &word.to_lowercase())
}

/// The first and last column in a heading such as `Columns 4 through 6:`.
pub(super) fn column_range(heading: &str) -> Option<(usize, usize)> {
    let words = heading.trim().strip_prefix("Column")?.trim_matches(['s', ':']).split_whitespace();
    let mut numbers = words.filter(|word| !is_among("through and to -", word));
    let mut number = || numbers.next().map(|word| word.parse::<u32>().map(|n| n as usize).ok());
    number()?.and_then(|first| Some((first, number().unwrap_or(Some(first))?)))
}

/// The size in a heading such as `2×3 Matrix{Int64}:`.
pub(super) fn size(heading: &str) -> Option<Board> {
    let word = Tokens(heading.trim_start_matches([' ', '<'])).advance();
    word.contains(['x', '×']).then(|| named::shape(word).ok())?
}

/// Refuses the lines by which programs announce a layout that is not row by row.
pub(super) fn require_rows(source: &Source, line: &str) -> Result<()> {
    let has = |signs: &[&str]| signs.iter().any(|sign| line.contains(sign));
    let cause = "heads a slice, and layers lie along another axis; put `//` between layers";
    source.require(!line.starts_with(", , ") && !has(&["(:,:,", "[:, :,"]), line, cause)?;
    let is_packed = has(&["# type: "]) && has(&["diagonal", "permutation", "sparse", "range"]);
    let cause = "says that the entries are not listed row by row; save a full matrix";
    source.require(!is_packed && !line.starts_with("# ndims:"), line, cause)?;
    let is_series = line.starts_with("dtype: ") || line.contains(", dtype: ");
    source.require(!is_series, line, "ends a Series, which is no matrix; print a frame")
}

/// Refuses a title or a note that holds entries, or that could change a matrix. `names` hold those.
pub(super) fn require_title(source: &Source, line: &str, names: &HashSet<&str>) -> Result<()> {
    let line = line.trim();
    let call = line[label(line).len()..].split_once(['(', '[', '{']).map_or("", |(call, _)| call);
    let starts = line.split(' ').next().is_some_and(is_operator);
    let ends = line.rsplit(' ').next().is_some_and(is_operator) && !line.ends_with("import *");
    let is_open = line.matches(['(', '[', '{']).count() > line.matches([')', ']', '}']).count();
    // A dash before several words is a bullet.
    let is_bullet = line.starts_with(['-', '*']) && line.split(' ').count() > 2;
    let goes_on = line.starts_with('.') && !line.starts_with("..") || starts && !ends && !is_bullet;
    let is_computed = !call.is_empty() && !call.ends_with(' ') && label(line).ends_with(['=', '-']);
    let is_shown = list::is_wrapper(call) && Tokens(line).count() < 6;
    let cause = "could be a title or a mistyped row; mend it, or put `#` before it";
    match holds_entries(line) {
        true if call.trim().is_empty() => source.refuse(line, cause),
        true => source.operation(call, "comes before"),
        _ if is_open || ends && !starts || is_computed => source.operation(line, "comes before"),
        _ if goes_on || !is_shown && works_on(line, names) => source.operation(line, "follows"),
        _ => Ok(()),
    }
}

fn holds_entries(line: &str) -> bool {
    let (kinds, assigned) = (["(0,1)", "(0, 1)", "{0,1}", "0/1"], line[label(line).len()..].trim());
    let said = kinds.iter().fold(line.to_owned(), |said, kind| said.replace(kind, ""));
    let words = Tokens(&said).filter(|word| word.starts_with(is_in_word) && !word.starts_with('.'));
    let entries = words.clone().positions(|word| entry::value(word).is_some()).collect_vec();
    let is_row = |word: &str| entry::is_row(word) && (word.len() > 2 || word == assigned);
    entries.windows(2).any(|pair| pair[0] + 1 == pair[1])
        || 2 * entries.len() >= words.clone().count().max(3)
        || entries.first() == Some(&0) && words.clone().count() < 4
        || words.clone().any(is_row)
}

/// Whether one of the variables stands at an operator, a bracket, an `=` or a method.
fn works_on(line: &str, names: &HashSet<&str>) -> bool {
    let is_sign = |token| is_operator(token) || closer(token).is_some() || is_among("= :", token);
    [""].into_iter().chain(Tokens(line)).chain([""]).tuple_windows().any(|(left, word, right)| {
        let (name, method) = word.split_once('.').unwrap_or((word, ""));
        names.contains(name) && (is_sign(left) || is_sign(right) || !method.is_empty())
    })
}

fn is_operator(word: &str) -> bool {
    (1..4).contains(&word.len()) && word.chars().all(|sign| "+-*/^~!@&%'<\\⊗⊕∘".contains(sign))
}
