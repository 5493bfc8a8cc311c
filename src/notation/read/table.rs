//! Rows of cells, which may have a header and labels. Grids and LaTeX both come to this.

use itertools::Itertools;

use super::Way;
use super::entry::{self, is_name};
use super::readings::{Readings, shaped};
use super::source::{Source, shown};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Matrix};

const BLANK: u8 = b' ';
const OTHER: u8 = b'?';
const ZEROS: &[u8] = b"0.o";
/// So many fields of a header, or labels, are looked at.
const JUDGED: usize = 4096;

/// What the layout around the cells says of them.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    /// It is one in which pandas writes, so that even `0,1` may number the lines.
    pub numbered: bool,
    /// The first row is set apart as a header.
    pub headed: bool,
    /// Nothing but entries can stand here.
    pub bare: bool,
    /// Blank cells are zeros even beside written ones, and are never padding.
    pub typeset: bool,
}

#[derive(Default)]
pub(super) struct Table {
    /// A byte for each cell that tells its spelling, with slashes as in the inline notation.
    cells: Vec<u8>,
    row: usize,
    column: usize,
    /// The cells of this row that are not blank.
    filled: usize,
    /// The first fields that are no entries, of each part that a reading may begin with.
    others: Vec<Other>,
    /// Where in the text the next cell stands, for a message.
    pub at: usize,
    /// The fields of the first row, and the first field of each row, with a line for each.
    head: String,
    side: String,
}

struct Other {
    part: (usize, usize),
    index: usize,
    at: usize,
    text: String,
}

impl Table {
    #[inline]
    pub fn push(&mut self, field: &str) {
        let cell = spelling(field);
        if self.row == 0 && self.column < JUDGED {
            self.head.extend([field, "\n"]);
        }
        if cell != BLANK && self.filled == 0 && self.row < JUDGED {
            self.side.extend([field, "\n"]);
        }
        let part = (self.row.min(1), self.filled.min(3));
        if cell == OTHER && self.others.iter().all(|other| other.part != part) {
            self.others.push(Other {
                part,
                index: self.cells.len(),
                at: self.at,
                text: shown(field),
            });
        }
        self.cells.push(cell);
        self.column += 1;
        self.filled += usize::from(cell != BLANK);
    }

    pub fn end_row(&mut self) {
        self.cells.push(b'/');
        (self.row, self.column, self.filled) = (self.row + 1, 0, 0);
    }

    pub fn end_layer(&mut self, slashes: usize) {
        self.cells.extend(std::iter::repeat_n(b'/', slashes - 1));
    }

    pub fn has_zero(&self) -> bool {
        self.cells.iter().any(|cell| ZEROS.contains(cell))
    }

    pub fn has_blank(&self) -> bool {
        self.cells.contains(&BLANK)
    }

    fn rows(&self) -> impl Iterator<Item = &[u8]> {
        self.cells[..self.cells.len().saturating_sub(1)].split(|&cell| cell == b'/')
    }

    /// The columns within the blank ones at the edges, and the length of the longest row.
    fn extent(&self) -> (usize, usize, usize) {
        let (mut left, mut right, mut longest) = (usize::MAX, 0, 0);
        for row in self.rows() {
            let is_filled = |&cell: &u8| cell != BLANK;
            left = left.min(row.iter().position(is_filled).unwrap_or(usize::MAX));
            right = right.max(row.iter().rposition(is_filled).map_or(0, |last| last + 1));
            longest = longest.max(row.len());
        }
        (left.min(right), right, longest)
    }

