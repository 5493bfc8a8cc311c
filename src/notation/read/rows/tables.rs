//! Tables with a header, as pandas, R and spreadsheets write them. Only a header can show that the
//! first column holds labels, or that more columns follow below.

use itertools::Itertools;

use super::grid::{self, cells, without_r_label};
use crate::error::Result;
use crate::matrix::Matrix;
use crate::notation::read::array::joined;
use crate::notation::read::entry::{self, is_letter, is_row};
use crate::notation::read::prose::{self, is_text};
use crate::notation::read::source::{RULE, Source, indent, lines, offset};

const INDEX_NAMES: [&str; 12] =
    ["id", "index", "idx", "row", "rows", "name", "label", "no", "nr", "i", "n", "Unnamed: 0"];

/// A header's cells. pandas ends one with `\` if more columns follow.
fn names(header: &str) -> impl Iterator<Item = &str> + Clone {
    cells(header.trim_end_matches([' ', '\\']))
}

/// Whether two names follow each other, as `V9` and `V10` or `a` and `b` do.
fn in_series((earlier, later): (&str, &str)) -> bool {
    let numbered = |name: &str| {
        let name = name.trim_end_matches(']');
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<u32>().ok()?))
    };
    match (earlier.as_bytes(), later.as_bytes()) {
        (&[a], &[b]) if a.is_ascii_alphabetic() => b == a + 1,
        _ => numbered(earlier)
            .zip(numbered(later))
            .is_some_and(|((a, m), (b, n))| a == b && n.checked_sub(1) == Some(m)),
    }
}

fn is_series<'a>(names: impl Iterator<Item = &'a str> + Clone) -> bool {
    names.clone().nth(1).is_some() && names.tuple_windows().all(in_series)
}

/// Whether a line could be a header: it has numbers that count up, or names that are no entries.
fn has_names(line: &str) -> bool {
    let names = names(line)
        .enumerate()
        .filter(|(at, name)| *at > 0 || !name.is_empty())
        .map(|(_, name)| name);
    let is_name = |name: &str| {
        !is_row(name)
            && (name.contains(is_letter) || name.starts_with("[,") || name.starts_with(['x', 'X']))
    };
    let counted = names
        .clone()
        .nth(1)
        .is_none_or(|_| is_series(names.clone().skip(1)) || names.clone().count() == 2);
    let numbers = counted && names.clone().skip(1).all(|name| name.parse::<u32>().is_ok());
    let first = names.clone().next().unwrap_or_default();
    without_r_label(line).len() == line.len()
        && !first.is_empty()
        && (is_series(names.clone())
            || names.clone().all(is_name)
            || (names.clone().count() == 1 && first.parse::<u32>().is_ok())
            || (numbers
                && is_name(first)
                && names.clone().nth(1) == Some("0")
                && (names.clone().nth(3).is_some() || INDEX_NAMES.contains(&first))
                && is_series(names.skip(1))))
}

/// What a table's first column holds.
struct FirstColumn {
    /// Whether it counts up from 0 or 1, as an index does.
    counts: bool,
    /// Whether it holds anything that is no entry.
    foreign: bool,
    /// Whether it is all words.
    wordy: bool,
}

impl FirstColumn {
    fn of<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Self {
        let labels = rows.filter_map(|row| cells(row).next());
        let start = usize::from(labels.clone().next() == Some("1"));
        Self {
            counts: (start..)
                .zip(labels.clone())
                .all(|(number, label)| label.parse() == Ok(number)),
            foreign: labels.clone().any(|label| !label.is_empty() && !is_row(label)),
            wordy: labels
                .clone()
                .all(|label| label.contains(is_letter) && entry::value(label).is_none()),
        }
    }
}

