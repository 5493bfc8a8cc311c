//! The text that is being read, and the messages that point into it. The grammars hold slices of
//! it and no list of its lines, so a slice's line is counted only for a message.

use std::cell::{Cell, OnceCell};

use super::Way;
use crate::error::{Error, ErrorKind, Result};
use crate::stop::Stop;

pub(super) struct Source<'a> {
    pub text: &'a str,
    pub stop: &'a Stop,
    /// The bytes that were read since the limits were last looked at.
    pub unpaced: Cell<usize>,
    /// The place of the last message, and the lines before it. A reading that fails has one too.
    pub located: Cell<(usize, usize)>,
    /// The readings that the user has named, and whether each has been met.
    pub chosen: Vec<(Way, Cell<bool>)>,
    /// Whether a line of `*` alone, and one of `#` alone, is a ruler here.
    pub rulers: [OnceCell<bool>; 2],
    /// The cells that names such as `ones:9` have made.
    pub named: Cell<usize>,
}

impl<'a> Source<'a> {
    /// Heeds the limits, after about so many bytes have been read.
    pub fn pace(&self, bytes: usize) -> Result<()> {
        self.unpaced.set(self.unpaced.get() + bytes + 8);
        if self.unpaced.get() < 1 << 16 {
            Ok(())
        } else {
            self.stop.spend(self.unpaced.take() as _)
        }
    }

    /// The text from the start of a slice of it.
    pub fn onward(&self, piece: &str) -> &'a str {
        &self.text[before(self.text, piece).len()..]
    }

    /// Says on which line the error arose.
    pub fn locate(&self, piece: &str, error: Error) -> Error {
        let (at, (last, line)) = (before(self.text, piece).len(), self.located.get());
        let breaks = self.text[at.min(last)..at.max(last)].matches('\n').count();
        self.located.set((at, if at < last { line - breaks } else { line + breaks }));
        error.within(format_args!("line {}", self.located.get().1 + 1))
    }

    /// Quotes a slice, and goes on to say what is wrong with it.
    pub fn refuse<T>(&self, piece: &str, cause: &str) -> Result<T> {
        let message = format!("`{}` {cause}", shown(piece.trim()));
        Err(self.locate(piece.trim_start(), Error::new(ErrorKind::Input, message)))
    }

    pub fn require(&self, holds: bool, piece: &str, cause: &str) -> Result<()> {
        if holds { Ok(()) } else { self.refuse(piece, cause) }
    }

    /// Refuses an operation, which `stands` before or after a matrix.
    pub fn operation<T>(&self, piece: &str, stands: &str) -> Result<T> {
        let advice = "and could change the matrix; write out the matrix that is meant";
        self.refuse(piece, &format!("{stands} the matrix, {advice}"))
    }
}

/// The text up to a slice of it.
pub(super) fn before<'a>(text: &'a str, piece: &str) -> &'a str {
    text.get(..piece.as_ptr().addr().wrapping_sub(text.as_ptr().addr())).unwrap_or(text)
}

/// The start of a text, fit for a message.
pub(super) fn shown(text: &str) -> String {
    let symbols = text.chars().take_while(|&symbol| symbol != '\n').take(40);
    symbols.map(|symbol| if symbol.is_control() { ' ' } else { symbol }).collect()
}

pub(super) fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}
