//! The grammar of a row on each line: drawings, CSV and its kin, and what programs print.

use itertools::Itertools;

use super::line::{Class, Line};
use super::readings::Readings;
use super::source::{Source, column, indent, offset, shown};
use super::split::{Separators, Splitter, words};
use super::table::{self, Layout, Table};
use super::token::fields;
use super::{Way, drawing, entry};
use crate::error::{Result, require};
use crate::matrix::{Board, Matrix};

/// Some rows, and what stands around them.
pub(super) struct Grid<'a, L> {
    pub source: &'a Source<'a>,
    /// Only rows, and the slashes between layers.
    pub lines: L,
    pub separator: Option<u8>,
    /// The line of text right above, which is a title or a header.
    pub above: Option<&'a str>,
    /// Whether the rows are known not to come from a data frame.
    pub bare: bool,
    /// Whether any empty line, among the rows or beside them, could be a row of blanks.
    pub hollow: bool,
    /// Whether the block above said that more columns follow.
    pub continued: bool,
}

#[derive(Default)]
pub(super) struct Found {
    pub readings: Readings,
    /// Whether the line above was taken for a header.
    pub took_above: bool,
    /// The first and the last field of a header.
    pub header: Option<[String; 2]>,
    /// Whether the header says that more columns follow.
    pub continues: bool,
}