/// The rows below a header, as far as the next one, and what follows them.
fn rows_below<'a>(source: Source<'a>, text: &'a str) -> (&'a str, &'a str) {
    let is_header = |line: &&str| {
        let entries_follow = cells(line).nth(1).is_some()
            && cells(line).skip(1).all(|cell| entry::value(cell).is_some());
        let numbers_column = cells(line).nth(1).is_none()
            && indent(line) > 0
            && line.trim().parse::<u32>().is_ok_and(|n| n > 9);
        !entries_follow && (!is_row(line) || numbers_column) && has_names(line)
    };
    // pandas gives the name of its index a line of its own.
    let is_index_name =
        |line: &&str| indent(line) == 0 && cells(line).nth(1).is_none() && is_text(line);
    let text = lines(text)
        .next()
        .filter(is_index_name)
        .map_or(text, |name| source.between(name, &text[text.len()..]));
    text.split_at(lines(text).find(is_header).map_or(text.len(), |header| offset(text, header)))
}

/// How many fields of each row are labels, or `None` if the line is no header of these rows.
fn labels(source: Source, header: &str, rows: &str) -> Result<Option<usize>> {
    let filled = lines(rows).filter(|row| cells(row).any(|cell| !cell.is_empty()));
    let Some(row) = filled.clone().next() else { return Ok(None) };
    if !has_names(header) {
        return refuse_unnamed_index(source, header, filled).map(|()| None);
    }
    let (count, width) = (names(header).count(), cells(row).count());
    let corner = names(header).next().unwrap_or_default();
    let column = FirstColumn::of(filled.clone());
    let plausible = column.counts || column.foreign;
    let unclear = || {
        Err(source.refusal(
            header,
            "could head a column of row labels, or of entries; leave out the labels or this line",
        ))
    };
    let of_entries = is_row(header);
    // `0 1` is a header only above an index.
    if of_entries && !(names(header).find(|name| !name.is_empty()) == Some("0") && column.counts) {
        return Ok(None);
    }
    if count + 1 == width {
        let ends =
            |line: &'_ str| cells(line).map(|cell| offset(line, cell) + cell.len()).collect_vec();
        let aligned = indent(header) > 0
            && count < 1 << 16
            && ends(header.trim_end_matches([' ', '\\'])) == ends(row)[1..];
        let quoted = row.starts_with('"') && !row.trim_end().ends_with('"');
        let series = is_series(names(header));
        // pandas lines up wide numbers at their left.
        let numbered = series && corner == "0" && indent(header) > indent(row) && !of_entries;
        let sure = (numbered && column.counts)
            || (aligned && (count > 1 || column.foreign))
            || quoted
            || (column.foreign && (column.counts || (series && column.wordy)));
        let tabular = aligned
            || series
            || indent(header) > indent(row)
            || header.trim().contains("  ")
            || header.contains('\t');
        return match (sure, plausible) {
            (true, true) => Ok(Some(1)),
            (true, false) if !of_entries => unclear(),
            (false, _) if column.counts && tabular && (!of_entries || aligned) => unclear(),
            _ => Ok(None),
        };
    }
    if count != width || corner == "0" && of_entries {
        return Ok(None);
    }
    if corner.is_empty() {
        return match cells(row).next() == Some("") {
            true => Ok((!of_entries && is_series(names(header).skip(1))).then_some(0)),
            // `,0,1` may be a row with a blank cell.
            false
                if of_entries && !column.foreign && !source.between(header, row).contains(RULE) =>
            {
                unclear()
            }
            false if plausible => Ok(Some(1)),
            false => unclear(),
        };
    }
    let (series, rest_series) = (is_series(names(header)), is_series(names(header).skip(1)));
    let delimited = header.contains([',', ';', '\t', '|']);
    let names_index = INDEX_NAMES.iter().any(|name| corner.eq_ignore_ascii_case(name))
        && (delimited || rest_series);
    if !series && width > 1 && !corner.starts_with("[,") {
        if plausible
            && (names_index || (rest_series && (column.wordy || (column.counts && column.foreign))))
        {
            return Ok(Some(1));
        }
        if names_index || (rest_series && column.counts) {
            return unclear();
        }
    }
    // With one stray number, as in `0 1 2`, it may be a row with a slip in it.
    let slip = corner.parse::<u32>().is_ok()
        && names(header).filter(|name| entry::value(name).is_none()).nth(1).is_none();
    let of_r = corner.starts_with("[,") || without_r_label(row).len() < row.len();
    Ok((of_r || (series && !slip)).then_some(0))
}

