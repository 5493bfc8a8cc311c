//! The grammar of nested brackets, and of the calls that only make or show a matrix.

use itertools::Itertools;

use super::readings::{Readings, shaped};
use super::source::Source;
use super::token::{Kind, Token, Tokens, fields};
use super::{Way, drawing, entry, inline, prose};
use crate::error::{Error, Result, fail, require};
use crate::limits;
use crate::matrix::Matrix;
use crate::stop::Pacer;

const WRAPPERS: &str = "array asarray matrix mat tensor dataframe immutablematrix densematrix \
    mutabledensematrix immutabledensematrix bitmatrix matrixform tableform grid rbind c list \
    print pprint disp display show integer bool bool_ logical double single int int8 int16 int32 \
    int64 uint8 uint16 uint32 uint64 float32 float64";
const RINGS: [&str; 7] = ["ZZ", "QQ", "RR", "GF", "Integers", "int", "bool"];
/// Options that leave the entries where they are.
const OPTIONS: [&str; 5] = ["dtype", "datatype", "sparse", "storage", "order"];
/// No program wraps a row after fewer entries.
const WRAPPED: usize = 8;

pub(super) fn is_wrapper(name: &str) -> bool {
    let name = match name.split_once('.') {
        Some(("np" | "numpy" | "sp" | "sympy" | "pd" | "pandas" | "torch", name)) => name,
        _ => name,
    };
    name.starts_with(char::is_alphabetic)
        && WRAPPERS.split(' ').any(|wrapper| wrapper.eq_ignore_ascii_case(name))
}

/// Whether the text starts with brackets that hold entries, unlike `[1] Füredi` or `print(P)`.
pub(super) fn starts(text: &str) -> bool {
    let (mut tokens, mut depth) = (Tokens(text), 0);
    loop {
        let token = tokens.advance();
        if token.closer().is_some() {
            depth += 1;
        } else if !(tokens.0.starts_with(['(', '[']) && is_wrapper(token.text)) {
            let worded = entry::is_name(token.text) || tokens.0.starts_with(" rows x ");
            let cites =
                depth == 1 && tokens.advance().closes() && entry::is_name(tokens.advance().text);
            return depth > 0
                && (RINGS.contains(&token.text) || token.text == "Z" || !worded && !cites);
        }
    }
}

/// The sides of the entries that were read last, innermost first. An entry has none.
#[derive(Clone, Copy, Default, PartialEq)]
struct Sides {
    lengths: [usize; *limits::DIMENSIONS.end()],
    depth: usize,
}

impl Sides {
    fn around(mut self, length: usize) -> Result<Self> {
        require!(
            self.depth < self.lengths.len(),
            Limit,
            "the lists nest beyond dimension {}",
            self.depth
        );
        self.lengths[self.depth] = length;
        self.depth += 1;
        Ok(self)
    }

    fn cells(self) -> usize {
        self.lengths[..self.depth].iter().product()
    }

    fn matrix(self, entries: Vec<bool>) -> Result<Matrix> {
        let sides = self.lengths[..self.depth].iter().copied().pad_using(2, |_| 1);
        shaped(&sides.rev().collect_vec(), entries)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Value {
    /// Entries that can be a part of a larger array.
    Array(Sides),
    /// Matrices that are whole, and have joined the family.
    Whole,
}

struct Parser<'a> {
    source: &'a Source<'a>,
    tokens: Tokens<'a>,
    pacer: Pacer<'a>,
    entries: Vec<bool>,
    family: Vec<Matrix>,
    nesting: usize,
    /// The rows that have ended, for messages.
    rows: usize,
    /// Another way to read the outermost list.
    rival: Option<Way>,
    /// The text of the first row that spaces part, and whether any other is unlike it.
    spaced: Option<&'a str>,
    uneven: bool,
    keys: Option<Vec<&'a str>>,
}

/// The readings of the expression at the start of the text, whether it is a mere row, and the text
/// after it.
pub(super) fn read<'a>(source: &'a Source<'a>, text: &'a str) -> Result<(Readings, bool, &'a str)> {
    if let Some((readings, rest)) = drawn(text) {
        return Ok((readings, false, rest));
    }
    let mut parser = Parser {
        source,
        tokens: Tokens(text),
        pacer: source.stop.pacer(),
        entries: Vec::new(),
        family: Vec::new(),
        nesting: 0,
        rows: 0,
        rival: None,
        spaced: None,
        uneven: false,
        keys: None,
    };
    let first = parser.tokens.advance();
    let value = parser.value(first, "")?;
    let is_row = matches!(value, Value::Array(sides) if sides.depth < 2);
    parser.finish(value)?;
    let Parser { family, rival, tokens, uneven, .. } = parser;
    if uneven && family.iter().all(|matrix| !matrix.entries().contains(&false)) {
        return Err(source.refusal(text, "has blanks that could be zeros; write the zeros"));
    }
    let mut readings = Readings::default();
    let other = match (rival, &family[..]) {
        (Some(way), [matrix]) if matrix.board().dimension() == 2 => {
            Some((way, reread(matrix, way)))
        }
        _ => None,
    };
    readings.offer_all(Way::Plain, Ok(family));
    if let Some((way, matrices)) = other {
        readings.offer_all(way, matrices);
    }
    Ok((readings, is_row, tokens.0))
}