impl<'a, L: Iterator<Item = Line<'a>> + Clone> Grid<'a, L> {
    pub fn read(&self, splitter: &mut Splitter) -> Result<Found> {
        let (source, separator) = (self.source, self.separator);
        let mut rest = self.lines.clone();
        let Some(first) = rest.next() else { return Ok(Found::default()) };
        let second = rest.clone().next();
        let bare = self.bare || first.bracketed;
        let numbered = !bare && (separator.is_some() || is_printed(first.body, second));
        let layout = Layout { numbered, bare: first.bracketed, ..Layout::default() };
        let is_spread = separator.is_none() && words(first.body).exactly_one().is_ok_and(spreads);
        if first.bracketed || is_spread && self.above.is_some() {
            return Ok(Found { readings: self.plain(splitter, layout)?, ..Found::default() });
        }
        if let Some(above) = self.above
            && let Some(found) = self.headed(splitter, above, self.lines.clone(), layout)?
        {
            return Ok(Found { took_above: true, ..found });
        }
        if let Some(size) = second.and_then(|second| size_line(first.body, second.body)) {
            let mut separators = Separators::default();
            rest.clone().for_each(|line| separators.note(&line));
            let grid = Grid { lines: rest, separator: separators.separator(), ..*self };
            let mut readings = grid.plain(splitter, Layout { bare: true, ..Layout::default() })?;
            readings.require_size(source, first.body, &size);
            // `1 2` above `0 1` may as well be a matrix with a wrong entry.
            readings.doubtful |= size.sides() == [1, 2];
            return Ok(Found { readings, ..Found::default() });
        }
        // A printed frame with numbered columns has nothing above its labels.
        if separator.is_none()
            && second.is_some_and(|second| indent(first.body) > indent(second.body))
            && let Some(found) = self.headed(splitter, first.body, rest, layout)?
        {
            return Ok(found);
        }
        Ok(Found { readings: self.plain(splitter, layout)?, ..Found::default() })
    }

    /// The readings of the rows alone, of which the first may still be a header.
    fn plain(&self, splitter: &mut Splitter, mut layout: Layout) -> Result<Readings> {
        let (source, separator) = (self.source, self.separator);
        let at = self.lines.clone().next().map_or(&source.text[..0], |line| line.whole);
        let mut table = Table::default();
        layout.bare |= self.fill(&mut table, self.lines.clone(), splitter)?;
        let rows = self.lines.clone().map(|line| line.body);
        let layered = || self.lines.clone().any(|line| line.class == Class::Slashes);
        let mut readings = table.readings(source, at, layout);
        if !table.has_zero() {
            let drawn = separator.is_none()
                && !drawing::is_even(rows.clone().filter(|row| !row.contains('/')));
            if self.hollow && (drawn || table.has_blank() || separator.is_some())
                || drawn && layered()
            {
                let cause =
                    "starts rows with blanks that could be padding or zeros; write the zeros";
                return Err(source.refusal(at, cause));
            }
            if drawn {
                readings.extend(drawing::with_blanks(rows));
            }
        } else if separator.is_none()
            && let Some(gap) = drawing::wide_gap(rows.clone())
        {
            let family = drawing::side_by_side(rows, gap);
            // Only we draw with dots and so wide a gap.
            if gap >= drawing::GAP && !at.contains('0') {
                readings = Readings::default();
            }
            readings.offer_all(Way::Family, family);
        }
        Ok(readings)
    }

    /// The readings of the rows under a line, if that can be their header.
    fn headed(
        &self,
        splitter: &mut Splitter,
        header: &'a str,
        rows: L,
        layout: Layout,
    ) -> Result<Option<Found>> {
        let (source, separator) = (self.source, self.separator);
        let Some(row) = rows.clone().next() else { return Ok(None) };
        let continues = header.trim_end().ends_with(" \\");
        let header = header.trim_end_matches([' ', '\\']);
        let (mut width, mut length) = (0, 0);
        splitter.split(row.body, separator, |_| width += 1);
        splitter.split(header, separator, |_| length += 1);
        let short = length + 1 == width;
        if !short && length != width {
            return Ok(None);
        }
        let head = splitter.fields(&header.replace("Unnamed: ", "Unnamed:"), separator);
        let head = head.iter().map(String::as_str).collect_vec();
        let filled = head.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1);
        let (corner, names) = table::corner(&head[..filled]);
        let worded = table::is_worded(names);
        let aligned =
            separator.is_none() && is_aligned(header, row.body, continues || self.continued);
        let is_title = match separator {
            None => !aligned && is_sentence(header),
            Some(_) => {
                filled < length && head.iter().filter(|field| !field.is_empty()).count() == 1
            }
        };
        if is_title && !lists_places(names) {
            return Ok(None);
        }
        let counts = table::counts_from(names).is_some_and(|first| match first {
            0 => short || separator.is_some(),
            1 if !self.continued => names.len() > 1,
            _ => self.continued,
        });
        if !worded && !counts {
            // Where a header has a gap, a column that is no part of the matrix may lie under it.
            let has_gap =
                separator.is_some() && !short && names.iter().any(|name| entry::is_name(name));
            let cause =
                "could be a header, but one of its columns could be an index; name each once";
            return match has_gap && !names.iter().any(|name| entry::value(name).is_some()) {
                true => Err(source.refusal(header, cause)),
                false => Ok(None),
            };
        }
        let mut table = Table::default();
        short
            .then_some("")
            .into_iter()
            .chain(head.iter().copied())
            .for_each(|name| table.push(name));
        table.end_row();
        self.fill(&mut table, rows.clone(), splitter)?;
        let headed = !short || aligned;
        let mut readings = table.readings(source, header, Layout { headed, ..layout });
        if !headed && worded {
            if !readings.is_sound() || !are_counted(rows.clone()) {
                readings = Readings::default();
            }
            readings.extend(self.plain(splitter, layout)?);
        }
        readings.doubtful |= !headed && !worded;
        if lists_places(names) {
            readings
                .offer(Way::Places, places(rows.map(|row| row.body), corner + usize::from(short)));
            readings.doubtful = true;
        }
        let ends =
            names.first().zip(names.last()).filter(|_| headed && (aligned || names.len() > 1));
        let header = ends.map(|(first, last)| [first, last].map(|name| (*name).to_owned()));
        Ok(Some(Found { readings, took_above: false, header, continues }))
    }

    /// Adds the rows, and tells whether they are such that none can have a label.
    fn fill(&self, table: &mut Table, lines: L, splitter: &mut Splitter) -> Result<bool> {
        let (source, separator) = (self.source, self.separator);
        let (mut pacer, mut spread, mut spaced, mut layered) =
            (source.stop.pacer(), false, false, false);
        let mut bracketed = None;
        for line in lines {
            pacer.spend(line.whole.len() + 8)?;
            table.at = offset(source.text, line.whole);
            if line.class == Class::Slashes {
                table.end_layer(line.body.trim().len());
                layered = true;
                continue;
            }
            let word = separator.is_none().then(|| words(line.body).exactly_one().ok()).flatten();
            match word.map(|word| word.trim_matches(['"', '\''])).filter(|word| spreads(word)) {
                Some(word) => {
                    word.split_inclusive(|_| true).for_each(|symbol| table.push(symbol));
                    spread = true;
                }
                None => {
                    splitter.split(line.body, separator, |field| table.push(field));
                    spaced |= word.is_none();
                }
            }
            table.end_row();
            let mixed = spread && spaced && line.body.contains(['0', '.']);
            if mixed || *bracketed.get_or_insert(line.bracketed) != line.bracketed {
                return Err(source.refusal(line.whole, "is not written like the rows above it"));
            }
        }
        Ok(spread || layered)
    }
}

