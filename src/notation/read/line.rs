//! The kinds of line that a text is made of.

use super::source::{Source, indent};
use super::token::{Tokens, fields};
use super::{entry, list, prose};
use crate::notation::named;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    /// A blank line, a comment or a ruler, any of which may part two matrices.
    Gap,
    /// Separators with no entry between them.
    Hollow,
    /// A line within a matrix that says nothing of its entries, such as Sage's `[--+--]`.
    Joint,
    /// `//`, between layers.
    Slashes,
    Row,
    /// Whole matrices, such as `10/01 perm:21` or `1 0; 0 1`.
    Inline,
    /// The start of nested brackets.
    List,
    Text,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub class: Class,
    pub whole: &'a str,
    /// A prompt, or a name with its `=`.
    pub label: &'a str,
    /// What follows the label, without a comment, and without the brackets around a row.
    pub body: &'a str,
    pub bracketed: bool,
}

/// The lines of a part of the text.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub source: &'a Source<'a>,
    pub rest: &'a str,
    above: &'a str,
}

impl<'a> Lines<'a> {
    pub fn new(source: &'a Source<'a>, rest: &'a str) -> Self {
        Self { source, rest, above: "" }
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    /// Empty lines in succession come as one.
    fn next(&mut self) -> Option<Line<'a>> {
        let text = Some(self.rest).filter(|text| !text.is_empty())?;
        let end = text.bytes().position(|byte| byte == b'\n').unwrap_or(text.len());
        let (whole, rest) = text.split_at(end);
        self.rest = match end {
            0 => rest.trim_start_matches('\n'),
            _ => &rest[rest.len().min(1)..],
        };
        let mut line = classify(whole, self.rest, |mark| is_ruler(self.source, mark));
        // Under a header, pandas pads the name of the index to the width of the frame.
        let above = std::mem::replace(&mut self.above, whole);
        if line.class == Class::Text
            && whole.ends_with("  ")
            && above.len() == whole.len()
            && indent(above) > whole.trim_end().len()
        {
            line.class = Class::Joint;
        }
        Some(line)
    }
}

/// A line of `*` or of `#` alone is a ruler if the rows of this text are written without it.
fn is_ruler(source: &Source, mark: char) -> bool {
    let [stars, hashes] = *source.rulers.get_or_init(|| {
        let lines = source.text.lines().map(|line| classify(line, "", |_| true));
        let rows =
            lines.filter(|line| matches!(line.class, Class::Row | Class::Inline | Class::List));
        let (mut others, mut drawn) = (false, [false; 2]);
        for Line { body, .. } in rows {
            others |= body.contains(|c| entry::symbol(c).is_some() && !"*.".contains(c));
            drawn = [drawn[0] || body.contains('*'), drawn[1] || body.contains('#')];
        }
        drawn.map(|drawn| others && !drawn)
    });
    if mark == '*' { stars } else { hashes }
}

