//! Rows of cells, which may have a header and labels. Grids and LaTeX both come to this.

use std::ops::Range;

use itertools::Itertools;

use super::readings::{BLANKS, BOTH, HEADER, LABELS, PLAIN};
use super::{Outcome, Readings, Source, Spelled, Way, entry, names};
use crate::matrix::Board;

const BLANK: u8 = b' ';
const OTHER: u8 = b'?';
/// So many labels are looked at.
const JUDGED: usize = 4096;
/// The columns at which a reading may start.
const STARTS: usize = 8;

/// What the layout around the cells says of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// It is one in which a data frame is written, so that even `0,1` may number the lines.
    pub numbered: bool,
    /// The first row is set apart as a header.
    pub headed: bool,
    /// The first column is set apart, so that even a lone `1` may be a label.
    pub labelled: bool,
    /// Nothing but entries can stand here.
    pub bare: bool,
    /// Blank cells are zeros even beside written ones, and are never padding.
    pub typeset: bool,
    /// An empty line, among the rows or beside them, could be a row of blanks.
    pub hollow: bool,
}

#[derive(Default)]
pub(super) struct Table<'a> {
    at: &'a str,
    pub layout: Layout,
    /// A byte for each cell that tells its spelling, with slashes as in the inline notation.
    cells: Vec<u8>,
    pub height: usize,
    pub column: usize,
    /// The first field that is no entry, in each part at which a reading may start.
    others: [[Option<&'a str>; STARTS]; 2],
    /// The fields of the first row, and the first field of each row with its column.
    head: Vec<&'a str>,
    side: Vec<(usize, &'a str)>,
}

impl<'a> Table<'a> {
    pub fn new(at: &'a str, layout: Layout) -> Self {
        Self { at, layout, ..Self::default() }
    }

    pub fn push(&mut self, field: &'a str) {
        let cell = spelling(field);
        if self.height == 0 && self.column < JUDGED {
            self.head.push(field);
        }
        if self.side.len() == self.height && self.height < JUDGED && cell != BLANK {
            self.side.push((self.column, field));
        }
        if cell == OTHER {
            self.others[self.height.min(1)][self.column.min(STARTS - 1)].get_or_insert(field);
        }
        self.cells.push(cell);
        self.column += 1;
    }

    /// Empty rows after the first end a layer.
    pub fn end_rows(&mut self, count: usize) {
        self.cells.resize(self.cells.len() + count, b'/');
        (self.height, self.column) = (self.height + count, 0);
    }

    pub fn has_zero(&self) -> bool {
        self.cells.iter().any(is_zero)
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> + Clone {
        self.cells.split(|&cell| cell == b'/').take(self.height)
    }

    /// Every reading of the cells.
    pub fn readings(&self, source: &Source) -> Readings {
        let (mut left, mut right, mut longest) = (usize::MAX, 0, 0);
        for row in self.rows() {
            left = left.min(row.iter().position(|&cell| cell != BLANK).unwrap_or(usize::MAX));
            (right, longest) = (right.max(row.trim_ascii_end().len()), longest.max(row.len()));
        }
        let filled = if self.layout.typeset { 0..longest } else { left.min(right)..right };
        let part = |top, from| self.matrix(source, top, filled.start + from..filled.end);
        let offers = if filled.len() < longest && !self.has_zero() {
            vec![(PLAIN, part(0, 0)), (BLANKS, self.matrix(source, 0, 0..longest))]
        } else if self.layout.bare {
            vec![(PLAIN, part(0, 0))]
        } else {
            let is_wanted = |way| source.chosen.iter().any(|chosen| chosen.0 == way);
            let ways = self.margins(&filled).into_iter().filter(|way| way.1 || is_wanted(way.0));
            ways.map(|(way, _, top, from)| (way, part(top, from))).collect()
        };
        Readings { offers, doubtful: false }
    }

    /// For each way, whether what it drops could be names, and how many rows and columns that is.
    fn margins(&self, filled: &Range<usize>) -> [(Way, bool, usize, usize); 4] {
        let Layout { numbered, headed, labelled, typeset, .. } = self.layout;
        let (corner, names) = names::corner(self.head.get(filled.start..).unwrap_or_default());
        let label = |&(column, field)| if column == filled.start { field } else { "" };
        let side = self.side.iter().map(label).collect_vec();
        let below = side.get(1..).unwrap_or_default();
        let worded = names::are_words(names) && !(names.contains(&"x") && below.contains(&"x"));
        let numbers = match corner {
            0 => names::are_labels(names, numbered, false),
            _ => names::counts_from(names).is_some() && (headed || names != ["1"]),
        };
        let spans = filled.start + corner + names.len() >= filled.end.min(JUDGED);
        let header = self.height > 1 && (worded || numbers && spans);
        let both = match corner {
            0 if names::follow_on(names) => names::are_labels(below, false, false),
            0 => worded && names::are_labels(below, numbered, true),
            _ if worded && !typeset || headed && below.starts_with(&["0"]) => true,
            // Such labels may be entries under one that was left out.
            _ if matches!(below, ["1"] | ["1", "0"]) => false,
            _ => !below.contains(&"") && below.iter().all_unique(),
        };
        let labels = filled.len() > 1 && names::are_labels(&side, numbered, labelled);
        [
            (BOTH, header && both, 1, corner.max(1)),
            (HEADER, header && corner == 0, 1, 0),
            (PLAIN, !(header && headed), 0, 0),
            (LABELS, labels && !(header && (worded || headed)), 0, 1),
        ]
    }

    /// The matrix from this row on, in these columns.
    fn matrix(&self, source: &Source, top: usize, columns: Range<usize>) -> Outcome {
        let (at, typeset, Range { start, end }) = (self.at, self.layout.typeset, columns);
        source.require(top < self.height && start < end, at, "starts a table with no entries")?;
        let body = self.rows().skip(top).map(|row| &row[start.min(row.len())..end.min(row.len())]);
        let has = |test: fn(&u8) -> bool| body.clone().flatten().any(test);
        let blanks = typeset || self.cells.contains(&BLANK) && !has(is_zero);
        let width = if blanks && !has(|&cell| cell == b'0') { end - start } else { 0 };
        Board::new(&[self.height - top, width.max(1)])?.require_listable()?;
        let (mut spelled, mut spellings) = (Spelled::default(), [None; 2]);
        for (row, cells) in (top..).zip(body) {
            let fits = cells.len() == end - start || top == 0 && !cells.is_empty();
            source.require(fits || self.layout.bare, at, "starts rows of unlike lengths")?;
            for (column, cell) in (start..).zip(cells) {
                let one = !is_zero(cell) && *cell != BLANK;
                if *cell == OTHER || *cell == BLANK && !blanks {
                    let other = self.others[row.min(1)][column.min(STARTS - 1)];
                    let field = other.filter(|_| *cell == OTHER).unwrap_or(&at[..0]);
                    return Err(source.locate(field, spelled.unfit(field)));
                } else if *spellings[usize::from(one)].get_or_insert(cell) != cell && !typeset {
                    let cause = "spells an entry in a second way, as rulers and rows left out do";
                    return source.refuse(at, &format!("starts rows, and row {} {cause}", row + 1));
                }
                spelled.push(one);
            }
            (cells.len()..width).filter(|_| !cells.is_empty()).for_each(|_| spelled.push(false));
            spelled.0.push('/');
        }
        spelled.0.push('/');
        spelled.matrices(0).map_err(|error| source.locate(at, error))
    }
}

fn is_zero(cell: &u8) -> bool {
    matches!(cell, b'0' | b'.' | b'o')
}

/// Symbols that share a byte may stand for the same entry in one matrix.
fn spelling(field: &str) -> u8 {
    match (field, entry::value(field)) {
        ("0" | "1" | "#" | "*", _) => field.as_bytes()[0],
        ("", _) => BLANK,
        (_, None) => OTHER,
        ("." | "o" | "·" | "⋅", _) => b'.',
        ("○" | "◦" | "□", _) => b'o',
        ("x" | "X" | "×", _) => b'x',
        (_, Some(true)) if !field.is_ascii() => b'b',
        (_, Some(one)) => b'0' + u8::from(one),
    }
}
