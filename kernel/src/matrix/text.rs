//! The strict notation: rows split by `/`, layers by `//`, and so on.
//!
//! A trailing separator, longer than any other, adds leading axes of length 1.

use std::{fmt, str::FromStr};

use super::{Board, Matrix};
use crate::error::{Error, Result, fail, require};
use crate::limits;

impl FromStr for Matrix {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = text.trim_end_matches('/');
        require!(!body.is_empty(), Input, "the matrix is empty");
        let trailing = text.len() - body.len();
        let inner = body.split(|c| c != '/').map(str::len).max().unwrap_or(0);
        require!(
            trailing == 0 || trailing > inner,
            Input,
            "the matrix ends in a stray `/`; only a separator longer than all others may end it"
        );
        let dimension = (inner.max(trailing) + 1).max(2);
        let most = *limits::DIMENSIONS.end();
        require!(dimension <= most, Limit, "dimension {dimension} is beyond the limit of {most}");
        let mut reader = Reader { sides: vec![0; dimension], entries: Vec::new(), rows: 0 };
        reader.block(body, 0)?;
        Matrix::new(Board::new(&reader.sides)?, reader.entries)
    }
}

struct Reader {
    /// Zero until the first block on that axis has been read.
    sides: Vec<usize>,
    entries: Vec<bool>,
    rows: usize,
}

impl Reader {
    fn block(&mut self, text: &str, axis: usize) -> Result<()> {
        let depth = self.sides.len() - 1 - axis;
        if depth == 0 {
            return self.row(text);
        }
        let mut parts = 0;
        for part in text.split(&"/".repeat(depth)) {
            self.block(part, axis + 1)?;
            parts += 1;
        }
        let first = self.first_length(axis, parts);
        require!(
            parts == first,
            Input,
            "the layers are ragged: the one that ends at row {} has {parts} {}, the first has {first}",
            self.rows,
            if depth == 1 { "rows" } else { "layers" }
        );
        Ok(())
    }

    fn row(&mut self, text: &str) -> Result<()> {
        self.rows += 1;
        let row = self.rows;
        require!(!text.is_empty(), Input, "row {row} is empty");
        for (column, entry) in (1..).zip(text.chars()) {
            match entry {
                '0' | '1' => self.entries.push(entry == '1'),
                _ => fail!(
                    Input,
                    "row {row}, column {column} holds `{}`; entries must be 0 or 1",
                    entry.escape_debug()
                ),
            }
        }
        let (length, first) = (text.len(), self.first_length(self.sides.len() - 1, text.len()));
        require!(
            length == first,
            Input,
            "the rows are ragged: row {row} has {length} entries, row 1 has {first}"
        );
        Ok(())
    }

    fn first_length(&mut self, axis: usize, length: usize) -> usize {
        if self.sides[axis] == 0 {
            self.sides[axis] = length;
        }
        self.sides[axis]
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = self.board();
        let strides: Vec<usize> = (0..board.dimension() - 1).map(|a| board.stride(a)).collect();
        let mut text = String::new();
        for (cell, &one) in self.entries().iter().enumerate() {
            text.extend(strides.iter().filter(|&&s| cell > 0 && cell % s == 0).map(|_| '/'));
            text.push(if one { '1' } else { '0' });
        }
        if board.dimension() > 2 && board.sides()[0] == 1 {
            text.push_str(&"/".repeat(strides.len()));
        }
        f.pad(&text)
    }
}

impl fmt::Debug for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Stores a type in JSON as the string that it prints as and parses from.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(
                &self,
                serializer: S,
            ) -> std::result::Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(
                deserializer: D,
            ) -> std::result::Result<Self, D::Error> {
                let text = <String as serde::Deserialize>::deserialize(deserializer)?;
                text.parse().map_err(serde::de::Error::custom)
            }
        }
    };
}

/// Prints an enum's value as the name that it has in JSON.
macro_rules! display_as_json {
    ($name:ty) => {
        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                self.serialize(f)
            }
        }
    };
}

pub(crate) use {display_as_json, serde_as_text};

serde_as_text!(Matrix);