    /// Every reading of the cells. `at` is the text of the first row.
    pub fn readings(&self, source: &Source, at: &str, layout: Layout) -> Readings {
        let (left, right, longest) = self.extent();
        let padded = left > 0 || right < longest;
        let unclear = padded && !layout.typeset && !self.has_zero();
        let (left, right) = if layout.typeset { (0, longest) } else { (left, right) };
        let cut = |header, left, right, typeset| {
            let mut at = at;
            let matrix =
                self.matrix(header, left, right, typeset, |offset| at = &source.text[offset..]);
            matrix.map_err(|error| source.locate(at, error))
        };
        let part = |header, labels: usize| cut(header, left + labels, right, layout.typeset);
        let mut readings = Readings::default();
        if unclear {
            readings.offer(Way::Plain, part(0, 0));
            readings.offer(Way::Blanks, cut(0, 0, longest, true));
            return readings;
        }
        if layout.bare {
            return Readings::of(Way::Plain, part(0, 0));
        }
        let head = self.head.lines().take(right).skip(left).collect_vec();
        let side = self.side.lines().collect_vec();
        let (corner, names) = corner(&head);
        let worded = is_worded(names) && !(names.contains(&"x") && side[1..].contains(&"x"));
        let numbers = counts_from(names).is_some_and(|first| match first {
            0 => names.len() > 2 || layout.numbered || layout.headed || corner > 0,
            1 if names.len() + corner.min(1) > 2 => true,
            _ => layout.headed && corner > 0,
        });
        let header = self.row > 1 && (worded || numbers);
        let below = side.get(1..).unwrap_or_default();
        let labelled = match (header, corner) {
            (false, _) => false,
            (true, 0) if !worded => false,
            (true, 0) if is_run(names) => are_labels(below, false),
            (true, 0) => {
                are_labels(below, layout.numbered)
                    || counts_from(below) == Some(1) && below.len() > 1
            }
            (true, _) => {
                layout.headed
                    || worded && !layout.typeset
                    || are_labels(below, true)
                    || below == ["1", "2"]
            }
        };
        if labelled && right > left + 1 || source.wants(Way::HeaderAndLabels) {
            readings.offer(Way::HeaderAndLabels, part(1, corner.max(1)));
        }
        if header && corner == 0 || source.wants(Way::Header) {
            readings.offer(Way::Header, part(1, 0));
        }
        if !(header && layout.headed) || source.wants(Way::Plain) {
            readings.offer(Way::Plain, part(0, 0));
        }
        let labels = !layout.headed && side.len() == self.row.min(JUDGED) && right > left + 1;
        if labels && are_labels(&side, layout.numbered) && !(header && worded)
            || source.wants(Way::Labels)
        {
            readings.offer(Way::Labels, part(0, 1));
        }
        readings
    }

    /// The matrix below the header, between these columns.
    fn matrix(
        &self,
        header: usize,
        left: usize,
        right: usize,
        typeset: bool,
        mut blame: impl FnMut(usize),
    ) -> Result<Matrix> {
        let body =
            || self.rows().skip(header).map(|row| &row[left.min(row.len())..right.min(row.len())]);
        let has_zero = || body().flatten().any(|cell| ZEROS.contains(cell));
        let has_digit_zero = || body().flatten().any(|&cell| cell == b'0');
        let blanks = typeset || (self.has_blank() && !has_zero());
        let ends_early = blanks && !has_digit_zero();
        if ends_early {
            Board::new(&[
                self.row.saturating_sub(header).max(1),
                right.saturating_sub(left).max(1),
            ])?
            .require_listable()?;
        }
        let (mut text, mut spellings) = (String::with_capacity(self.cells.len()), [None; 2]);
        for (row, cells) in body().enumerate() {
            for (column, cell) in cells.iter().enumerate() {
                let one = match *cell {
                    BLANK if blanks => false,
                    BLANK | OTHER => {
                        let index = std::ptr::from_ref(cell).addr() - self.cells.as_ptr().addr();
                        let other = self
                            .others
                            .iter()
                            .find(|other| other.index == index)
                            .inspect(|other| blame(other.at));
                        let unknown = if *cell == BLANK { "" } else { "text" };
                        return Err(entry::unfit(
                            row + 1,
                            column + 1,
                            other.map_or(unknown, |other| &other.text),
                        ));
                    }
                    spelling => {
                        let one = !ZEROS.contains(&spelling);
                        let known = *spellings[usize::from(one)].get_or_insert(spelling);
                        if known != spelling && !typeset {
                            fail!(
                                Input,
                                "row {} spells {} in a second way, so it may be a ruler, or rows may be left out",
                                row + 1,
                                u8::from(one)
                            );
                        }
                        one
                    }
                };
                text.push(if one { '1' } else { '0' });
            }
            if ends_early && (typeset || !cells.is_empty()) {
                text.extend(std::iter::repeat_n('0', right.saturating_sub(left + cells.len())));
            }
            text.push('/');
        }
        require!(!text.is_empty(), Input, "there are no rows under the header");
        // A last line of slashes adds an axis.
        text.truncate(text.len() - usize::from(!text.ends_with("//")));
        match text.as_bytes().split(|&byte| byte == b'/').map(<[u8]>::len).all_equal_value() {
            // Plain rows become entries in place, which spares a copy.
            Ok(width @ 1..) => {
                let entries = text.into_bytes().into_iter().filter(|&byte| byte != b'/');
                let entries: Vec<bool> = entries.map(|byte| byte == b'1').collect();
                shaped(&[entries.len() / width, width], entries)
            }
            _ => text.parse(),
        }
    }
}

