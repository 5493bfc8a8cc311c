//! The text that is being read. The grammars hold slices of it and no list of its lines, so memory
//! does not grow with their number. A slice's line is counted only for a message.

use std::cell::{Cell, OnceCell};
use std::fmt::Display;

use super::Way;
use crate::error::{Error, ErrorKind};
use crate::stop::Stop;

pub(super) struct Source<'a> {
    pub text: &'a str,
    pub stop: &'a Stop,
    /// The readings that the user has named, and whether each has been met.
    pub chosen: Vec<(Way, Cell<bool>)>,
    /// Whether a line of `*` alone, and one of `#` alone, is a ruler here.
    pub rulers: OnceCell<[bool; 2]>,
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str, ways: &[Way], stop: &'a Stop) -> Self {
        let chosen = ways.iter().map(|&way| (way, Cell::new(false))).collect();
        Self { text, stop, chosen, rulers: OnceCell::new() }
    }

    pub fn wants(&self, way: Way) -> bool {
        self.chosen.iter().any(|(chosen, _)| *chosen == way)
    }

    /// The text from the start of a slice of it.
    pub fn onward(&self, piece: &str) -> &'a str {
        &self.text[offset(self.text, piece)..]
    }

    /// From the start of one slice to the start of another.
    pub fn span(&self, first: &str, next: &str) -> &'a str {
        &self.text[offset(self.text, first)..offset(self.text, next)]
    }

    /// Says on which line the error arose.
    pub fn locate(&self, piece: &str, error: Error) -> Error {
        let breaks = self.span(self.text, piece).bytes().filter(|&byte| byte == b'\n').count();
        error.within(format_args!("line {}", breaks + 1))
    }

    /// An error that quotes a slice, and goes on to say what is wrong with it.
    pub fn refusal(&self, piece: &str, cause: impl Display) -> Error {
        let message = format!("`{}` {cause}", shown(piece.trim()));
        self.locate(piece.trim_start(), Error::new(ErrorKind::Input, message))
    }

    /// The refusal of an operation, which `stands` before or after a matrix.
    pub fn operation(&self, piece: &str, stands: &str) -> Error {
        let advice = "and could change the matrix; write out the matrix that is meant";
        self.refusal(piece, format_args!("{stands} the matrix, {advice}"))
    }
}

/// Where a slice of the text begins in it.
pub(super) fn offset(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

/// How many characters of a line come before a slice of it.
pub(super) fn column(line: &str, piece: &str) -> usize {
    line[..offset(line, piece)].chars().count()
}

/// The start of a text, fit for a message.
pub(super) fn shown(text: &str) -> String {
    let symbols = text.chars().take_while(|&symbol| symbol != '\n').take(40);
    symbols.map(|symbol| if symbol.is_control() { ' ' } else { symbol }).collect()
}

pub(super) fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
