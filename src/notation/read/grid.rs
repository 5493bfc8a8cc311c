//! The grammar of a row on each line: drawings, CSV and its kin, and what programs print.

use itertools::Itertools;

use super::blocks::Columns;
use super::drawing::{self, Rows, offer_blanks};
use super::line::{Class, Lines};
use super::readings::{FAMILY, PLACES};
use super::table::{Layout, Table};
use super::token::{PARTINGS, cells, fields};
use super::{Outcome, Readings, Source, entry, indent, names};
use crate::error::Result;
use crate::matrix::Board;

/// In order of precedence: a comma may be a decimal one.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];

pub(super) struct Grid<'a> {
    pub lines: Lines<'a>,
    pub layout: Layout,
}

impl<'a> Grid<'a> {
    /// Takes the line of text `above` if that is a header, and leaves it if it is a title.
    pub fn read(mut self, above: &mut &'a str) -> Result<(Readings, Columns)> {
        let [first, second] = [0, 1].map(|index| self.lines.rows().nth(index).unwrap_or_default());
        let (source, separator) = (self.lines.source, separator(self.lines.rows()));
        self.layout.bare |= separator == ' ' && entry::spreads(first);
        self.layout.numbered &= !(is_matlabs(first) && (second.is_empty() || is_matlabs(second)));
        self.layout.labelled = names::has_r_label(above, first, separator);
        let header = |line, row| names::header(line, row, separator).filter(|_| !self.layout.bare);
        let (mut head, size) = (header(above, first), size(first, second));
        let line = if head.is_some() { std::mem::take(above) } else { first };
        if let Some(size) = size.filter(|_| head.is_none() && !self.layout.bare) {
            (_, self.layout.bare) = (self.lines.next(), true);
            let mut readings = self.readings(&[], self::separator(self.lines.rows()))?;
            readings.require_size(source, first, &size);
            // `1 2` above `0 1` may as well be a matrix with a wrong entry.
            readings.doubtful |= size.sides() == [1, 2];
            return Ok((readings, Columns::default()));
        } else if head.is_none() && separator == ' ' && indent(first) > indent(second) {
            // A frame with numbered columns has nothing above its labels.
            head = header(first, second).inspect(|_| _ = self.lines.next());
        }
        let head = head.unwrap_or_default();
        let (corner, names) = names::corner(&head);
        let cause = "could be a header, but one of its columns could be an index; name each once";
        source.require(!names.iter().any(|name| names::is_corner(name)), line, cause)?;
        let mut readings = self.readings(&head, separator)?;
        if names::lists_places(names) {
            readings.offers.push((PLACES, places(source, self.lines.rows(), corner)));
            readings.doubtful = true;
        }
        let number = |name: Option<&&str>| Some(names::numbered(name?)?.1);
        let numbers = number(names.first()).zip(number(names.last())).filter(|_| head.len() > 1);
        let continue_below = line.trim_end().ends_with(" \\");
        Ok((readings, Columns { named: !head.is_empty(), numbers, are_new: false, continue_below }))
    }

    fn readings(&self, header: &[&'a str], separator: char) -> Result<Readings> {
        let (source, at, mut style) = (self.lines.source, self.lines.rest, None);
        let mut table = Table::new(at, Layout { headed: !header.is_empty(), ..self.layout });
        header.iter().for_each(|name| table.push(name));
        table.end_rows(header.len().min(1));
        for line in self.lines.clone() {
            source.pace(line.whole.len())?;
            if line.class == Class::Slashes {
                table.end_rows(line.body.trim().len() - 1);
                (table.layout.bare, table.layout.hollow) = (true, true);
            } else if line.class == Class::Row {
                cells(line.body, separator).for_each(|cell| table.push(cell));
                table.end_rows(1);
                let own = (line.bracketed, entry::spreads(line.body));
                let known = *style.get_or_insert(own);
                let is_alike = known == own || known.0 == own.0 && drawing::is_sparse(line.body);
                source.require(is_alike, line.whole, "is not written like the rows above it")?;
            }
        }
        let (mut readings, rows) = (table.readings(source), self.lines.rows());
        let is_drawing = separator == ' ' && header.is_empty();
        if !table.has_zero() {
            let rows = rows.filter(|row| !row.contains('/'));
            let sparse = separator != ' ' || is_drawing && offer_blanks(&mut readings, rows);
            let cause = "starts rows with blanks that could be padding or zeros; write the zeros";
            source.require(!(sparse && table.layout.hollow), at, cause)?;
        } else if is_drawing && let Some(gap) = rows.clone().next().and_then(drawing::wide_gap) {
            readings.offers.push((FAMILY, drawing::side_by_side(rows, gap)));
        }
        Ok(readings)
    }
}

/// What parts the entries of the first row that has several, or else stands beside any.
fn separator<'a>(mut rows: impl Rows<'a>) -> char {
    let is_block = |cell: &str| fields(cell).take(2).filter_map(entry::value).count() == 2;
    let inner = rows.clone().find_map(|row| {
        let row = row.trim_matches(PARTINGS).rsplit(",]").next().unwrap_or_default();
        let found = SEPARATORS.into_iter().find(|&separator| match separator {
            '\t' if row.contains(",\t") || row.contains(";\t") => false,
            _ => row.contains(separator) && !(separator == '|' && row.split('|').any(is_block)),
        });
        found.or((row.contains(' ') || entry::spreads(row)).then_some(' '))
    });
    let beside = |row: &str| SEPARATORS.into_iter().find(|&separator| row.contains(separator));
    inner.or_else(|| rows.find_map(beside)).unwrap_or(' ')
}

/// The size on a first line such as `2 3`.
fn size(line: &str, next: &str) -> Option<Board> {
    let side = |field: &str| field.parse().ok().filter(|_| !field.starts_with('0'));
    let (height, width) = fields(line).map(side).collect_tuple().filter(|_| !next.is_empty())?;
    let is_row = line.split_whitespace().chain(fields(next)).all(entry::is_row);
    let is_ones = [height?, width?] == [1, 1] || [line, next].into_iter().all(drawing::is_sparse);
    let is_size = !is_ones && !is_row && indent(line) <= indent(next);
    Board::new(&[height?, width?]).ok().filter(|_| is_size)
}

/// MATLAB and Octave put as many spaces before the first entry as before the next, unlike pandas.
fn is_matlabs(row: &str) -> bool {
    let gap = row.trim().find(' ').map(|at| indent(&row.trim()[at..]));
    gap.is_some_and(|gap| gap > 2 && indent(row) >= gap)
}

/// The least matrix with these ones. The places count from 1, unless there is a 0 among them.
fn places<'a>(source: &Source, rows: impl Rows<'a>, labels: usize) -> Outcome {
    let mut cells = Vec::new();
    for line in rows {
        let mut numbers = fields(line).skip(labels);
        let mut index = || numbers.next()?.parse::<u16>().ok().map(usize::from);
        match (index(), index(), numbers.next().map_or(Some(true), entry::value)) {
            (Some(row), Some(column), Some(one)) => cells.push((row, column, one)),
            _ => source.refuse(line, "is no place of a 1")?,
        }
    }
    let base = usize::from(cells.iter().all(|&(row, column, _)| row > 0 && column > 0));
    drawing::least_with(cells.iter().map(|&(row, column, one)| ([row - base, column - base], one)))
}
