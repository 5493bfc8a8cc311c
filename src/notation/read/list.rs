//! The grammar of nested brackets, and of the calls that only make or show a matrix.

use itertools::Itertools;

use self::Value::{Array, Whole};
use super::readings::{COLUMNS, FAMILY, PLAIN};
use super::token::{closer, is_among, is_in_word};
use super::{Readings, Source, Spelled, Tokens, Way, before, drawing, entry, inline, prose};
use crate::error::{Result, require};
use crate::matrix::Matrix;

const WRAPPERS: &str = "array asarray matrix mat tensor dataframe immutablematrix densematrix \
    mutabledensematrix immutabledensematrix bitmatrix matrixform tableform grid rbind c list \
    print pprint disp display show integer bool bool_ logical double single int int8 int16 int32 \
    int64 uint8 uint16 uint32 uint64 float32 float64";
const RINGS: &str = "ZZ QQ RR GF Integers int bool";
/// Options that leave the entries where they are.
const OPTIONS: &str = "dtype datatype sparse storage order";
/// No program wraps a row after fewer entries.
const WRAPPED: usize = 8;

pub(super) fn is_wrapper(name: &str) -> bool {
    let (module, own) = name.split_once('.').unwrap_or(("np", name));
    is_among("np numpy sp sympy pd pandas torch", module) && is_among(WRAPPERS, &own.to_lowercase())
}

