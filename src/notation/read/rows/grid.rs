//! The fields of a row, and the matrix that rows make.

use itertools::{Either, Itertools};

use crate::error::{Result, fail};
use crate::matrix::Matrix;
use crate::notation::read::array::Blocks;
use crate::notation::read::entry::{self, is_letter, is_row, words};
use crate::notation::read::prose;
use crate::notation::read::source::{RULE, Source, indent};

/// The line after the label that R puts before a row, such as `[2,]`.
pub(super) fn without_r_label(line: &str) -> &str {
    let labelled = line.trim_start().strip_prefix('[').and_then(|rest| rest.split_once(",] "));
    labelled.filter(|(label, _)| label.parse::<usize>().is_ok()).map_or(line, |(_, row)| row)
}

fn unquoted(field: &str) -> &str {
    if field.len() == 1 && field != " " {
        field
    } else {
        field.trim_matches([' ', '\t', '"', '\''])
    }
}

/// The cells of a line, whatever parts them.
pub(super) fn cells(line: &str) -> impl Iterator<Item = &str> + Clone {
    let line = without_r_label(line).trim_matches(' ');
    let line = line.strip_prefix('|').and_then(|inside| inside.strip_suffix('|')).unwrap_or(line);
    let line = line.strip_suffix(';').filter(|rest| !rest.contains(';')).unwrap_or(line);
    let plain = |field| !unquoted(field).contains([' ', ',', ';', '|']);
    let decimal_comma = |f: &str| {
        f.contains(',') && !f.trim().ends_with(',') && entry::value(unquoted(f)).is_some()
    };
    let tabbed =
        line.contains('\t') && (line.split('\t').all(plain) || line.split('\t').all(decimal_comma));
    // R heads its columns `[,1] [,2]`.
    let delimiter =
        [';', '|', ','].into_iter().find(|&mark| line.contains(mark) && !line.starts_with("[,"));
    match if tabbed { Some('\t') } else { delimiter } {
        Some(delimiter) => Either::Left(line.split(delimiter)),
        None => Either::Right(line.split_ascii_whitespace()),
    }
    .map(unquoted)
}

/// As [`cells`], but a row that is written as one word gives its symbols.
pub(in crate::notation::read) fn fields(line: &str) -> impl Iterator<Item = &str> + Clone {
    let cells = cells(line);
    match cells.clone().filter(|cell| !cell.is_empty()).exactly_one() {
        Ok(only) if cells.clone().nth(1).is_none() || entry::value(only).is_none() => {
            let spreads = entry::spreads(only);
            Either::Left(only.split_inclusive(move |_| spreads))
        }
        _ => Either::Right(cells),
    }
}

/// The rows on a line, which slashes may part. An empty one lies between two slashes.
fn parts(line: &str, alone: bool) -> impl Iterator<Item = &str> {
    // Alone on a line, `1 0; 0 1` is MATLAB's, where `;` ends a row.
    let matlab =
        alone && line.contains(';') && line.split(';').all(|part| fields(part).nth(1).is_some());
    // The slash of `n/a` ends no row.
    let slashed = line.contains('/')
        && (line.split('/').all(|part| part.is_empty() || words(part).all(is_row))
            || !line.contains(is_letter));
    match matlab || slashed {
        true => Either::Left(line.split(move |c| (slashed && c == '/') || (matlab && c == ';'))),
        false => Either::Right([line].into_iter()),
    }
}

/// What must be known of all the rows before any is read.
#[derive(Default)]
struct Survey {
    /// Whether any zero is written out. Then blank cells are padding, and otherwise zeros.
    written: bool,
    /// The columns that are filled in some row.
    filled: Option<(usize, usize)>,
    widest: usize,
    has_blank_row: bool,
    has_tab_row: bool,
    has_blank_cell: bool,
}

impl Survey {
    /// Returns whether the row has anything in it.
    fn add<'a>(&mut self, row: &str, fields: impl Iterator<Item = &'a str>) -> bool {
        if row.trim().is_empty() {
            self.has_tab_row |= row.contains('\t');
            return false;
        }
        let mut any = false;
        for (column, field) in fields.enumerate() {
            self.widest = self.widest.max(column + 1);
            self.has_blank_cell |= field.is_empty();
            if !field.is_empty() {
                any = true;
                self.written = self.written || entry::value(field) == Some(false);
                let (first, end) = self.filled.unwrap_or((column, 0));
                self.filled = Some((first.min(column), end.max(column + 1)));
            }
        }
        self.has_blank_row |= !any;
        any
    }
}