/// Whether a row's only word is to be taken a symbol at a time. A slip such as `1O1` is.
fn spreads(word: &str) -> bool {
    word.len() > 1
        && (entry::is_row(word)
            || entry::value(word).is_none()
                && word.chars().filter(|&c| entry::is_letter(c)).nth(1).is_none()
                && !entry::is_spreadsheet_error(word)
                && !(word.contains('.') && word.contains(|c: char| c.is_ascii_digit())))
}

/// The size on a first line such as `2 3`.
fn size_line(line: &str, next: &str) -> Option<Board> {
    let (height, width) = fields(line)
        .map(|field| field.parse().ok().filter(|_| !field.starts_with('0')))
        .collect_tuple()?;
    let sides: [usize; 2] = [height?, width?];
    let is_row = fields(line).all(entry::is_row) && fields(next).all(entry::is_row);
    (sides != [1, 1] && !is_row && indent(line) <= indent(next)).then(|| Board::new(&sides).ok())?
}

/// Whether the spaces are such as pandas prints. People type one, and MATLAB indents its rows.
fn is_printed(first: &str, second: Option<Line>) -> bool {
    let margin = second.map_or(usize::MAX, |second| indent(second.body)).min(indent(first));
    let gap = first.trim().split_once(' ').map(|(_, rest)| indent(rest) + 1);
    gap.is_none_or(|gap| gap == 2 || gap > 2 && margin < 2)
}

/// Whether a header leaves room for the row's label, and ends where the row does.
fn is_aligned(header: &str, row: &str, wrapped: bool) -> bool {
    let end = |line: &str| line.trim_end().chars().count();
    let label = words(row).next().map_or(0, |label| column(row, label) + label.chars().count());
    indent(header) >= label && (wrapped || end(header) == end(row))
}

fn is_sentence(line: &str) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.chars().all(char::is_alphabetic);
    !line.starts_with(' ') && !line.contains("  ") && line.split([' ', ':']).any(is_word)
}

/// Whether the first fields of the rows could be labels: they count up, or are no entries.
fn are_counted<'a>(rows: impl Iterator<Item = Line<'a>>) -> bool {
    let labels = rows.take(3).filter_map(|row| fields(row.body).next()).collect_vec();
    table::counts_from(&labels).is_some()
        || labels.iter().all(|label| entry::value(label).is_none())
}

fn lists_places(names: &[&str]) -> bool {
    let pairs =
        ["row col", "row column", "rows cols", "r c", "i j", "x y", "from to", "source target"];
    let (pair, value) = names.split_at(names.len().min(2));
    let values = ["value", "val", "v", "data", "entry", "weight"];
    pairs.contains(&pair.join(" ").to_lowercase().as_str())
        && value.iter().all(|name| values.contains(&name.to_lowercase().as_str()))
}

/// The least matrix with these ones. The places count from 1, unless there is a 0 among them.
fn places<'a>(rows: impl Iterator<Item = &'a str>, labels: usize) -> Result<Matrix> {
    let mut cells = Vec::new();
    for row in rows {
        let mut numbers = fields(row).skip(labels);
        let place = numbers
            .by_ref()
            .take(2)
            .filter_map(|number| number.parse::<u16>().ok())
            .collect_array();
        let one = numbers.next().map_or(Some(true), entry::value);
        require!(place.is_some() && one.is_some(), Input, "`{}` is no place of a 1", shown(row));
        cells.extend(place.zip(one));
    }
    let base = cells.iter().all(|(place, _)| !place.contains(&0));
    let index = |number: u16| usize::from(number) - usize::from(base);
    let side =
        |axis: usize| cells.iter().map(|(place, _): &([u16; 2], _)| index(place[axis]) + 1).max();
    let board = Board::new(&[side(0).unwrap_or(0), side(1).unwrap_or(0)])?;
    board.require_listable()?;
    let mut entries = vec![false; board.cells()];
    cells.iter().for_each(|(place, one)| entries[board.cell(&place.map(index))] |= one);
    Matrix::new(board, entries)
}
