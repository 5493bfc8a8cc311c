//! One expression: a list, perhaps within calls that make a matrix of it.

use super::calls::{self, Call};
use super::items::{Items, Value};
use super::piles::{self, Style};
use crate::error::{Error, Result, fail, require};
use crate::limits;
use crate::notation::named;
use crate::notation::read::around::CHANGES;
use crate::notation::read::array::Array;
use crate::notation::read::entry::{self, digit};
use crate::notation::read::source::Source;

pub(super) const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
const QUOTES: [char; 2] = ['"', '\''];
/// Lists and calls within each other.
const NESTING: usize = 40;
/// No program wraps a row after so few entries.
const SHORT_LINE: usize = 12;
const SHAPE_APART: &str =
    "the entries come as one list, with the shape apart; write a list for each row";

pub(super) fn word(text: &str) -> &str {
    let ends = |c: char| {
        matches!(c, ',' | ';' | '|' | '"' | '\'' | '[' | ']' | '{' | '}' | '(' | ')')
            || c.is_whitespace()
    };
    &text[..text.find(ends).unwrap_or(text.len())]
}

/// The entry that starts the text, and what follows it.
pub(super) fn entry(text: &str) -> Option<(bool, &str)> {
    let word = word(text);
    entry::value(word).map(|one| (one, &text[word.len()..])).or_else(|| calls::wrapped_entry(text))
}

pub(super) struct Parser<'a> {
    pub source: Source<'a>,
    pub rest: &'a str,
    /// How many rows have been read, for messages.
    rows: usize,
    nesting: usize,
    /// Whether the outermost list holds matrices in the inline notation.
    lists_matrices: bool,
}

/// The entries that stand directly in a list.
#[derive(Default)]
struct Entries {
    ended: Array,
    row: String,
    /// How many of the row's entries came before the latest wrap, and how many a line holds.
    wrapped: usize,
    line: Option<usize>,
    uneven: bool,
    commas: bool,
}

impl Entries {
    fn wrap(&mut self) {
        let length = self.row.len() - std::mem::replace(&mut self.wrapped, self.row.len());
        self.uneven |= length > 0 && *self.line.get_or_insert(length) != length;
    }

    fn is_empty(&self) -> bool {
        self.row.is_empty() && self.ended.text.is_empty()
    }
}

impl<'a> Parser<'a> {
    pub fn new(source: Source<'a>, rest: &'a str) -> Self {
        Self { source, rest, rows: 0, nesting: 0, lists_matrices: false }
    }

    /// Reads the list or call that comes next, within `depth` lists.
    pub fn value(&mut self, depth: usize) -> Result<Value> {
        self.source.poll()?;
        self.nesting += 1;
        let most = *limits::DIMENSIONS.end();
        require!(self.nesting <= NESTING, Limit, "the lists are nested beyond dimension {most}");
        let value = match calls::name(self.rest) {
            Some(((call, name), rest)) => {
                self.rest = rest;
                self.call(call, name)?
            }
            None => self.list(depth)?,
        };
        let deep = matches!(&value, Value::Nested(array) if array.depth > most);
        require!(!deep, Limit, "the lists are nested beyond dimension {most}");
        while let Some(rest) = calls::suffix(self.rest) {
            self.rest = rest;
        }
        if self.rest.starts_with(QUOTES) {
            return Err(self.follows());
        }
        self.nesting -= 1;
        Ok(value)
    }

    fn follows(&self) -> Error {
        self.source.refusal(self.rest, format_args!("follows the matrix, and {CHANGES}"))
    }

    fn starts_value(text: &str) -> bool {
        text.starts_with(OPENERS) || calls::name(text).is_some()
    }

    /// Reads a call from its bracket on.
    fn call(&mut self, call: Call, name: &str) -> Result<Value> {
        // `Bool[1 0]` and `matrix {{1, 0}}` have no brackets of their own.
        let closer = if call == Call::Displays { ']' } else { ')' };
        let (mut sides, whole) = (Vec::new(), self.rest);
        self.rest = self.rest[1..].trim_start();
        let enclosed = (call == Call::Displays || whole.starts_with('(')) && call != Call::Lists;
        while let Some((side, rest)) =
            calls::setting(self.rest).filter(|_| enclosed && sides.len() < 2)
        {
            sides.extend(side);
            self.rest = rest.trim_start();
        }
        let of_r = self.rest.starts_with("c(") && name != "rbind";
        let value = if enclosed && Self::starts_value(self.rest) {
            self.arguments(call, closer, of_r)?
        } else {
            self.rest = whole;
            self.list(0)?
        };
        let matrices = match value {
            Value::Row { .. } if !sides.is_empty() || of_r => fail!(Input, "{SHAPE_APART}"),
            Value::Row { .. } if name.ends_with("Matrix") && enclosed => {
                fail!(
                    Input,
                    "`{name}` of one list is a row in some programs and a column in others; write a list for each row"
                )
            }
            row @ Value::Row { .. } => return Ok(row),
            nested @ Value::Nested(_) if name.is_empty() => return Ok(nested),
            Value::Matrices(all) if all.len() > 1 && matches!(call, Call::Makes | Call::Stacks) => {
                fail!(Input, "`{name}` joins several matrices; write the whole as nested lists")
            }
            value => value.matrices()?,
        };
        let board = matrices[0].board();
        require!(
            board.sides().starts_with(&sides),
            Input,
            "`{name}` is given other sides than those of its {board} entries"
        );
        Ok(Value::Matrices(matrices))
    }

