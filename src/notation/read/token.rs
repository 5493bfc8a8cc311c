//! The tokeniser that the grammars share. Tokens are slices of the text, made as they are needed.

use itertools::Either;

use super::{before, entry};

/// What may stand between the entries of a row.
pub(super) const PARTINGS: [char; 7] = [' ', '\t', ',', ';', '|', '"', '\''];

/// The text that is left. A token is a word such as `np.array`, `1e+00` or `x.x`, a backslash with
/// its command, or any other character but a space. At the end of the text it is empty.
#[derive(Clone)]
pub(super) struct Tokens<'a>(pub &'a str);

impl<'a> Tokens<'a> {
    pub fn advance(&mut self) -> &'a str {
        let gap = self.0.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let (token, rest) = self.0[gap..].split_at(length(&self.0[gap..]));
        self.0 = rest;
        token
    }

    /// Passes this text, if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let rest = self.0.trim_start_matches([' ', '\t']).strip_prefix(text);
        rest.map(|rest| self.0 = rest).is_some()
    }

    /// The text before the next `end`, which is passed too.
    pub fn until(&mut self, end: &str) -> Option<&'a str> {
        self.0.split_once(end).inspect(|(_, rest)| self.0 = rest).map(|(inside, _)| inside)
    }

    /// Passes the rest of the line, but not its end.
    pub fn skip_line(&mut self) -> &'a str {
        let (line, rest) = self.0.split_at(self.0.find('\n').unwrap_or(self.0.len()));
        self.0 = rest;
        line
    }

    /// Passes a group in these brackets, if one comes next, and gives what is inside.
    pub fn group(&mut self, open: &str) -> Option<&'a str> {
        let (inside, close, mut depth) = (self.eat(open).then_some(self.0)?, closer(open)?, 1);
        let end = self.find(|&token| {
            depth += i32::from(token == open) - i32::from(token == close);
            depth == 0
        });
        Some(before(inside, end?))
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        Some(self.advance()).filter(|token| !token.is_empty())
    }
}

fn length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let plain = bytes.iter().take_while(|&&b| b.is_ascii_alphanumeric() || b == b'.').count();
    let first = |text: &str| text.chars().next().map_or(0, char::len_utf8);
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let ends = |&(at, symbol): &(usize, char)| match symbol {
        '+' | '-' => !(is_digit(at + 1) && (at == 0 || is_digit(0) && bytes[at - 1] | 32 == b'e')),
        _ => !is_in_word(symbol),
    };
    match text.strip_prefix('\\') {
        _ if matches!(bytes.get(plain), Some(b' ' | b',' | b'&' | b'\n')) => plain.max(1),
        Some(name) => 1 + name.bytes().take_while(u8::is_ascii_alphabetic).count().max(first(name)),
        None => text.char_indices().find(ends).map_or(text.len(), |(at, _)| at.max(first(text))),
    }
}

pub(super) fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_' || symbol != '*' && entry::symbol(symbol).is_some()
}

/// What closes the bracket, if the token opens one.
pub(super) fn closer(token: &str) -> Option<&'static str> {
    let brackets = [("[", "]"), ("(", ")"), ("{", "}"), ("⎡", "]")];
    brackets.into_iter().find(|(open, _)| *open == token).map(|(_, close)| close)
}

/// Whether a word is in a list that spaces part.
pub(super) fn is_among(list: &str, word: &str) -> bool {
    list.split(' ').any(|known| known == word)
}

/// The words of a line, whatever parts them.
pub(super) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(PARTINGS).filter(|field| !field.is_empty())
}

/// The cells of a row, without their quotes or Markdown's emphasis. Only spaces leave none blank.
pub(super) fn cells(row: &str, separator: char) -> impl Iterator<Item = &str> {
    let (spaced, barred, mut quoted) = (separator == ' ', separator == '|', false);
    let row = match separator {
        ' ' if entry::spreads(row) => return Either::Left(row.matches(|c| !PARTINGS.contains(&c))),
        ' ' => row.trim_matches([' ', '\t', ',', ';']),
        '|' => row.trim().strip_prefix('|').and_then(|row| row.strip_suffix('|')).unwrap_or(row),
        ',' => row.trim_end().trim_end_matches(';'),
        _ => row,
    };
    let parts = row.split(move |symbol| {
        quoted ^= symbol == '"';
        !quoted && (symbol == separator || spaced && matches!(symbol, '\t' | '|'))
    });
    let each = parts.filter(move |cell| !(spaced && cell.is_empty())).map(str::trim_ascii);
    Either::Right(each.map(move |cell| match cell.as_bytes() {
        [mark @ (b'"' | b'\''), .., last] if mark == last => cell[1..cell.len() - 1].trim_ascii(),
        [b'*' | b'_' | b'`' | b'$', _, _, ..] if barred => cell.trim_matches(['*', '_', '`', '$']),
        _ => cell,
    }))
}