pub(super) fn classify<'a>(
    whole: &'a str,
    below: &str,
    is_ruler: impl Fn(char) -> bool,
) -> Line<'a> {
    let line = |class, label, body| Line { class, whole, label, body, bracketed: false };
    let (none, trimmed) = (&whole[..0], whole.trim_ascii());
    let only = |signs: &str| trimmed.chars().all(|symbol| signs.contains(symbol));
    let is_digit = |byte: u8| byte | 1 == b'1';
    if whole.bytes().all(|byte| is_digit(byte) || matches!(byte, b' ' | b',' | b'\t' | b'.'))
        && whole.bytes().any(is_digit)
    {
        return line(Class::Row, none, whole);
    }
    let class = match trimmed.chars().next() {
        None if whole.contains('\t') => Some(Class::Hollow),
        None => Some(Class::Gap),
        Some(',' | ';' | '|' | '"') if only(",;|\" \t") => Some(Class::Hollow),
        Some('/') if only("/") && trimmed.len() > 1 => Some(Class::Slashes),
        Some(mark @ ('*' | '#')) if trimmed.chars().all(|c| c == mark || c == ' ') => {
            Some(if is_ruler(mark) { Class::Gap } else { Class::Row })
        }
        Some('#' | '.') if only("#. ") && trimmed != "# ..." => Some(Class::Row),
        Some('#') if entry::is_spreadsheet_error(trimmed) => Some(Class::Row),
        _ if prose::starts_comment(trimmed) || trimmed == "}" => Some(Class::Gap),
        Some('[') if only("[]-+") && trimmed.contains('-') => Some(Class::Joint),
        _ if trimmed.len() > 2
            && trimmed.chars().all(|c| matches!(c, '─'..='╿') || "-=_~+|:` ".contains(c)) =>
        {
            Some(Class::Gap)
        }
        // Octave's braces around its cells.
        Some('{') if trimmed == "{" && below.lines().next().is_some_and(prose::is_item) => {
            Some(Class::Gap)
        }
        Some('[')
            if prose::is_item(trimmed) && (trimmed.ends_with('=') || below.starts_with(' ')) =>
        {
            Some(Class::Text)
        }
        _ => None,
    };
    if let Some(class) = class {
        return line(class, none, whole);
    }
    let label = prose::label(whole);
    let body = prose::without_comment(&whole[label.len()..]);
    if let Some(body) = within_brackets(body) {
        let class = if body.trim().is_empty() { Class::Gap } else { Class::Row };
        return Line { bracketed: true, ..line(class, label, body) };
    }
    match body_class(body) {
        // Only its place above the next row tells `P = 1 0` from a sentence.
        Class::Row | Class::Text if !label.is_empty() && !stands_over(whole, body, below) => {
            line(Class::Text, label, body)
        }
        class => line(class, label, body),
    }
}

fn stands_over(whole: &str, body: &str, below: &str) -> bool {
    let start = || super::source::column(whole, body.trim_start());
    let next = below.lines().take(2).find(|line| !line.trim().is_empty());
    !body.trim().is_empty() && next.is_some_and(|next| indent(next) == start())
}

/// The inside of a single row in brackets, such as `[1 0 1]`.
fn within_brackets(body: &str) -> Option<&str> {
    let mut tokens = Tokens(body.trim_end_matches([' ', '\t', ';', ',', '.']));
    let closer = tokens.advance().closer()?;
    let inner = tokens.0.strip_suffix(closer).filter(|inner| !inner.is_empty())?;
    let nests = |c| matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | ';' | ':' | '/');
    (!inner.contains(nests) && !fields(inner).any(entry::is_name) && !inner.starts_with(','))
        .then_some(inner)
}

fn body_class(body: &str) -> Class {
    match body.split_ascii_whitespace().next().filter(|word| entry::is_r_label(word)) {
        Some(label) if label.starts_with("[,") => return Class::Text,
        Some(_) => return Class::Row,
        None if list::starts(body) => return Class::List,
        None if named::split(body).take(2).any(named::is_named) => return Class::Inline,
        None => {}
    }
    let mut rest = fields(body);
    let mut first = rest.next().unwrap_or_default();
    // A frame that was saved twice has its numbers before its labels.
    if first.parse::<usize>().is_ok() && !body.contains(' ') {
        first = rest.next().unwrap_or_default();
    }
    let is_entry = |field: &str| entry::value(field.trim_matches('*')).is_some() || field == "*";
    if entry::is_name(first) {
        // A label before its row, unless it is a title such as `Table 1`.
        let titles =
            first.len() > 3 && body.trim().get(first.len()..).is_some_and(|n| n.len() == 2);
        let labels = rest.clone().next().is_some() && rest.all(is_entry);
        let spaced = body.trim().contains(' ');
        return if labels && !(titles && spaced) { Class::Row } else { Class::Text };
    }
    if rest.any(|field| entry::is_name(field) && !named::is_named(field)) {
        return Class::Text;
    }
    if body.contains('/') && !body.contains(entry::is_letter) || has_rows_between_semicolons(body) {
        return Class::Inline;
    }
    Class::Row
}

/// `1 0; 0 1` has, but not `1;0`, nor `1,0;0,0` with its decimal commas.
fn has_rows_between_semicolons(body: &str) -> bool {
    let parts = body.trim().trim_end_matches(';').split(';').map(str::trim);
    let is_row = |part: &str| entry::is_row(part) || fields(part).nth(1).is_some();
    parts.clone().nth(1).is_some()
        && parts.clone().all(is_row)
        && !parts.clone().all(|part| entry::value(part).is_some())
}