/// The matrix with its rows taken as columns, or as matrices of their own.
fn reread(matrix: &Matrix, way: Way) -> Result<Vec<Matrix>> {
    let (entries, width) = (matrix.entries(), matrix.board().sides()[1]);
    if way == Way::Family {
        return entries.chunks(width).map(|row| shaped(&[1, width], row.to_vec())).collect();
    }
    let columns = (0..width).flat_map(|column| entries[column..].iter().step_by(width));
    Ok(vec![shaped(&[width, entries.len() / width], columns.copied().collect())?])
}

/// Rows of one length in double brackets, one on each line, with blanks for zeros.
fn drawn(text: &str) -> Option<(Readings, &str)> {
    let start = text.trim_start().strip_prefix('[')?;
    let is_mark = |c: char| "[] \n".contains(c) || entry::symbol(c) == Some(true);
    let marks = &start[..start.find(|c| !is_mark(c) || c == ']').unwrap_or(0)];
    let mut tokens = Tokens(marks.starts_with('[').then_some(start)?);
    let mut rows = Vec::new();
    while tokens.eat("[") {
        let row = tokens
            .until("]")
            .filter(|row| row.chars().all(is_mark) && !row.contains(['[', '\n']))?;
        rows.push(row);
        tokens.eat("\n");
    }
    let rows = rows.iter().copied();
    let is_frame = tokens.eat("]") && rows.clone().map(|row| row.chars().count()).all_equal();
    (is_frame && !drawing::is_even(rows.clone())).then(|| (drawing::with_blanks(rows), tokens.0))
}

/// How the items of a list are parted.
#[derive(Default)]
struct Parting {
    commas: bool,
    spaces: bool,
    breaks: bool,
}