/// Symbols that share a byte may stand for the same entry in one matrix.
#[inline]
fn spelling(field: &str) -> u8 {
    if let &[digit @ (b'0' | b'1')] = field.as_bytes() {
        return digit;
    }
    match (field, entry::value(field)) {
        ("", _) => BLANK,
        ("#", _) => b'#',
        (_, None) => OTHER,
        ("." | "o" | "·" | "⋅", _) => b'.',
        ("○" | "◦" | "□", _) => b'o',
        ("x" | "X" | "×", _) => b'x',
        ("*", _) => b'*',
        (_, Some(true)) if !field.is_ascii() => b'b',
        (_, Some(one)) => b'0' + u8::from(one),
    }
}

/// How many fields of a header stand above labels, and the names of the other columns.
pub(super) fn corner<'a, 'b>(head: &'b [&'a str]) -> (usize, &'b [&'a str]) {
    let mut corner = head.iter().take_while(|field| is_corner(field)).count();
    if let [name, numbers @ ..] = &head[corner..]
        && is_name(name)
        && name.rsplit(' ').next().and_then(entry::value).is_none()
        && counts_from(numbers) == Some(0)
    {
        corner += 1;
    }
    (corner, &head[corner..])
}

fn is_corner(field: &str) -> bool {
    let names = ["", "id", "index", "level_0"];
    field.starts_with("Unnamed:") || names.iter().any(|name| field.eq_ignore_ascii_case(name))
}

/// Whether the fields name columns. A few may be entries too, as in `x,y,z`.
pub(super) fn is_worded(fields: &[&str]) -> bool {
    let is_other =
        |field: &&str| is_corner(field) || (entry::value(field).is_some() && field.len() > 1);
    let named = 2 * fields.iter().filter(|field| is_name(field)).count() >= fields.len().max(1);
    let has_digit = fields.iter().any(|field| matches!(*field, "0" | "1" | "." | "*"));
    (named || is_run(fields))
        && !has_digit
        && !fields.iter().any(is_other)
        && fields.iter().all_unique()
}

fn are_labels(fields: &[&str], numbered: bool) -> bool {
    let counted = match counts_from(fields) {
        Some(0) => numbered || fields.len() > 2,
        Some(1) => fields.len() > 2,
        _ => false,
    };
    counted
        || (fields.first().is_some_and(|first| first.len() > 1 || is_name(first))
            && is_worded(fields))
}

/// The first of these numbers, if each is one more than the last.
pub(super) fn counts_from(fields: &[&str]) -> Option<usize> {
    let first: usize = fields.first()?.parse::<u32>().ok()? as usize;
    fields.iter().zip(first..).all(|(field, number)| *field == number.to_string()).then_some(first)
}

/// The number in a name such as `V12` or `[,12]`, and what stands before it.
pub(super) fn numbered(name: &str) -> Option<(&str, usize)> {
    let (stem, number) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
    Some((stem, number.trim_end_matches(']').parse::<u32>().ok()? as usize))
}

/// Whether names follow one another, as `a,b,c` and `V1,V2` do, so that the first is no corner.
fn is_run(names: &[&str]) -> bool {
    let follows = |(left, right): (&&str, &&str)| match (left.as_bytes(), right.as_bytes()) {
        (&[left], &[right]) => left.is_ascii_alphabetic() && left + 1 == right,
        _ => numbered(left).is_some_and(|(stem, n)| {
            stem.starts_with(char::is_alphabetic) && numbered(right) == Some((stem, n + 1))
        }),
    };
    names.len() > 1 && names.iter().tuple_windows().all(follows)
}