/// Refuses names that leave out a column which counts up, as they would an index.
fn refuse_unnamed_index<'a>(
    source: Source,
    header: &str,
    rows: impl Iterator<Item = &'a str> + Clone,
) -> Result<()> {
    let named = cells(header)
        .filter(|name| name.contains(is_letter) || name.parse().is_ok_and(|n: u32| n > 1))
        .count();
    let blanks = cells(header).positions(str::is_empty).take(3).collect_vec();
    let counts = |&column: &usize| {
        let labels =
            rows.clone().map(|row| cells(row).nth(column).and_then(|label| label.parse().ok()));
        [0usize, 1].iter().any(|&start| {
            (start..).zip(labels.clone()).all(|(number, label)| label == Some(number))
        })
    };
    match named > 1 && blanks.len() < 3 && blanks.iter().any(counts) {
        true => Err(source.refusal(
            header,
            "has no name for a column that could be an index; name the column, or leave it out",
        )),
        false => Ok(()),
    }
}

/// The header of these rows, which is the first of them or one of the last two titles above.
pub(super) fn header<'a>(
    source: Source<'a>,
    titles: &'a str,
    rows: &'a str,
) -> Result<Option<&'a str>> {
    let above = titles.rsplit('\n').filter(|line| lines(line).next().is_some()).take(2);
    for line in lines(rows).take(1).chain(above) {
        let (below, _) = rows_below(source, source.between(line, &rows[rows.len()..]));
        if prose::warning(line).is_none() && labels(source, line, below)?.is_some() {
            let is_r_slice = lines(rows)
                .find(|line| line.starts_with(", ,"))
                .and_then(|line| Some((line, prose::warning(line)?)));
            return is_r_slice
                .map_or(Ok(Some(line)), |(line, cause)| Err(source.refusal(line, cause)));
        }
    }
    Ok(None)
}

/// The matrices of a text that starts with a header.
pub(super) fn read<'a>(source: Source<'a>, mut text: &'a str) -> Result<Vec<Matrix>> {
    let (mut found, mut parts) = (Vec::new(), Vec::new());
    // The first header and label, and the latest header.
    let (mut opening, mut latest) = (None, "");
    while let Some(header) = lines(text).next() {
        let (rows, rest) = rows_below(source, source.between(header, &text[text.len()..]));
        let name = names(header).find(|name| !name.is_empty()).unwrap_or_default();
        let label = lines(rows).next().and_then(|row| entry::words(row).next());
        let (first_name, first_label, skipped) = match opening {
            Some(opening) => opening,
            None => *opening.insert((name, label, labels(source, header, rows)?.unwrap_or(0))),
        };
        if !parts.is_empty() {
            let labelled = skipped > 0 || label == Some("[1");
            let goes_on = latest.trim_end().ends_with('\\')
                || names(latest).last().is_some_and(|last| in_series((last, name)));
            if !labelled || label != first_label || !(goes_on || name == first_name) {
                return Err(source.refusal(
                    header,
                    "stands between rows, and could head more columns or another matrix",
                ));
            }
            if !goes_on {
                if labels(source, header, rows)? != Some(skipped) {
                    return Err(
                        source.refusal(header, "heads a table of another kind than the one above")
                    );
                }
                found.push(joined(&std::mem::take(&mut parts))?);
            }
        }
        let part = grid::matrix(source, lines(rows), skipped)?;
        if skipped > 0
            && part.board().sides()[1] + 1 < names(header).filter(|name| !name.is_empty()).count()
        {
            return Err(source.refusal(header, "names more columns than there are"));
        }
        parts.push(part);
        (latest, text) = (header, rest);
    }
    if latest.trim_end().ends_with('\\') {
        return Err(source.refusal(latest, "says that more columns follow, but none do"));
    }
    found.push(if parts.len() == 1 { parts.remove(0) } else { joined(&parts)? });
    Ok(found)
}
