//! A number that depends on the board.

use std::fmt;

use crate::encode::law::Weight;
use crate::error::{Error, require};
use crate::matrix::Board;
use crate::report::formula;
use crate::report::typeset::{Math, Style};

/// A formula in the sides of a board: a sum of terms `coefficient * ∏ max(0, side - margin)`.
///
/// It prints in the form that holds on every board, such as `h*w - (h-1)*(w-1)`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count(pub(super) Weight);

impl Count {
    /// Each term's coefficient, and its margin on each axis.
    pub fn terms(&self) -> impl Iterator<Item = (i64, &[usize])> {
        self.0.terms().map(|(margins, &coefficient)| (coefficient, &margins[..]))
    }

    /// The value on one board.
    ///
    /// # Errors
    ///
    /// If the board has another dimension, or the value there is negative.
    pub fn on(&self, board: &Board) -> Result<u64, Error> {
        let dimension = self.0.dimension();
        require!(
            board.dimension() == dimension,
            Input,
            "the formula is for {dimension} dimensions, not for {board}"
        );
        self.0.on(board).map(|value| value as u64)
    }

    /// The formula multiplied out, such as `h + w - 1`. It holds once no side is below a margin.
    pub fn expanded(&self) -> String {
        formula::for_programs(&formula::expanded(&self.0))
    }

    /// The form that holds on every board, as LaTeX mathematics without the dollars, such as
    /// `hw - (h-1)\max(0, w-2)`.
    pub fn latex(&self) -> String {
        Math::parse(&formula::general(&self.0)).set(Style::Markdown)
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&formula::for_programs(&formula::general(&self.0)))
    }
}
