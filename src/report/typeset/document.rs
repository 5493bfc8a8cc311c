//! A document as blocks of marked sentences, whatever it is then set in.

use itertools::Itertools;

use crate::matrix::{Board, Matrix, Shape};

pub(crate) struct Document {
    pub title: String,
    pub blocks: Vec<Block>,
}

pub(crate) enum Block {
    Section(String),
    Subsection(String),
    Paragraph(String),
    /// A theorem or a proposition, under its label.
    Claim(String, String),
    /// A step of a proof, under its label.
    Step(String, String),
    /// Mathematics that stands apart, without its dollars.
    Formula(String),
    Bullets(Vec<String>),
    /// Each item under its label.
    Labelled(Vec<(String, String)>),
    /// Rows of short entries, of which the first has the headings.
    Table(Vec<Vec<String>>),
    Drawings(Vec<Drawing>),
    /// Lines for a shell, without marks.
    Commands(Vec<String>),
}

pub(crate) struct Drawing {
    /// A letter, perhaps with an index as in `M_{1}`.
    pub name: Option<String>,
    pub board: Board,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy)]
pub(crate) struct Cell {
    pub entry: Entry,
    pub marked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Entry {
    Zero,
    One,
    Unavailable,
    Number(u32),
}

/// A part of a drawing that fits on a page.
pub(crate) struct Panel<'a> {
    pub rows: Vec<&'a [Cell]>,
    /// Which part it is, in plain words. Empty for the whole.
    pub place: Vec<String>,
}

impl Drawing {
    pub fn of(name: impl Into<String>, matrix: &Matrix) -> Self {
        Self { name: Some(name.into()), ..Self::unnamed(matrix) }
    }

    pub fn unnamed(matrix: &Matrix) -> Self {
        let cell = |&one| Cell { entry: if one { Entry::One } else { Entry::Zero }, marked: false };
        let cells = matrix.entries().iter().map(cell).collect();
        Self { name: None, board: matrix.board().clone(), cells }
    }

    /// Crosses out the cells that a shape lacks.
    pub fn within(mut self, shape: Option<&Shape>) -> Self {
        let lacking =
            shape.iter().flat_map(|shape| shape.cells().entries()).positions(|here| !here);
        lacking.for_each(|cell| self.cells[cell].entry = Entry::Unavailable);
        self
    }

    pub fn marking(mut self, cells: impl IntoIterator<Item = usize>) -> Self {
        cells.into_iter().for_each(|cell| self.cells[cell].marked = true);
        self
    }

    /// Marks the cells that lie in a chosen line, given its axis and its number from 0.
    pub fn marking_lines(self, chosen: impl Fn(usize, usize) -> bool) -> Self {
        let board = self.board.clone();
        let on_line = |&cell: &usize| (0..).zip(board.point(cell)).any(|(a, x)| chosen(a, x));
        self.marking((0..board.cells()).filter(on_line))
    }

    /// The digits of the longest number, and at least 1.
    pub fn digits(&self) -> usize {
        let digits = |cell: &Cell| match cell.entry {
            Entry::Number(number) => number.max(1).ilog10() as usize + 1,
            Entry::Zero | Entry::One | Entry::Unavailable => 1,
        };
        self.cells.iter().map(digits).max().unwrap_or(1)
    }

    /// Each layer, cut into parts with at most so many rows and columns.
    pub fn panels(&self, most_rows: usize, most_columns: usize) -> Vec<Panel<'_>> {
        let outer = self.board.dimension() - 2;
        let (height, width) = (self.board.sides()[outer], self.board.sides()[outer + 1]);
        let runs = |all: usize, most: usize| {
            (0..all).step_by(most).map(move |first| first..all.min(first + most))
        };
        let mut panels = Vec::new();
        for (index, layer) in self.cells.chunks(height * width).enumerate() {
            let number = self.board.position(index * height * width)[..outer].iter().join(",");
            for (rows, columns) in
                runs(height, most_rows).cartesian_product(runs(width, most_columns))
            {
                let place = [
                    (outer > 0).then(|| format!("layer {number}")),
                    (rows.len() < height)
                        .then(|| format!("rows {} to {}", rows.start + 1, rows.end)),
                    (columns.len() < width)
                        .then(|| format!("columns {} to {}", columns.start + 1, columns.end)),
                ];
                let rows = rows.map(|row| &layer[row * width..][columns.clone()]).collect();
                panels.push(Panel { rows, place: place.into_iter().flatten().collect() });
            }
        }
        panels
    }
}