/// The matrix of these lines, each less its first `labels` fields.
pub(super) fn matrix<'a>(
    source: Source<'a>,
    lines: impl Iterator<Item = &'a str> + Clone,
    labels: usize,
) -> Result<Matrix> {
    let Some(first) = lines.clone().next() else { fail!(Input, "a header has no rows below it") };
    let alone = lines.clone().nth(1).is_none();
    let (mut survey, mut blocks) = (Survey::default(), Blocks::after(source.before(first)));
    let (mut above, mut layered) = (&first[..0], false);
    for line in lines.clone() {
        source.poll()?;
        layered |= line.contains("//");
        let filled =
            parts(line, alone).filter(|row| survey.add(row, fields(row).skip(labels))).count();
        if filled > 0 {
            blocks.row(source.between(above, line))
        } else {
            blocks.part(true)
        }
        above = line;
    }
    let (margin, end) = survey.filled.unwrap_or((0, 0));
    let blank_row = survey.has_blank_row || (survey.has_tab_row && survey.has_blank_cell);
    if !survey.written && (margin > 0 || survey.widest > end || blank_row) {
        fail!(Input, "a blank row or column could be padding or zeros; write the zeros out");
    }
    let (mut text, mut row) = (String::new(), 0);
    for line in lines.clone() {
        source.poll()?;
        if row > 0 && line.trim_start().starts_with("[1,] ") {
            return Err(source.refusal(line, "starts the rows again, with no header above it"));
        }
        for (index, part) in parts(line, alone).enumerate() {
            text.extend((index > 0).then_some('/'));
            let fields = fields(part).skip(labels);
            if fields.clone().all(str::is_empty) {
                if labels > 0 && words(part).next().is_some() {
                    return Err(source.refusal(line, "has a label, but no entries"));
                }
                continue;
            }
            text.extend((row > 0 && !text.ends_with('/')).then_some('/'));
            row += 1;
            for (column, field) in (1..).zip(fields.take(end).skip(margin)) {
                let value =
                    entry::value(field).or((field.is_empty() && !survey.written).then_some(false));
                let unfit = || match prose::warning(line) {
                    Some(cause) => source.refusal(line, cause),
                    None => source.locate(line, entry::unfit(row, column, field)),
                };
                text.push(entry::digit(value.ok_or_else(unfit)?));
            }
        }
    }
    if !layered {
        blocks.require_one()?;
    }
    refuse_look_alikes(source, first, lines, survey.written)?;
    text.parse()
}

/// Refuses rows whose layout says more than their entries do.
fn refuse_look_alikes<'a>(
    source: Source<'a>,
    first: &'a str,
    mut lines: impl Iterator<Item = &'a str> + Clone,
    written: bool,
) -> Result<()> {
    let refuse = |line, cause| Err(source.refusal(line, cause));
    if let Some(dots) = lines.clone().find(|line| line.trim() == "...")
        && lines.clone().any(|line| line.contains('0'))
    {
        return refuse(dots, "could be zeros, or say that rows are left out");
    }
    let stops = |line: &str| line.trim_end().len();
    let shifted = |line: &str| {
        !line.contains('/') && (indent(line), stops(line)) != (indent(first), stops(first))
    };
    let pictured =
        !written && first.chars().all(|c| c == ' ' || (c != '1' && entry::symbol(c).is_some()));
    if pictured
        && lines.clone().any(shifted)
        && !lines.clone().any(|line| line.contains([',', ';', '\t']))
    {
        return refuse(
            first,
            "is a row in which spaces could stand for zeros; write the zeros out",
        );
    }
    let ruled =
        lines.clone().nth(1).is_some_and(|second| source.between(first, second).contains(RULE));
    if ruled && first.contains('|') && cells(first).eq(["0", "1"]) {
        return refuse(
            first,
            "could be the header of a table or its first row; take it or the rule out",
        );
    }
    // Where a row's gaps are far wider than its narrowest.
    let wide_gap = |line: &'a str| {
        let plain = line.bytes().all(|byte| b"01 ".contains(&byte)) && line.contains("    ");
        let gaps = || line.trim().split(['0', '1']).map(str::len).filter(|&gap| gap > 0);
        let narrow = plain.then(|| gaps().min())??;
        gaps().position(|gap| gap >= narrow + 3)
    };
    let headed = source
        .before(first)
        .trim_end()
        .rsplit('\n')
        .next()
        .is_some_and(|above| cells(above).count() == cells(first).count());
    if let Some(at) = wide_gap(first)
        && !headed
        && lines.clone().nth(1).is_some()
        && lines.all(|line| wide_gap(line) == Some(at))
    {
        return refuse(
            first,
            "has a wide gap, which could part two matrices; close it, or write one below the other",
        );
    }
    Ok(())
}
