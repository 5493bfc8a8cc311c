//! Boards that differ in the length of one axis only.

use std::{fmt, str::FromStr};

use itertools::Itertools;

use crate::error::{Error, Result, fail, require};
use crate::matrix::{Board, serde_as_text};

/// The boards with any length on one axis, and set sides on the others. Written `5xn` or `3xnx3`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Strip {
    slice: Board,
    axis: usize,
}

impl Strip {
    /// The strip that runs along this axis of a board, counting from 0.
    pub fn along(board: &Board, axis: usize) -> Result<Self> {
        require!(axis < board.dimension(), Input, "the board {board} has no axis {axis}");
        Ok(Self { slice: board.resized(axis, 1)?, axis })
    }

    /// The axis whose length is free, counting from 0.
    pub fn axis(&self) -> usize {
        self.axis
    }

    /// Whether the board is one of its own.
    pub fn holds(&self, board: &Board) -> bool {
        Self::along(board, self.axis).is_ok_and(|strip| strip == *self)
    }

    /// Its board of length 1.
    pub fn slice(&self) -> &Board {
        &self.slice
    }

    /// Its board of this length.
    pub fn board(&self, length: usize) -> Result<Board> {
        self.slice.resized(self.axis, length)
    }
}

impl fmt::Display for Strip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sides = self.slice.sides().iter().map(usize::to_string).collect_vec();
        sides[self.axis] = "n".into();
        f.write_str(&sides.join("x"))
    }
}

impl FromStr for Strip {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let free = text.split('x').positions(|side| side == "n").exactly_one();
        match (free, text.replacen('n', "1", 1).parse()) {
            (Ok(axis), Ok(slice)) => Ok(Self { slice, axis }),
            _ => fail!(Input, "`{text}` is not a strip such as 5xn"),
        }
    }
}

serde_as_text!(Strip);
