//! A row on each line: drawings, row strings, CSV and its kin, and what programs print.
//!
//! This file cuts the text at its headings, and finds the rows under each.

mod drawings;
mod grid;
mod tables;

use itertools::Itertools;

pub(super) use self::grid::fields;
use self::grid::without_r_label;
use super::around::Around;
use super::array::joined;
use super::entry::{self, is_inline, is_letter, is_row, words};
use super::prose::{self, is_text};
use super::source::{Source, balance, indent, lines};
use super::{Role, lists};
use crate::error::{Result, require};
use crate::matrix::Matrix;
use crate::notation::named::is_named;

/// Whether any row stands outside brackets. Then the brackets are not those of a matrix.
pub(super) fn are_bare(text: &str) -> bool {
    let mut depth = 0;
    lines(text).any(|line| {
        let row = without_r_label(line);
        let bare = (depth == 0 && (is_row(line) || is_named(line)))
            || (row.len() < line.len() && is_row(row))
            || is_cell_heading(line);
        depth = (depth + balance(line, b"[{(", b"]})")).max(0);
        bare
    })
}

/// Octave's `[1,2] =`, above an element of a cell array.
fn is_cell_heading(line: &str) -> bool {
    let index = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix("] ="));
    index.is_some_and(|index| index.split(',').all(|number| number.parse::<usize>().is_ok()))
}

/// The first and last column in a heading such as `Columns 4 through 6:`.
fn column_range(heading: &str) -> Option<(usize, usize)> {
    let range =
        heading.trim().strip_prefix("Column")?.trim_start_matches('s').trim_end_matches(':');
    match range.split_whitespace().take(4).collect_vec()[..] {
        [only] => only.parse().ok().map(|only| (only, only)),
        [first, "through" | "and" | "to" | "-", last] => first.parse().ok().zip(last.parse().ok()),
        _ => None,
    }
}

fn is_weight(line: &str) -> bool {
    line.trim_start().starts_with("weight ")
}

/// Whether a line announces a matrix, as those above our own drawings and R's list items do.
fn is_heading(line: &str) -> bool {
    let line = line.trim();
    let item = line.strip_prefix("[[").and_then(|rest| rest.strip_suffix("]]"));
    is_weight(line)
        || (line.ends_with([':', '=']) && line.chars().any(char::is_alphabetic))
        || item.is_some_and(|number| number.parse::<usize>().is_ok())
        || line
            .strip_prefix('$')
            .is_some_and(|name| !name.is_empty() && name.chars().all(char::is_alphanumeric))
        || is_cell_heading(line)
        || column_range(line).is_some()
        || (prose::has_prompt(line) && is_text(line))
}

/// Each heading, which is empty at first, with the text below it.
fn sections<'a>(source: Source<'a>, inline_only: bool) -> impl Iterator<Item = (&'a str, &'a str)> {
    let mut above = "";
    let headings = lines(source.text).filter_map(move |line| {
        let above = std::mem::replace(&mut above, line);
        if is_heading(line) {
            return Some(line);
        }
        // Mathematica prints a name beside the first row.
        let (label, row) = line.rsplit_once('=')?;
        let label = &line[..=label.len()];
        let lines_up =
            |other: &str| is_row(other) && indent(other) == label.chars().count() + indent(row);
        let first_row = is_row(row)
            && !lines_up(above)
            && lines(source.after(line)).next().is_some_and(lines_up);
        let whole = inline_only && (is_named(row) || words(row).next().is_some_and(is_inline));
        (first_row || whole).then_some(label)
    });
    let ends =
        [&source.text[..0]].into_iter().chain(headings).chain([&source.text[source.text.len()..]]);
    ends.tuple_windows().map(move |(heading, next)| (heading, source.between(heading, next)))
}

pub(super) fn read(source: Source, role: Role) -> Result<Vec<Matrix>> {
    // A printed answer draws its patterns, and then its matrices.
    let of_patterns = |heading: &str| ["Pattern:", "Patterns:"].contains(&heading.trim());
    let weighs = source.text.contains("weight ") && lines(source.text).any(is_weight);
    let is_answer = weighs && lines(source.text).any(of_patterns);
    let is_ours = is_answer || source.text.contains(": verified, for ");
    let inline_only = !lines(source.text)
        .any(|line| is_row(without_r_label(line)) && !words(line).any(is_inline));
    let around = (!is_ours).then(|| Around::new(source));
    let cells = source.text.contains("] =");
    let mut reader = Reader {
        source,
        around,
        inline_only,
        cells,
        found: Vec::new(),
        wide: Vec::new(),
        part: None,
    };
    for (heading, body) in sections(source, inline_only) {
        source.poll()?;
        if !is_answer || of_patterns(heading) == (role == Role::Patterns) {
            reader.section(heading, body)?;
        }
    }
    reader.join()?;
    match reader.part {
        Some(heading) if reader.found.len() > 1 => Err(source.refusal(heading, "may head a part of a matrix; put a line `//` between layers, and no heading between rows")),
        _ => Ok(reader.found),
    }
}

struct Reader<'a> {
    source: Source<'a>,
    /// `None` in our own output, whose sentences change no matrix.
    around: Option<Around<'a>>,
    /// Whether no matrix is written a row on each line.
    inline_only: bool,
    /// Whether a lone brace may enclose Octave's cells.
    cells: bool,
    found: Vec<Matrix>,
    /// The groups of columns so far of a matrix that was too wide for its screen.
    wide: Vec<Matrix>,
    /// A heading such as `Layer 2:`.
    part: Option<&'a str>,
}

