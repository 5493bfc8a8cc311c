//! The kinds of line that a text is made of.

use super::drawing::Rows;
use super::token::{closer, fields};
use super::{Source, Tokens, entry, indent, list, prose};
use crate::error::Result;
use crate::notation::named;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Class {
    /// A blank line, a comment or a ruler, any of which may part two matrices.
    #[default]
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
    pub fn new(source: &'a Source, rest: &'a str) -> Self {
        Self { source, rest, above: "" }
    }

    /// The bodies of the rows that are left, and of the slashes among them.
    pub fn rows(&self) -> impl Rows<'a> + use<'a> {
        self.clone().filter(|l| matches!(l.class, Class::Row | Class::Slashes)).map(|l| l.body)
    }

    /// Takes the rows that belong with the first, and gives the text from each block on, and their
    /// label. Rows that all stand apart are one block. An empty line makes them `hollow`.
    pub fn run(&mut self, first: Line<'a>, hollow: &mut bool) -> Result<(Vec<&'a str>, &'a str)> {
        let (source, mut ahead) = (self.source, self.clone());
        let (mut cuts, mut label) = (vec![source.onward(first.whole)], first.label);
        let (mut last, mut gap, mut blank, mut joined) = (Class::Row, false, false, false);
        while let Some(line @ Line { class, whole, .. }) = ahead.next() {
            source.pace(whole.len())?;
            match class {
                Class::Text | Class::List | Class::Inline => break,
                _ if whole.starts_with('⎡') || whole.starts_with(prose::OCTAVE_NAME) => break,
                _ if line.label.is_empty() => {}
                // Maple names a matrix beside its middle row.
                _ if label.is_empty() && line.column() == first.column() => label = line.label,
                _ => break,
            }
            if (last, class) == (Class::Row, Class::Row) {
                cuts.extend(gap.then(|| source.onward(whole)));
                (*hollow, joined) = (*hollow || blank && !whole.contains(','), joined || !gap);
            }
            match class {
                Class::Gap => (blank, gap) = (blank || whole.trim().is_empty(), true),
                Class::Hollow => (*hollow, gap) = (true, true),
                Class::Joint => {}
                _ => (last, gap, blank, self.rest) = (class, false, false, ahead.rest),
            }
        }
        cuts.truncate(if joined { usize::MAX } else { 1 });
        cuts.push(self.rest);
        Ok((cuts, label))
    }

    /// A line of `*` or of `#` alone is a ruler if the rows of this text are written without it.
    fn is_ruler(&self, mark: char) -> bool {
        *self.source.rulers[usize::from(mark == '#')].get_or_init(|| {
            let lines = self.source.text.lines().filter(|line| sole_mark(line).is_none());
            let rows = lines.map(|line| classify(line, "")).filter(Line::has_entries);
            let mut symbols = rows.flat_map(|row| row.body.chars());
            let is_other = |symbol| entry::symbol(symbol).is_some() && !"*.".contains(symbol);
            symbols.clone().any(is_other) && symbols.all(|symbol| symbol != mark)
        })
    }
}

impl<'a> Iterator for Lines<'a> {
    type Item = Line<'a>;

    /// Empty lines in succession come as one.
    fn next(&mut self) -> Option<Line<'a>> {
        let mut tokens = Tokens(Some(self.rest).filter(|text| !text.is_empty())?);
        let (whole, rest) = (tokens.skip_line(), &tokens.0[tokens.0.len().min(1)..]);
        self.rest = if whole.is_empty() { rest.trim_start_matches('\n') } else { rest };
        let line = classify(whole, self.rest);
        let above = std::mem::replace(&mut self.above, whole);
        let crosses = || whole.contains(['|', '+', '┼']) && above.contains('|') && !is_rule(above);
        let underlines = || above.len() == whole.len() && whole.contains("-  -");
        // Under a header, pandas pads the name of the index to the width of the frame.
        let is_index = || above.len() == whole.len() && indent(above) > whole.trim_end().len();
        let class = match line.class {
            Class::Row if sole_mark(whole).is_some_and(|mark| self.is_ruler(mark)) => Class::Gap,
            Class::Text if is_index() => Class::Joint,
            Class::Gap if is_rule(whole) && (crosses() || underlines()) => Class::Joint,
            class => class,
        };
        Some(Line { class, ..line })
    }
}

impl Line<'_> {
    pub fn has_entries(&self) -> bool {
        matches!(self.class, Class::Row | Class::Inline | Class::List)
    }

    /// The column in which the body, or its bracket, starts.
    fn column(&self) -> usize {
        self.label.chars().count() + indent(&self.whole[self.label.len()..])
    }
}

fn is_rule(line: &str) -> bool {
    line.len() > 2 && line.chars().all(|c| matches!(c, '─'..='╿') || "-=_~+|:` ".contains(c))
}

fn sole_mark(line: &str) -> Option<char> {
    ['*', '#'].into_iter().find(|&mark| line.chars().all(|symbol| symbol == mark || symbol == ' '))
}