    fn arguments(&mut self, call: Call, closer: char, of_r: bool) -> Result<Value> {
        let mut value = self.value(0)?;
        let mut rows = Array::default();
        loop {
            self.rest = self.rest.trim_start();
            if let Some(rest) = self.rest.strip_prefix(closer) {
                self.rest = rest;
                break;
            }
            require!(!self.rest.is_empty(), Input, "a call is never closed by `{closer}`");
            self.rest = self.rest.strip_prefix(',').ok_or_else(|| self.follows())?.trim_start();
            match (&value, calls::option(self.rest)) {
                (_, Some(rest)) => self.rest = rest,
                _ if self.rest.starts_with(closer) => {}
                (Value::Row { text, .. }, _)
                    if call == Call::Stacks && !of_r && Self::starts_value(self.rest) =>
                {
                    rows.push(text, 1)?;
                    value = self.value(0)?;
                    require!(
                        matches!(value, Value::Row { .. }),
                        Input,
                        "the lists are not all nested to the same depth"
                    );
                }
                (Value::Row { .. }, _) => fail!(Input, "{SHAPE_APART}"),
                _ => return Err(self.follows()),
            }
        }
        match value {
            Value::Row { text, .. } if rows.depth > 0 => {
                rows.push(&text, 1).map(|()| Value::Nested(rows))
            }
            value => Ok(value),
        }
    }

    /// Reads the list whose opening bracket comes next.
    fn list(&mut self, depth: usize) -> Result<Value> {
        let kind = OPENERS.iter().position(|&opener| self.rest.starts_with(opener)).unwrap_or(0);
        let (opener, inside) = (OPENERS[kind], &self.rest[1..]);
        self.rest = inside;
        let first = inside.trim_start();
        if depth == 0 {
            self.lists_matrices = first.starts_with(QUOTES)
                && inside.split(CLOSERS).next().is_some_and(|items| items.contains('/'));
        }
        // A tuple of nested lists, a dictionary and MATLAB's `{[…], […]}` hold whole matrices.
        let apart = depth == 0
            && opener != '['
            && (first.starts_with('[')
                || calls::key(first).is_some()
                || (opener == '(' && first.starts_with('{')));
        let mut items = if apart { Items::apart() } else { Items::default() };
        let (mut entries, mut gap, mut only) = (Entries::default(), self.rest, None);
        // Whether a comma has come since the last item, or no item has come.
        let mut awaited = true;
        loop {
            let Some(next) = self.rest.chars().next() else {
                fail!(Input, "a `{opener}` is never closed");
            };
            match next {
                ',' if awaited => return Err(self.unfit(&entries, &self.rest[..0])),
                ',' => (awaited, entries.commas) = (true, true),
                ';' => {
                    // Julia's `;;` and `;;;` join along further axes.
                    let more = self.rest.trim_start_matches(';');
                    let count = self.rest.len() - more.len();
                    if count > 2 || (count == 2 && !more.trim_start().starts_with(']')) {
                        return Err(self.source.refusal(
                            &self.rest[..count],
                            "joins along another axis; write nested lists",
                        ));
                    }
                    self.end_row(&mut entries)?;
                }
                // MATLAB ends a row at a line's end; Python and NumPy may wrap a long one.
                '\n' if depth == 0 && !awaited => self.end_row(&mut entries)?,
                '\n' => entries.wrap(),
                ']' | '}' | ')' => {
                    require!(next == CLOSERS[kind], Input, "`{next}` closes a `{opener}`");
                    break;
                }
                _ if next.is_whitespace() || next == '|' => {}
                _ => {
                    let before = self.source.between(&gap[..0], self.rest);
                    if let Some(value) =
                        self.item(&mut entries, if apart { 0 } else { depth + 1 }, apart)?
                    {
                        // Round brackets around one list only group it.
                        if let Some(first) = only.take() {
                            items.push(first, "")?;
                        }
                        match opener == '(' && items.is_empty() {
                            true => only = Some(value),
                            false => items.push(value, before)?,
                        }
                    }
                    (gap, awaited) = (self.rest, false);
                    continue;
                }
            }
            self.rest = &self.rest[next.len_utf8()..];
        }
        let inside = self.source.between(&inside[..0], self.rest);
        self.rest = &self.rest[1..];
        require!(
            entries.is_empty() || (items.is_empty() && only.is_none()),
            Input,
            "a list mixes entries and lists"
        );
        match only {
            Some(value) if !entries.commas => return Ok(value),
            Some(value) => items.push(value, "")?,
            None => {}
        }
        if !entries.is_empty() {
            self.finish(entries, depth)
        } else if items.are_drawn() && inside.trim_start_matches(' ').starts_with('\n') {
            piles::read(self.source, inside, Style::Sage, &mut |_| Ok(())).map(Value::Matrices)
        } else {
            items.finish()
        }
    }

