//! The tokeniser that the grammars share. Tokens are slices of the text, made as they are needed.

use super::entry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// A name, a number, or a run of symbols such as `x.x`.
    Word,
    /// A backslash with the letters, or the one sign, after it.
    Command,
    /// Any other character, the end of a line included.
    Sign,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The spaces and tabs before it.
    pub gap: usize,
}

impl Token<'_> {
    /// What closes the bracket, if this opens one.
    pub fn closer(&self) -> Option<&'static str> {
        match self.text {
            "[" | "⎡" => Some("]"),
            "(" => Some(")"),
            "{" => Some("}"),
            _ => None,
        }
    }

    pub fn closes(&self) -> bool {
        matches!(self.text, "]" | ")" | "}")
    }

    pub fn is_quote(&self) -> bool {
        matches!(self.text, "\"" | "'")
    }

    pub fn ends_line(&self) -> bool {
        self.kind == Kind::End || self.text == "\n"
    }
}

/// The tokens of the text that is left.
#[derive(Clone)]
pub(super) struct Tokens<'a>(pub &'a str);

impl<'a> Tokens<'a> {
    #[inline]
    pub fn advance(&mut self) -> Token<'a> {
        let gap = self.0.bytes().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        let rest = &self.0[gap..];
        let (kind, length) = match rest.chars().next() {
            None => (Kind::End, 0),
            Some('\\') => (Kind::Command, 1 + command_length(&rest[1..])),
            Some(first) => match word_length(rest) {
                0 => (Kind::Sign, first.len_utf8()),
                length => (Kind::Word, length),
            },
        };
        self.0 = &rest[length..];
        Token { kind, text: &rest[..length], gap }
    }

    pub fn ahead(&self) -> Token<'a> {
        self.clone().advance()
    }

    /// Passes this text, if it comes next.
    pub fn eat(&mut self, text: &str) -> bool {
        let rest = self.0.trim_start_matches([' ', '\t']).strip_prefix(text);
        rest.map(|rest| self.0 = rest).is_some()
    }

    /// The text before the next `end`, which is passed too.
    pub fn until(&mut self, end: &str) -> Option<&'a str> {
        let (inside, rest) = self.0.split_once(end)?;
        self.0 = rest;
        Some(inside)
    }

    /// Passes the rest of the line, but not its end.
    pub fn skip_line(&mut self) -> &'a str {
        let (line, rest) = self.0.split_at(self.0.find('\n').unwrap_or(self.0.len()));
        self.0 = rest;
        line
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        Some(self.advance()).filter(|token| token.kind != Kind::End)
    }
}

fn command_length(name: &str) -> usize {
    match name.bytes().take_while(u8::is_ascii_alphabetic).count() {
        0 => name.chars().next().map_or(0, char::len_utf8),
        letters => letters,
    }
}

#[inline]
fn word_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let plain =
        bytes.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'.').count();
    if matches!(bytes.get(plain), Some(b' ' | b',' | b'&' | b'\n')) {
        return plain;
    }
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let belongs = |&(at, symbol): &(usize, char)| match symbol {
        '+' | '-' => is_digit(at + 1) && (at == 0 || is_digit(0) && bytes[at - 1] | 32 == b'e'),
        '.' | '_' | '@' => true,
        _ if symbol.is_ascii() => symbol.is_ascii_alphanumeric(),
        _ => symbol.is_alphanumeric() || entry::symbol(symbol).is_some(),
    };
    text.char_indices().find(|next| !belongs(next)).map_or(text.len(), |(at, _)| at)
}

/// What stands between the spaces, quotes and separators of a line.
pub(super) fn fields(line: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    line.split([' ', '\t', ',', ';', '|', '"', '\'']).filter(|field| !field.is_empty())
}
