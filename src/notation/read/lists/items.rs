//! What the items of a list make together: a row, a deeper array, or several matrices.

use itertools::Itertools;

use crate::error::{Result, fail, require};
use crate::matrix::Matrix;
use crate::notation::read::array::{Array, Blocks};

pub(super) enum Value {
    /// `spaced` says that no commas part its entries, as when Sage or NumPy prints it.
    Row { text: String, spaced: bool },
    /// Nested lists, which may be a layer of the list around them.
    Nested(Array),
    /// Rows parted by `;`.
    Grid(Array),
    /// Whole matrices, which a list around them does not join.
    Matrices(Vec<Matrix>),
}

impl Value {
    pub fn matrices(self) -> Result<Vec<Matrix>> {
        match self {
            Self::Row { text, .. } => Ok(vec![text.parse()?]),
            Self::Nested(array) | Self::Grid(array) => Ok(vec![array.matrix()?]),
            Self::Matrices(matrices) => Ok(matrices),
        }
    }
}

/// The items so far, and how the rows among them are parted.
#[derive(Default)]
pub(super) struct Items {
    array: Array,
    matrices: Vec<Matrix>,
    /// Whether nested lists are whole matrices here.
    apart: bool,
    blocks: Blocks,
    /// Whether any row has commas between its entries.
    punctuated: bool,
    /// Where in the array a comma parts two spaced rows.
    cuts: Vec<u32>,
    comma: bool,
    semicolon: bool,
    line_end: bool,
    space: bool,
}

impl Items {
    pub fn apart() -> Self {
        Self { apart: true, ..Self::default() }
    }

    /// For items with no brackets around them, after this text.
    pub fn loose(before: &str) -> Self {
        Self { blocks: Blocks::after(before), ..Self::apart() }
    }

    pub fn is_empty(&self) -> bool {
        self.array.text.is_empty() && self.matrices.is_empty()
    }

    pub fn are_rows(&self) -> bool {
        self.matrices.is_empty() && self.array.depth == 2
    }

    /// `gap` is the text between this item and the one before.
    pub fn push(&mut self, value: Value, gap: &str) -> Result<()> {
        match value {
            Value::Row { text, spaced } if self.matrices.is_empty() => {
                self.punctuated |= !spaced;
                if !self.is_empty() {
                    self.note(gap);
                }
                self.blocks.row(gap);
                self.array.push(&text, 1)
            }
            Value::Nested(item) if self.matrices.is_empty() && !self.apart => {
                require!(!gap.contains(';'), Input, "{JOINED}");
                self.array.push(&item.text, item.depth)
            }
            Value::Grid(_) if !self.apart => fail!(Input, "{JOINED}"),
            whole => {
                let row = matches!(whole, Value::Row { spaced: true, .. });
                let stacked = !gap.contains(',') && (row || (self.are_rows() && self.line_end));
                require!(
                    !stacked,
                    Input,
                    "single rows and whole matrices are mixed; write each matrix as nested lists"
                );
                let Array { text, depth } = std::mem::take(&mut self.array);
                if depth > 1 {
                    for item in text.split(&"/".repeat(depth - 1)) {
                        self.matrices.push(Array { text: item.into(), depth: depth - 1 }.matrix()?);
                    }
                }
                self.matrices.extend(whole.matrices()?);
                Ok(())
            }
        }
    }

    fn note(&mut self, gap: &str) {
        if gap.contains(',') {
            self.comma = true;
            self.cuts.extend((!self.punctuated).then_some(self.array.text.len() as u32));
        } else if gap.contains(';') {
            self.semicolon = true;
        } else if gap.contains('\n') {
            self.line_end = true;
        } else {
            self.space = true;
        }
    }

    /// Whether the rows are parted in two ways, as those of several printed matrices are.
    pub fn are_drawn(&self) -> bool {
        let broken = self.line_end || self.semicolon;
        self.are_rows()
            && ((self.space && broken)
                || (self.comma && (self.semicolon || (self.line_end && !self.punctuated))))
    }

    pub fn finish(self) -> Result<Value> {
        if !self.matrices.is_empty() {
            return Ok(Value::Matrices(self.matrices));
        }
        require!(!self.is_empty(), Input, "a list is empty");
        if !self.are_drawn() {
            return Ok(Value::Nested(self.array));
        }
        require!(
            !self.space && !self.semicolon,
            Input,
            "rows stand side by side, and could be several matrices or the blocks of one; write \
             each matrix as nested lists"
        );
        // Python's `print` of a list of Sage matrices has a comma only after each one's last row.
        let text = &self.array.text;
        let ends = self.cuts.iter().map(|&cut| cut as usize).chain([text.len()]);
        let parts = [0]
            .into_iter()
            .chain(ends)
            .tuple_windows()
            .map(|(from, to)| text[from..to].trim_start_matches('/'));
        let matrix = |part: &str| {
            require!(
                part.contains('/'),
                Input,
                "only some rows are parted by commas, so they could be one matrix or several"
            );
            part.parse()
        };
        parts.map(matrix).try_collect().map(Value::Matrices)
    }

    pub fn finish_loose(mut self) -> Result<Value> {
        if self.are_rows() && !self.array.text.contains('/') {
            return Ok(Value::Row { text: self.array.text, spaced: !self.punctuated });
        }
        if self.are_rows() && !self.are_drawn() {
            std::mem::take(&mut self.blocks).require_one()?;
        }
        self.finish()
    }
}

const JOINED: &str = "matrices within square brackets could be a list, or the blocks of one matrix; \
                      write each on a line of its own, or write the whole";