fn classify<'a>(whole: &'a str, below: &str) -> Line<'a> {
    let text = whole.trim_ascii();
    let only = |signs: &str| text.chars().all(|symbol| signs.contains(symbol));
    // Most lines of a large file are of digits alone.
    let inner = text.strip_prefix('[').and_then(|text| text.strip_suffix(']'));
    let is_plain = |byte| matches!(byte, b'0' | b'1' | b' ' | b',' | b'\t' | b'.');
    let inner = inner.filter(|row| row.starts_with(['0', '1']) && row.bytes().all(is_plain));
    let heads_item = || prose::is_item(text) && (text.ends_with('=') || below.starts_with(' '));
    let class = match text.chars().next() {
        Some('0' | '1') if text.bytes().all(is_plain) => Class::Row,
        _ if inner.is_some() => Class::Row,
        None if whole.contains('\t') => Class::Hollow,
        None => Class::Gap,
        Some(',' | ';' | '|' | '"') if only(",;|\" \t") => Class::Hollow,
        Some('/') if only("/") && text.len() > 1 => Class::Slashes,
        Some('#' | '.') if only("#. ") && text != "# ..." => Class::Row,
        Some('#') if entry::is_spreadsheet_error(text) => Class::Row,
        Some(',') if whole.starts_with(", , ") => Class::Text,
        Some('[') if only("[]-+") && text.contains('-') => Class::Joint,
        Some('[') if heads_item() => Class::Text,
        // Octave's braces around its cells.
        Some('{') if text == "{" && prose::is_item(Tokens(below).skip_line()) => Class::Gap,
        _ if prose::starts_comment(text) || is_rule(text) || text == "}" => Class::Gap,
        _ => return labelled(whole, below),
    };
    Line { class, whole, label: "", body: inner.unwrap_or(whole), bracketed: inner.is_some() }
}

fn labelled<'a>(whole: &'a str, below: &str) -> Line<'a> {
    let label = prose::label(whole);
    let body = prose::without_comment(&whole[label.len()..]);
    let line = Line { class: Class::Text, whole, label, body, bracketed: false };
    if let Some(body) = within_brackets(body) {
        let class = if body.trim().is_empty() { Class::Gap } else { Class::Row };
        return Line { class, body, bracketed: true, ..line };
    }
    // Only its place above the next row tells `P = 1 0` from a sentence.
    let next = || below.lines().take(2).find(|line| !line.trim().is_empty()).map(indent);
    match body_class(body) {
        Class::Row if !label.is_empty() && next() != Some(line.column()) => line,
        class => Line { class, ..line },
    }
}

/// The inside of a single row in brackets, such as `[1 0 1]`.
fn within_brackets(body: &str) -> Option<&str> {
    let mut tokens = Tokens(body.trim_end_matches([' ', '\t', ';', ',', '.']));
    let closer = closer(tokens.advance())?;
    let inner = tokens.0.strip_suffix(closer).filter(|inner| !inner.is_empty())?;
    let nests = inner.contains(['[', ']', '(', ')', '{', '}', '"', '\'', ';', ':', '/']);
    (!nests && !fields(inner).any(entry::is_name) && !inner.starts_with(',')).then_some(inner)
}

fn body_class(body: &str) -> Class {
    let (body, word) = (body.trim(), body.split_whitespace().next().unwrap_or_default());
    match body {
        _ if body.is_empty() || entry::is_number_within("[,", word, "]") => return Class::Text,
        _ if entry::is_number_within("[", word, ",]") => return Class::Row,
        _ if list::starts(body) => return Class::List,
        _ if named::split(body).take(2).any(named::is_named) => return Class::Inline,
        _ => {}
    }
    // A frame that was saved twice has its numbers before its labels.
    let is_numbered = word == body && fields(body).next().is_some_and(|n| n.parse::<u32>().is_ok());
    let mut rest = fields(body).skip(usize::from(is_numbered));
    if let Some(first) = rest.next().filter(|first| entry::is_name(first)) {
        // A label before its row, unless it is a title such as `Table 1`.
        let titles = first.len() > 3 && word == first && body.len() == first.len() + 2;
        let is_entry = |cell: &str| cell == "*" || entry::value(cell.trim_matches('*')).is_some();
        let labels = rest.clone().next().is_some() && rest.all(is_entry);
        return if labels && !titles { Class::Row } else { Class::Text };
    }
    // `1 0; 0 1` has rows, but not `1;0`, nor `1,0;0,0` with its decimal commas.
    let parts = body.trim_end_matches(';').split(';').map(str::trim);
    let has_rows = parts.clone().nth(1).is_some()
        && parts.clone().all(|part| entry::is_row(part) || fields(part).nth(1).is_some())
        && parts.clone().any(|part| entry::value(part).is_none());
    match rest.any(|field| entry::is_name(field) && !named::is_named(field)) {
        true => Class::Text,
        _ if has_rows || body.contains('/') && !body.contains(entry::is_letter) => Class::Inline,
        _ => Class::Row,
    }
}