impl<'a> Parser<'a> {
    /// The next token that is no comment.
    #[inline]
    fn next(&mut self) -> Result<Token<'a>> {
        loop {
            self.pacer.spend(1)?;
            let token = self.tokens.advance();
            match token.text {
                "#" | "%" | "/" if prose::starts_comment(self.source.onward(token.text)) => {
                    self.tokens.skip_line();
                }
                "(" if self.tokens.0.starts_with("* ") => {
                    self.tokens
                        .until("*)")
                        .ok_or_else(|| self.source.refusal(token.text, "is never closed"))?;
                }
                _ => return Ok(token),
            }
        }
    }

    /// Makes a matrix of the entries that were read last.
    fn finish(&mut self, value: Value) -> Result<Value> {
        if let Value::Array(sides) = value {
            let entries = match self.entries.len() - sides.cells() {
                0 => std::mem::take(&mut self.entries),
                start => self.entries.split_off(start),
            };
            self.family.push(sides.matrix(entries)?);
            self.rows = 0;
        }
        Ok(Value::Whole)
    }

    #[inline]
    fn entry(&mut self, one: bool) -> Result<Value> {
        self.entries.push(one);
        Ok(Value::Array(Sides::default()))
    }

    /// `within` closes the list that holds the value.
    fn value(&mut self, token: Token<'a>, within: &str) -> Result<Value> {
        if let Some(one) = entry::value(token.text) {
            // GAP's zero of GF(2).
            let _ = !one && self.tokens.0.starts_with('*') && self.tokens.eat("*Z(2)");
            return self.entry(one);
        }
        if token.text == "Z" && self.tokens.eat("(2)^0") {
            return self.entry(true);
        }
        require!(
            self.nesting < 32,
            Limit,
            "the lists nest beyond dimension {}",
            limits::DIMENSIONS.end()
        );
        self.nesting += 1;
        let value = match token.closer() {
            Some(closer) => self.list(token, closer, within),
            None if token.is_quote() => self.string(token),
            None if self.tokens.0.starts_with(['(', '[']) && is_wrapper(token.text) => {
                self.call(token)
            }
            None if self.tokens.0.starts_with(['(', '[']) => {
                Err(self.source.operation(token.text, "comes before"))
            }
            None => Err(self.unfit(token.text, 0)),
        };
        self.nesting -= 1;
        value
    }

    fn unfit(&self, field: &str, before: usize) -> Error {
        self.source.locate(field, entry::unfit(self.rows + 1, before + 1, field))
    }

    /// `"1"` is an entry, `"101"` a row, and `"10/01"` or `'1 0; 0 1'` a matrix.
    fn string(&mut self, quote: Token<'a>) -> Result<Value> {
        let Some(text) = self.tokens.until(quote.text) else {
            return Err(self.source.refusal(quote.text, "is never closed"));
        };
        if text.contains(['/', ';', ':']) {
            self.family.extend(inline::read(self.source, text)?);
            return Ok(Value::Whole);
        }
        if let Some(one) = entry::value(text).filter(|_| !entry::is_row(text)) {
            // A list of rows that have one entry each looks the same.
            self.rival = self.rival.or((self.nesting == 2).then_some(Way::Columns));
            return self.entry(one);
        }
        let start = self.entries.len();
        let is_spread = entry::is_row(text);
        let symbols = text.split_inclusive(|_| true).filter(|_| is_spread);
        for (before, field) in symbols.chain(fields(text).filter(|_| !is_spread)).enumerate() {
            let one = entry::value(field).ok_or_else(|| self.unfit(field, before))?;
            self.entries.push(one);
        }
        self.note_spaces(text);
        self.rows += 1;
        Sides::default().around(self.entries.len() - start).map(Value::Array)
    }

    fn note_spaces(&mut self, row: &'a str) {
        self.uneven |= match self.spaced {
            Some(first) => first != row,
            None => !drawing::is_even([row].into_iter()),
        };
        self.spaced.get_or_insert(row);
    }

    fn call(&mut self, name: Token<'a>) -> Result<Value> {
        let open = self.tokens.advance();
        let lowered = name.text.to_ascii_lowercase();
        let is_list = matches!(lowered.as_str(), "c" | "rbind" | "list")
            || open.text == "[" && !self.tokens.clone().eat("{");
        let closer = open.closer().unwrap_or_default();
        if is_list {
            let value = self.list(open, closer, "")?;
            return match value {
                Value::Whole if lowered == "rbind" => {
                    Err(self.source.operation(name.text, "comes before"))
                }
                Value::Array(sides) if sides.depth > 1 && lowered == "c" => {
                    Err(self.source.operation(name.text, "comes before"))
                }
                Value::Array(sides) if sides.depth > 1 => self.finish(value),
                _ => Ok(value),
            };
        }
        let makes_matrix = lowered.ends_with("matrix") || lowered.ends_with("dataframe");
        let (mut given, mut values, known) = (Vec::new(), Vec::new(), self.family.len());
        loop {
            let token = self.next()?;
            match token.text {
                "," | "\n" => {}
                text if text == closer => break,
                "" => return Err(self.source.refusal(name.text, "is never closed")),
                text if OPTIONS.contains(&text) && self.tokens.eat("=") => self.skip_argument(),
                "shape" if self.tokens.eat("=") && self.tokens.eat("[]") => {}
                text if RINGS.contains(&text) => self.skip_argument(),
                text if makes_matrix && values.is_empty() && text.parse::<usize>().is_ok() => {
                    given.extend(text.parse::<usize>());
                }
                text if token.kind == Kind::Word && !values.is_empty()
                    || token.is_quote() && !values.is_empty() =>
                {
                    return Err(self.source.operation(text, "follows"));
                }
                _ => values.push(self.value(token, "")?),
            }
        }
        let sides = match values[..] {
            [Value::Whole]
                if given.is_empty()
                    && (self.family.len() == known + 1 || lowered.contains("print")) =>
            {
                return Ok(Value::Whole);
            }
            [Value::Array(sides)] => sides,
            // Maxima takes the rows one by one.
            [Value::Array(row), ..]
                if lowered == "matrix" && row.depth == 1 && values.iter().all_equal() =>
            {
                row.around(values.len())?
            }
            _ => return Err(self.source.operation(name.text, "comes before")),
        };
        if !given.is_empty() {
            require!(sides.depth == 2, Input, "`{}` needs a list for each row", name.text);
            let fits = given.iter().zip([1, 0]).all(|(&side, axis)| side == sides.lengths[axis]);
            require!(fits, Input, "`{}` is given other sides than its rows have", name.text);
        }
        // SymPy and pandas make a column of a list, and Sage makes a row.
        if makes_matrix && sides.depth == 1 {
            require!(self.nesting == 1, Input, "`{}` needs a list for each row", name.text);
            self.rival = Some(Way::Columns);
        }
        if sides.depth > 1 { self.finish(Value::Array(sides)) } else { Ok(Value::Array(sides)) }
    }

    fn skip_argument(&mut self) {
        let mut depth = 0usize;
        loop {
            let token = self.tokens.ahead();
            if token.kind == Kind::End || depth == 0 && (token.text == "," || token.closes()) {
                return;
            }
            depth = depth + usize::from(token.closer().is_some()) - usize::from(token.closes());
            self.tokens.advance();
        }
    }

    /// Passes the key of an item, such as `'P':`, `0:` or `P =`.
    fn key(&mut self, token: Token<'a>) -> Option<&'a str> {
        let mut tokens = self.tokens.clone();
        let key = if token.is_quote() { tokens.until(token.text)? } else { token.text };
        let is_key =
            (token.is_quote() || token.kind == Kind::Word) && (tokens.eat(":") || tokens.eat("="));
        is_key.then(|| self.tokens = tokens).map(|()| key)
    }

    fn list(&mut self, open: Token<'a>, closer: &str, within: &str) -> Result<Value> {
        let (source, inside) = (self.source, self.tokens.0);
        let (mut item, mut count, mut keys) = (None::<Value>, 0, Vec::new());
        // Entries may come in rows, as in MATLAB.
        let (mut width, mut height) = (None, 0);
        let (mut parting, mut comma, mut broken) = (Parting::default(), false, false);
        let end = loop {
            let mut token = self.next()?;
            let of_entries = matches!(item, Some(Value::Array(Sides { depth: 0, .. })));
            let is_closer = token.text == closer;
            let breaks_row = token.text == "\n"
                && closer == "]"
                && !(within == "]" && count >= WRAPPED)
                && self
                    .tokens
                    .0
                    .trim_start_matches([' ', '\t'])
                    .starts_with(|next| !"],".contains(next));
            if of_entries
                && count > 0
                && (token.text == ";" || breaks_row && !comma || is_closer && height > 0)
            {
                self.require_width(*width.get_or_insert(count), count, token.text)?;
                (height, count, self.rows, comma) = (height + 1, 0, self.rows + 1, false);
            }
            match token.text {
                _ if is_closer => break token,
                "" => return Err(source.refusal(source.onward(open.text), "is never closed")),
                "," if comma || count == 0 => return Err(self.unfit(&token.text[..0], count)),
                "," => comma = true,
                ";" if self.tokens.0.starts_with(';') && !self.tokens.0.starts_with(";]") => {
                    return Err(source.refusal(
                        source.onward(token.text),
                        "starts another axis; write nested lists",
                    ));
                }
                "\n" if breaks_row && comma && of_entries && within.is_empty() => {
                    return Err(source.refusal(
                        source.onward(open.text),
                        "could be one row or several; put each row in brackets",
                    ));
                }
                "\n" | ";" => broken = true,
                _ => {
                    let one = entry::value(token.text)
                        .filter(|_| of_entries && comma && self.tokens.0.starts_with(','));
                    // The middle of a long row, which takes most of the time.
                    if let Some(one) = one {
                        self.entries.push(one);
                        (count, parting.commas, broken) = (count + 1, true, false);
                        self.tokens.0 = &self.tokens.0[1..];
                        continue;
                    }
                    if closer != "]"
                        && let Some(key) = self.key(token)
                    {
                        keys.push(key);
                        token = self.next()?;
                    }
                    if count > 0 {
                        parting.commas |= comma;
                        parting.breaks |= !comma && broken;
                        parting.spaces |= !comma && !broken;
                        if token.gap == 0 && !comma && !broken && token.closer().is_none() {
                            return Err(source.operation(source.onward(token.text), "is within"));
                        }
                    }
                    // Sage lists matrices with commas between them, and none between their rows.
                    if let Some(Value::Array(row)) = item
                        && comma
                        && parting.breaks
                        && row.depth == 1
                        && self.spaced.is_some()
                    {
                        self.finish(Value::Array(row.around(count)?))?;
                        (item, count, height) = (None, 0, 1);
                    }
                    if token.kind == Kind::Word
                        && entry::value(token.text).is_none()
                        && !self.tokens.0.starts_with(['(', '['])
                    {
                        return Err(self.unfit(token.text, count));
                    }
                    let value = self.value(token, closer)?;
                    item = Some(self.beside(item, value, count, token.text)?);
                    (count, comma, broken) = (count + 1, false, false);
                }
            }
        };
        let Some(item) = item else { fail!(Input, "a list is empty") };
        let Value::Array(sides) = item else { return Ok(Value::Whole) };
        if parting.commas && (parting.spaces || parting.breaks && height == 0 && sides.depth > 0) {
            return Err(
                source.refusal(source.onward(open.text), "has commas between some items only")
            );
        }
        if sides.depth == 0 && !parting.commas && (count > 1 || height == 0) {
            self.note_spaces(source.span(inside, end.text));
        }
        match (sides.depth, width) {
            (0, Some(_)) if within == "]" => {
                return Err(source.refusal(
                    source.onward(open.text),
                    "starts matrices that could be a family, or the blocks of one",
                ));
            }
            (0, Some(width)) => {
                self.uneven |= !parting.commas && !inside.trim_start().starts_with(['1', 'T', 't']);
                return self.finish(Value::Array(sides.around(width)?.around(height)?));
            }
            (0, None) => self.rows += 1,
            (1, _) if height > 0 => return self.finish(Value::Array(sides.around(count)?)),
            (1, _) if !keys.is_empty() => self.rival = Some(Way::Columns),
            // So Sage and SymPy print a list of matrices that have one row each.
            (1, _)
                if parting.commas
                    && self.spaced.is_some_and(|row| row.trim().contains(' '))
                    && inside.starts_with('[') =>
            {
                self.rival = Some(Way::Family)
            }
            (2.., _) if !keys.is_empty() => {
                let entries = self.entries.split_off(self.entries.len() - count * sides.cells());
                for part in entries.chunks(sides.cells()) {
                    self.family.push(sides.matrix(part.to_vec())?);
                }
                return Ok(Value::Whole);
            }
            _ => {}
        }
        if sides.depth == 0
            && !keys.is_empty()
            && *self.keys.get_or_insert_with(|| keys.clone()) != keys
        {
            return Err(
                source.refusal(source.onward(open.text), "has other keys than the first row")
            );
        }
        sides.around(count).map(Value::Array)
    }

    /// What a list holds, once a value follows `count` items.
    fn beside(
        &mut self,
        items: Option<Value>,
        value: Value,
        count: usize,
        at: &str,
    ) -> Result<Value> {
        match (items, value) {
            (None, _) => Ok(value),
            (Some(items), _) if items == value => Ok(value),
            (Some(Value::Whole), Value::Array(_)) => self.finish(value),
            (Some(Value::Array(sides)), Value::Whole) if count == 1 => {
                let last = self.family.pop();
                self.finish(Value::Array(sides))?;
                self.family.extend(last);
                Ok(value)
            }
            (Some(Value::Array(first)), Value::Array(next))
                if first.depth == 1 && next.depth == 1 =>
            {
                self.rows -= 1;
                self.require_width(first.lengths[0], next.lengths[0], at).map(|()| value)
            }
            _ => Err(self.source.refusal(
                self.source.onward(at),
                "is not of the same depth and sides as the item before it",
            )),
        }
    }

    fn require_width(&self, first: usize, length: usize, at: &str) -> Result<()> {
        let message = || {
            format!(
                "the rows are ragged: row {} has {length} entries, row 1 has {first}",
                self.rows + 1
            )
        };
        match first == length {
            true => Ok(()),
            false => {
                Err(self.source.locate(at, Error::new(crate::error::ErrorKind::Input, message())))
            }
        }
    }
}
