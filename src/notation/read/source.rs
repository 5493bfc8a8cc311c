//! The text that is being read. Readers hold slices of it and no list of its lines, so memory does
//! not grow with their number. A slice's line is counted only for a message.

use std::fmt::Display;

use crate::error::{Error, ErrorKind, Result};
use crate::stop::Stop;

/// Stands in for a line that was only a comment.
pub(super) const COMMENT: char = '\x0c';
/// Stands in for a line that does not part the rows around it, such as a table's rule.
pub(super) const RULE: char = '\x0b';

#[derive(Clone, Copy)]
pub(super) struct Source<'a> {
    pub text: &'a str,
    pub stop: &'a Stop,
}

impl<'a> Source<'a> {
    pub fn poll(&self) -> Result<()> {
        self.stop.poll()
    }

    /// The text before a slice of it.
    pub fn before(&self, piece: &str) -> &'a str {
        &self.text[..offset(self.text, piece)]
    }

    /// The text after a slice of it.
    pub fn after(&self, piece: &str) -> &'a str {
        &self.text[offset(self.text, piece) + piece.len()..]
    }

    /// From the start of one slice to the end of another.
    pub fn span(&self, first: &str, last: &str) -> &'a str {
        &self.text[offset(self.text, first)..offset(self.text, last) + last.len()]
    }

    /// From the end of one slice to the start of another.
    pub fn between(&self, first: &str, last: &str) -> &'a str {
        &self.text[offset(self.text, first) + first.len()..offset(self.text, last)]
    }

    /// Says on which line the error arose.
    pub fn locate(&self, piece: &str, error: Error) -> Error {
        let number = 1 + self.before(piece).bytes().filter(|&byte| byte == b'\n').count();
        error.within(format_args!("line {number}"))
    }

    /// An error that quotes a slice, and goes on to say what is wrong with it.
    pub fn refusal(&self, piece: &str, cause: impl Display) -> Error {
        let message = format!("`{}` {cause}", shown(piece.trim()));
        self.locate(piece.trim_start(), Error::new(ErrorKind::Input, message))
    }
}

/// Where a slice of the text begins in it.
pub(super) fn offset(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

/// The start of a text, fit for a message.
pub(super) fn shown(text: &str) -> String {
    let symbols = first_line(text).chars().take(40);
    symbols.map(|symbol| if symbol.is_control() { ' ' } else { symbol }).collect()
}

pub(super) fn first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(line, _)| line)
}

/// The lines that are not blank. Tabs may part blank cells, so they are not blank here.
pub(super) fn lines(mut text: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        let filled = text.bytes().position(|byte| !matches!(byte, b' ' | b'\n'..=b'\x0c'))?;
        let start = text[..filled].rfind('\n').map_or(0, |end| end + 1);
        let line = first_line(&text[start..]);
        text = &text[start + line.len()..];
        Some(line)
    })
}

pub(super) fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Whether the text between two lines holds a blank one.
pub(super) fn has_blank_line(between: &str) -> bool {
    let inner = between.split_once('\n').map_or("", |(_, inner)| inner);
    inner.split_inclusive('\n').any(|line| line.trim_start_matches([' ', '\t']) == "\n")
}

/// How many more brackets of these kinds the text opens than it closes.
pub(super) fn balance(text: &str, openers: &[u8], closers: &[u8]) -> isize {
    text.bytes()
        .map(|b| isize::from(openers.contains(&b)) - isize::from(closers.contains(&b)))
        .sum()
}