/// Whether the text starts with brackets that hold entries, unlike `[1] Füredi` or `print(P)`.
pub(super) fn starts(text: &str) -> bool {
    let (mut tokens, mut depth) = (Tokens(text), 0);
    loop {
        let token = tokens.advance();
        depth += usize::from(closer(token).is_some());
        if closer(token).is_none() && !(tokens.0.starts_with(['(', '[']) && is_wrapper(token)) {
            let worded = entry::is_name(token) || tokens.0.starts_with(" rows x ");
            let closes = depth == 1 && matches!(tokens.advance(), "]" | ")");
            let cites = closes && entry::is_name(tokens.advance());
            return depth > 0 && (is_among(RINGS, token) || token == "Z" || !worded && !cites);
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Value {
    /// Entries within so many lists, which can be a part of a larger array.
    Array(usize),
    /// Matrices that are whole, and can only join a family.
    Whole,
}

/// What stands between two items.
#[derive(Clone, Copy, Default)]
struct Gap {
    blank: bool,
    comma: bool,
    line: bool,
    semicolon: bool,
}

struct Parser<'a, 'b> {
    source: &'a Source<'a>,
    tokens: &'b mut Tokens<'a>,
    spelled: Spelled,
    nesting: usize,
    /// Another way to read the outermost list.
    rival: Option<Way>,
    /// What parted the items of the last list.
    parted: Gap,
    /// The keys of the first row that has any.
    keys: Option<Vec<&'a str>>,
}

/// The readings of the expression that comes next, and whether it is a mere row.
pub(super) fn read<'a>(source: &'a Source, tokens: &mut Tokens<'a>) -> Result<(Readings, bool)> {
    let (at, first) = (tokens.0, tokens.advance());
    let (spelled, nesting, rival, parted, keys) = Default::default();
    let mut parser = Parser { source, tokens, spelled, nesting, rival, parted, keys };
    let is_row = parser.value(first, "")? == Array(1);
    let Parser { spelled, rival, .. } = parser;
    let plain = spelled.matrices(0).map_err(|error| source.locate(at, error));
    let mut readings = Readings { offers: vec![(PLAIN, plain)], doubtful: false };
    if let (Some(way), Ok(plain)) = (rival, &readings.offers[0].1) {
        let cause = "could list rows or columns; write lists of rows";
        let other = reread(plain, way).map_or_else(|| source.refuse(at, cause), Ok)?;
        readings.offers.push((way, Ok(other)));
    }
    // Blanks in a row may be zeros where none is written, and must be if they fill a frame.
    let pieces = before(at, tokens.0).split(['[', ']', '"', '\'']);
    let rows = pieces.filter(|piece| drawing::is_sparse(piece) && !piece.trim().is_empty());
    let has_blanks = !spelled.0.contains('0') && drawing::offer_blanks(&mut readings, rows.clone());
    if has_blanks && rows.clone().count() > 1 && rows.map(|row| row.chars().count()).all_equal() {
        drop(readings.offers.remove(0));
    }
    while [".tolist()", ".astype(int)", ".astype(bool)", ".copy()"].iter().any(|m| tokens.eat(m)) {}
    // Mathematica applies the function after `//`, even on the next line.
    while let Some(name) = prose::function(tokens.0) {
        let rest = Tokens(&source.onward(name)[name.len()..]);
        *tokens = if is_wrapper(name) { rest } else { source.operation(name, "follows")? };
    }
    Ok((readings, is_row))
}

/// A lone matrix with its rows taken as columns, or as matrices of their own.
fn reread(family: &[Matrix], way: Way) -> Option<Vec<Matrix>> {
    let matrix = family.iter().exactly_one().ok()?;
    let [_, width]: [usize; 2] = matrix.board().sides().try_into().ok()?;
    if way == FAMILY {
        return matrix.to_string().split('/').map(|row| row.parse().ok()).collect();
    }
    let turned = |(cell, &one)| ([cell % width, cell / width], one);
    drawing::least_with(matrix.entries().iter().enumerate().map(turned)).ok()
}

impl<'a> Parser<'a, '_> {
    /// Passes separators and comments, and gives the token after them.
    fn next(&mut self, at: &str) -> Result<(Gap, &'a str)> {
        let mut gap = Gap { blank: self.tokens.0.starts_with([' ', '\t', '\n']), ..Gap::default() };
        loop {
            self.source.pace(1)?;
            match self.tokens.advance() {
                "," if !gap.comma => gap.comma = true,
                "\n" => gap.line = true,
                ";" if !gap.semicolon || self.tokens.0.starts_with(']') => gap.semicolon = true,
                ";" => self.source.refuse(at, "has another axis; write nested lists")?,
                sign @ ("#" | "%" | "/") if prose::starts_comment(self.source.onward(sign)) => {
                    self.tokens.skip_line();
                }
                "(" if self.tokens.0.starts_with("* ") && self.tokens.until("*)").is_some() => {}
                "" => self.source.refuse(at, "is never closed")?,
                token => return Ok((gap, token)),
            }
        }
    }

    /// `within` closes the list that holds the value.
    fn value(&mut self, token: &'a str, within: &str) -> Result<Value> {
        // GAP writes GF(2) as `0*Z(2)` and `Z(2)^0`.
        let is_unit = token == "Z" && self.tokens.eat("(2)^0");
        if let Some(one) = entry::value(token).or(is_unit.then_some(true)) {
            _ = !one && self.tokens.0.starts_with('*') && self.tokens.eat("*Z(2)");
            self.spelled.push(one);
            return Ok(Array(0));
        }
        require!(self.nesting < 32, Limit, "the lists nest too deeply");
        self.nesting += 1;
        let value = match (token, self.tokens.0.starts_with(['(', '['])) {
            _ if closer(token).is_some() => self.list(token, within),
            ("\"" | "'", _) => self.string(token),
            (_, true) if is_wrapper(token) => self.call(token),
            (_, true) if token != "," => self.source.operation(token, "comes before"),
            _ => Err(self.source.locate(token, self.spelled.unfit(token.trim_matches(',')))),
        };
        self.nesting -= 1;
        value
    }

    /// Ends a matrix, unless the value is less than one.
    fn finish(&mut self, value: Value) -> Value {
        let is_less = matches!(value, Array(..2));
        self.spelled.0 += if is_less { "" } else { " " };
        if is_less { value } else { Whole }
    }

    /// `"1"` is an entry, `"101"` a row, and `"10/01"` or `'1 0; 0 1'` a matrix.
    fn string(&mut self, quote: &'a str) -> Result<Value> {
        let text = self.tokens.until(quote).unwrap_or(quote);
        self.source.require(text != quote, quote, "is never closed")?;
        if text.contains(['/', ';', ':']) {
            self.spelled.0 += &format!("{}/ ", inline::read(self.source, text)?.iter().join("/ "));
            return Ok(Whole);
        } else if entry::value(text).is_some() && !entry::is_row(text) {
            return self.value(text, "");
        }
        self.spelled.push_row(text).map_err(|error| self.source.locate(text, error))?;
        Ok(Array(1))
    }

    fn call(&mut self, name: &'a str) -> Result<Value> {
        let (source, open, lowered) = (self.source, self.tokens.advance(), &*name.to_lowercase());
        let applied = || source.operation(name, "comes before");
        if is_among("c rbind list", lowered) || open == "[" && !self.tokens.clone().eat("{") {
            return match (lowered, self.list(open, "")?) {
                ("c", Array(2..) | Whole) | ("rbind", Array(3..) | Whole) => applied(),
                (_, value) => Ok(self.finish(value)),
            };
        }
        let makes_matrix = lowered.ends_with("matrix") || lowered.ends_with("dataframe");
        let (mut sides, mut value, start) = (Vec::new(), None, self.spelled.0.len());
        loop {
            match self.next(name)?.1 {
                token if Some(token) == closer(open) => break,
                token if is_among(RINGS, token) || is_among(OPTIONS, token) => {
                    while !matches!(self.tokens.clone().advance(), "," | ")" | "") {
                        self.tokens.group("(").or_else(|| self.tokens.next());
                    }
                }
                "shape" if self.tokens.eat("=") && self.tokens.eat("[]") => {}
                // Maxima takes the rows one by one.
                "[" if name == "matrix" && matches!(value, Some(Array(1..=2))) => {
                    value = self.value("[", "").map(|_| Some(Array(2)))?;
                }
                token if value.is_some() => self.source.operation(token, "follows")?,
                token => match token.parse::<usize>() {
                    Ok(side) if makes_matrix => sides.push(side),
                    _ => value = Some(self.value(token, "")?),
                },
            }
        }
        let is_one = self.spelled.0[start..].split_whitespace().count() == 1;
        let Some(value) = value.filter(|_| is_one || lowered == "print") else { return applied() };
        // SymPy and pandas make a column of a list, and Sage makes a row.
        if makes_matrix && matches!(value, Array(..2)) {
            source.require(sides.is_empty(), name, "needs a list for each row")?;
            self.rival = Some(COLUMNS);
        } else if !sides.is_empty() {
            let fits = self.spelled.matrices(start)?[0].board().sides().starts_with(&sides);
            source.require(fits, name, "is given other sides than its rows have")?;
        }
        Ok(self.finish(value))
    }

    /// Passes the key of an item, such as `'P':`, `0:` or `P =`.
    fn key(&mut self, token: &'a str) -> Option<&'a str> {
        let mut tokens = self.tokens.clone();
        let word = Some(token).filter(|token| token.starts_with(is_in_word));
        let key = if matches!(token, "\"" | "'") { tokens.until(token)? } else { word? };
        (tokens.eat(":") || tokens.eat("=")).then(|| *self.tokens = tokens).map(|()| key)
    }

    fn list(&mut self, open: &'a str, within: &str) -> Result<Value> {
        let (source, first) = (self.source, self.tokens.clone().advance());
        let (at, close) = (source.onward(open), closer(open).unwrap_or_default());
        let (mut items, mut count, mut keys, mut grouped) = (None, 0, Vec::new(), false);
        let mut parted = Gap::default();
        while let (gap, mut token) = self.next(at)?
            && token != close
        {
            let breaks = gap.line && close == "]" && (within != "]" || count < WRAPPED);
            match items {
                None => {
                    source.require(!gap.comma, at, "starts a list whose first item is blank")?
                }
                // Entries may come in rows, as in MATLAB.
                Some(Array(0)) if gap.semicolon || breaks && !gap.comma => {
                    self.spelled.0.push('/');
                    (grouped, count) = (true, 0);
                }
                Some(Array(0)) if breaks && within.is_empty() => {
                    source.refuse(at, "could be one row or several; put each row in brackets")?
                }
                // Sage lists matrices with commas between them, and none between their rows.
                Some(Array(1)) if gap.comma && parted.blank && !self.parted.comma => {
                    self.spelled.0.push(' ');
                    grouped = true;
                }
                _ if gap.comma => parted.comma = true,
                _ if gap.blank || gap.semicolon || closer(token).is_some() => parted.blank = true,
                _ => source.operation(source.onward(token), "is within")?,
            }
            if let Some(key) = (close != "]").then(|| self.key(token)).flatten() {
                keys.push(key);
                token = self.next(at)?.1;
            }
            let (start, value) = (self.spelled.0.len(), self.value(token, close)?);
            let value = if keys.is_empty() { value } else { self.finish(value) };
            if let Some(last) = items.replace(value).filter(|&last| last != value) {
                let joins = keys.is_empty() && (last == Whole || value == Whole && count == 1);
                source.require(joins, at, "has items that are not of the same depth")?;
                self.spelled.0.insert(start, ' ');
                items = Some(self.finish(Whole));
            }
            count += 1;
        }
        source.require(items.is_some(), at, "is no row: a list is empty")?;
        let Some(Array(depth)) = items else { return Ok(Whole) };
        source.require(!parted.comma || !parted.blank, at, "has commas between some items only")?;
        if depth == 0 && grouped {
            source.require(within != "]", at, "starts a family, or the blocks of one matrix")?;
            let is_full = first.starts_with(['1', 'T', 't', '\n']) || self.spelled.0.contains('0');
            source.require(is_full, at, "has blanks that could be zeros; write the zeros")?;
        } else if depth == 0 && !keys.is_empty() {
            let known = self.keys.get_or_insert_with(|| keys.clone());
            source.require(*known == keys, at, "has other keys than the first row")?;
        }
        self.rival = match (depth, keys.is_empty()) {
            // Parentheses around one matrix only group it.
            (2.., _) if (open, first, count) == ("(", "[", 1) => return Ok(Array(depth)),
            (1, false) => Some(COLUMNS),
            // A list of rows that have one entry each looks the same.
            (0, true) if matches!(first, "\"" | "'") && self.nesting == 1 => Some(COLUMNS),
            // So Sage and SymPy print a list of matrices that have one row each.
            (1, true) if parted.comma && self.parted.blank => Some(FAMILY),
            _ => self.rival,
        };
        self.parted = parted;
        self.spelled.0.push('/');
        Ok(if grouped { self.finish(Whole) } else { Array(depth + 1) })
    }
}