    /// Reads one item. An entry goes to `entries`, and anything else is returned.
    fn item(&mut self, entries: &mut Entries, depth: usize, keyed: bool) -> Result<Option<Value>> {
        if let Some((one, rest)) = entry(self.rest) {
            // Within a list of numbers, `*` multiplies.
            if self.rest.starts_with('*')
                && self.source.before(self.rest).trim_end().ends_with(|c: char| c.is_ascii_digit())
                && rest.starts_with(' ')
            {
                return Err(self.unfit(entries, &self.rest[..1]));
            }
            entries.row.push(digit(one));
            self.rest = rest;
            return if entries.row.len().is_multiple_of(1 << 16) {
                self.source.poll().map(|()| None)
            } else {
                Ok(None)
            };
        }
        if let Some(rest) = calls::key(self.rest).filter(|_| keyed) {
            self.rest = rest.trim_start();
            let value = self.item(entries, 0, false)?.map(Value::matrices).transpose()?;
            return Ok(value.map(Value::Matrices));
        }
        if Self::starts_value(self.rest) {
            return self.value(depth).map(Some);
        }
        self.source.poll()?;
        let (text, quoted) = match self.rest.chars().next().filter(|c| QUOTES.contains(c)) {
            Some(quote) => {
                let Some((text, rest)) = self.rest[1..].split_once(quote) else {
                    fail!(Input, "a `{quote}` is never closed");
                };
                self.rest = rest;
                (text.trim(), true)
            }
            None => {
                let text = word(self.rest);
                self.rest = &self.rest[text.len()..];
                (text, false)
            }
        };
        // Among whole matrices, `"1"` is one too.
        let among_matrices = quoted && self.lists_matrices;
        if let Some(one) = entry::value(text).filter(|_| text != "1." && !among_matrices) {
            entries.row.push(digit(one));
            return Ok(None);
        }
        let drawn = entry::is_row(text) && (quoted || (entries.is_empty() && text != "..."));
        if !drawn && !named::is_named(text) {
            return Err(self.unfit(entries, text));
        }
        self.written(text).map(Some)
    }

    /// A row or matrices that are written as one word or string.
    fn written(&mut self, text: &str) -> Result<Value> {
        if named::is_named(text) || text.contains('/') {
            let matrices = text
                .split_whitespace()
                .map(|word| named::parse(word).unwrap_or_else(|| word.parse()));
            return matrices.collect::<Result<_>>().map(Value::Matrices);
        }
        let mut rows = Array::default();
        for row in text.split([';', '\n']).filter(|row| !row.trim().is_empty()) {
            self.rows += 1;
            let fields = (1..).zip(crate::notation::read::rows::fields(row));
            let digits = fields.map(|(column, field)| {
                entry::value(field).map(digit).ok_or_else(|| entry::unfit(self.rows, column, field))
            });
            rows.push(&digits.collect::<Result<String>>()?, 1)?;
        }
        Ok(if rows.text.contains('/') {
            Value::Matrices(vec![rows.matrix()?])
        } else {
            Value::Row { text: rows.text, spaced: false }
        })
    }

    fn unfit(&self, entries: &Entries, field: &str) -> Error {
        self.source.locate(field, entry::unfit(self.rows + 1, entries.row.len() + 1, field))
    }

    fn end_row(&mut self, entries: &mut Entries) -> Result<()> {
        if !entries.row.is_empty() {
            self.source.poll()?;
            self.rows += 1;
            entries.ended.push(&entries.row, 1)?;
            entries.row.clear();
            entries.wrapped = 0;
        }
        Ok(())
    }

    fn finish(&mut self, mut entries: Entries, depth: usize) -> Result<Value> {
        entries.wrap();
        let lines_as_rows =
            !entries.uneven && entries.line.is_some_and(|line| (2..=SHORT_LINE).contains(&line));
        let (commas, line) = (entries.commas, entries.line);
        self.end_row(&mut entries)?;
        if entries.ended.text.contains('/') {
            return Ok(Value::Grid(entries.ended));
        }
        require!(
            !lines_as_rows || line == Some(entries.ended.text.len()) || (depth > 0 && commas),
            Input,
            "a list runs over lines of equal length, which could be one row or several; write a list for each row"
        );
        Ok(Value::Row { text: entries.ended.text, spaced: !commas })
    }
}
