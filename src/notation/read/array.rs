//! Matrices under construction, at one byte for each entry.

use super::source::{COMMENT, has_blank_line};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Matrix};

/// Entries in the inline notation, which judges the shape. A row has depth 1.
#[derive(Default)]
pub(super) struct Array {
    pub text: String,
    pub depth: usize,
}

impl Array {
    /// Adds an item, one level less deep, at the end.
    pub fn push(&mut self, item: &str, depth: usize) -> Result<()> {
        if !self.text.is_empty() {
            require!(
                self.depth == depth + 1,
                Input,
                "the lists are not all nested to the same depth"
            );
            self.text.extend(std::iter::repeat_n('/', depth));
        }
        self.depth = depth + 1;
        self.text += item;
        Ok(())
    }

    pub fn matrix(mut self) -> Result<Matrix> {
        let outermost = "/".repeat(self.depth.saturating_sub(1));
        if self.depth > 2 && !self.text.contains(&outermost) {
            self.text += &outermost;
        }
        self.text.parse()
    }
}

/// The matrix that a program printed a few columns at a time.
pub(super) fn joined(parts: &[Matrix]) -> Result<Matrix> {
    let height = parts[0].board().sides()[0];
    let mut entries = Vec::new();
    let fits = |part: &Matrix| matches!(part.board().sides(), [rows, _] if *rows == height);
    require!(
        parts.iter().all(fits),
        Input,
        "the groups of columns differ in their numbers of rows"
    );
    for row in 0..height {
        for part in parts {
            let width = part.board().sides()[1];
            entries.extend(&part.entries()[row * width..][..width]);
        }
    }
    Matrix::new(Board::new(&[height, entries.len() / height])?, entries)
}

/// Watches for rows that come in blocks, which could be one matrix, its layers, or several.
#[derive(Default)]
pub(super) struct Blocks {
    /// Whether a comment stands above the first row, so that a later one may head another matrix.
    headed: bool,
    ended: usize,
    height: usize,
    least: usize,
    most: usize,
    parted: bool,
}

impl Blocks {
    /// `before` is all the text before the first row.
    pub fn after(before: &str) -> Self {
        Self { headed: before[before.trim_end().len()..].contains(COMMENT), ..Self::default() }
    }

    /// Notes a row, and what lies between it and the one before.
    pub fn row(&mut self, gap: &str) {
        if gap.len() > 1 && self.height > 0 {
            let blank = has_blank_line(gap);
            if blank || gap.contains(COMMENT) {
                self.part(blank || self.headed);
            }
        }
        self.height += 1;
    }

    /// Ends a block, if one has begun.
    pub fn part(&mut self, plainly: bool) {
        if self.height > 0 {
            self.least = if self.ended == 0 { self.height } else { self.least.min(self.height) };
            self.most = self.most.max(self.height);
            (self.ended, self.height) = (self.ended + 1, 0);
            self.parted |= plainly;
        }
    }

    /// Rows that all stand apart are one matrix, double-spaced.
    pub fn require_one(mut self) -> Result<()> {
        self.part(false);
        let equal = self.least == self.most;
        if self.ended > 1 && self.most > 1 && (equal || self.parted) {
            fail!(
                Input,
                "blank lines or comments split the rows into {} {}blocks; put a line `//` between \
                 layers, or a line such as `P:` above each matrix, or close the gaps",
                self.ended,
                if equal { "equal " } else { "" }
            );
        }
        Ok(())
    }
}