impl<'a> Reader<'a> {
    fn section(&mut self, heading: &'a str, body: &'a str) -> Result<()> {
        let (source, cells) = (self.source, self.cells);
        let is_data =
            |line: &&str| !(is_text(line) || (cells && ["{", "}"].contains(&line.trim())));
        let first = lines(body)
            .find(|line| is_data(line) && !line.trim().is_empty())
            .and_then(|_| lines(body).find(is_data));
        let Some(first) = first else {
            return [heading]
                .into_iter()
                .chain(lines(body))
                .try_for_each(|line| self.pass(line, None));
        };
        let last = body.rsplit('\n').filter(|line| lines(line).next().is_some()).find(is_data);
        let mut rows = source.span(first, last.unwrap_or(first));
        let header = tables::header(source, source.between(heading, rows), rows)?;
        if let Some(header) = header {
            rows = source.span(header, rows);
        }
        let width = lines(rows)
            .skip(usize::from(header.is_some()))
            .take(100)
            .map(|row| fields(row).count())
            .max();
        let range = column_range(heading);
        if range.is_none_or(|(first, _)| first == 1) {
            self.join()?;
        }
        self.pass(heading, None)?;
        lines(source.between(heading, rows))
            .try_for_each(|line| self.pass_title(line, rows, width))?;
        let matrices = match header {
            Some(_) => tables::read(source, rows)?,
            None => drawings::read(source, heading.trim(), rows)?,
        };
        if let Some(around) = &mut self.around {
            around.begin(first)?;
            if range.is_none() {
                around.end(&matrices)?;
            }
            let parts = ["layer", "slice", "plane", "row", "column", "columns", "continued", "z"];
            let opening = prose::identifiers(heading).next().unwrap_or_default();
            if range.is_none() && parts.iter().any(|part| opening.eq_ignore_ascii_case(part)) {
                self.part = Some(heading);
            }
        }
        match range {
            Some(range) => self.widen(heading, range, matrices)?,
            None => self.found.extend(matrices),
        }
        let below = source.between(rows, &body[body.len()..]);
        lines(below).try_for_each(|line| self.pass_title(line, rows, width))
    }

    fn pass_title(&mut self, line: &'a str, rows: &str, width: Option<usize>) -> Result<()> {
        let has_entry = words(line).any(|word| entry::value(word).is_some());
        if has_entry
            && !prose::has_prompt(line)
            && lines(rows).take(100).map(|row| words(row).count()).max()
                == Some(words(line).count())
        {
            return Err(self.source.refusal(line, MISTYPED));
        }
        self.pass(line, width)
    }

    /// Passes over a line of text, unless a matrix or a row of this width would be lost with it.
    fn pass(&mut self, line: &'a str, width: Option<usize>) -> Result<()> {
        let Some(around) = &mut self.around else { return Ok(()) };
        if line.trim().is_empty() || ["{", "}"].contains(&line.trim()) {
            return Ok(());
        }
        around.pass(line)?;
        if prose::has_prompt(line) || is_heading(line) {
            return Ok(());
        }
        let stated = |at: usize| {
            let lead = line[..at].trim();
            lead.is_empty() || lead.ends_with(['=', ':']) || lead.ends_with("<-")
        };
        let assigned = lists::start(self.source, line, false).is_some_and(stated);
        if assigned
            || words(line).any(|word| is_named(word) || (self.inline_only && is_inline(word)))
        {
            return Err(self.source.refusal(
                line,
                "holds a matrix among other text; write it alone, or put `#` before the line",
            ));
        }
        match width {
            Some(width) if holds_row(line, width) => Err(self.source.refusal(line, MISTYPED)),
            _ => Ok(()),
        }
    }

    fn widen(
        &mut self,
        heading: &str,
        (first, last): (usize, usize),
        matrices: Vec<Matrix>,
    ) -> Result<()> {
        let next = 1 + self.wide.iter().map(|part| part.board().sides()[1]).sum::<usize>();
        if first != next {
            return Err(self
                .source
                .refusal(heading, format_args!("should start at column {next}")));
        }
        let fits = matches!(&matrices[..], [only] if Some(only.board().sides()[1] - 1) == last.checked_sub(first));
        if !fits {
            return Err(self.source.refusal(heading, "heads another number of columns"));
        }
        require!(
            self.wide.len() < 1 << 12,
            Limit,
            "the matrix comes in too many groups of columns"
        );
        self.wide.extend(matrices);
        Ok(())
    }

    fn join(&mut self) -> Result<()> {
        if !self.wide.is_empty() {
            self.found.push(joined(&std::mem::take(&mut self.wide))?);
        }
        Ok(())
    }
}

const MISTYPED: &str = "could be a title or a mistyped row; if it is a title, put `#` before it";

/// Whether a line of text starts or ends with a row of this width.
fn holds_row(line: &str, width: usize) -> bool {
    let is_digit = |word: &&str| entry::value(word).is_some() && !word.starts_with(is_letter);
    let spelled =
        |word: &str| word.len() == width && word.bytes().all(|byte| b"01".contains(&byte));
    let runs =
        [words(line).take_while(is_digit).count(), words(line).rev().take_while(is_digit).count()];
    let assigned = line
        .rsplit_once(['=', ':'])
        .is_some_and(|(_, row)| is_row(row) && !row.contains('/') && fields(row).count() == width);
    width > 1
        && (assigned
            || runs.contains(&width)
            || words(line).next().is_some_and(spelled)
            || (width > 2 && words(line).next_back().is_some_and(spelled)))
}
