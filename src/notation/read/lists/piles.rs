//! Matrices that are drawn as piles of bracketed rows, perhaps side by side. A row belongs to the
//! pile that it lines up with.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::error::{Result, require};
use crate::matrix::Matrix;
use crate::notation::read::around::CHANGES;
use crate::notation::read::array::Array;
use crate::notation::read::entry;
use crate::notation::read::source::{Source, first_line, has_blank_line, indent, lines, offset};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    /// Sage's lists, where a comma follows each matrix's last row.
    Sage,
    /// SymPy and Maple put a pair of empty brackets between rows.
    Spaced,
    /// One matrix, with its name beside a middle row.
    Named,
}

/// This line, and those right below it, as far as they have square brackets.
pub(super) fn paragraph<'a>(source: Source<'a>, line: &'a str) -> &'a str {
    let lines = source.after(&line[..0]).split('\n').take_while(|line| line.contains('['));
    lines.last().map_or(line, |last| source.span(line, last))
}

/// How the lines are drawn, unless they are ordinary lists.
pub(super) fn style(paragraph: &str) -> Option<Style> {
    let (first, below) = paragraph.split_once('\n')?;
    if groups(first).next().is_none()
        || paragraph.lines().flat_map(groups).any(|group| group.contains([',', ';']))
    {
        return None;
    }
    let named = |line: &str| {
        line.split_once('[').is_some_and(|(lead, _)| {
            lead.chars().count() == indent(first) && lead.trim_end().ends_with('=')
        })
    };
    if below.lines().flat_map(groups).any(|group| !group.is_empty() && group.trim().is_empty()) {
        Some(Style::Spaced)
    } else {
        (first.trim_start().starts_with('[') && below.lines().any(named)).then_some(Style::Named)
    }
}

/// The insides of a line's innermost square brackets.
fn groups(line: &str) -> impl Iterator<Item = &str> {
    line.split('[').skip(1).filter_map(|rest| Some(rest.split_once(']')?.0))
}

#[derive(Default)]
struct Pile {
    rows: Array,
    height: usize,
    /// Whether another row may come next.
    closed: bool,
}

/// The piles that stand next to each other, by their first and last columns.
#[derive(Default)]
struct Band {
    piles: BTreeMap<(usize, usize), Pile>,
    commas: BTreeSet<usize>,
    enclosed: bool,
}

impl Band {
    fn finish(&mut self) -> Result<Vec<Matrix>> {
        let Self { piles, commas, .. } = std::mem::take(self);
        for (&(_, end), &(start, _)) in piles.keys().tuple_windows() {
            require!(end < start && commas.range(end..start).next().is_some(), Input, "{UNCLEAR}");
        }
        piles.into_values().map(|pile| pile.rows.matrix()).try_collect()
    }
}

const UNCLEAR: &str = "the drawn rows could be several matrices, the layers of one or its blocks; \
                       write each matrix as nested lists";

/// `lead` judges any text at the start of a line.
pub(super) fn read<'a>(
    source: Source<'a>,
    drawing: &'a str,
    style: Style,
    lead: &mut dyn FnMut(&'a str) -> Result<()>,
) -> Result<Vec<Matrix>> {
    let (mut found, mut band, mut above) = (Vec::new(), Band::default(), &drawing[..0]);
    for line in lines(drawing) {
        source.poll()?;
        // Two rows with no empty brackets between them are of two matrices.
        let is_row = |line| groups(line).exactly_one().is_ok_and(|group| !group.trim().is_empty());
        let next = style == Style::Spaced
            && !band.enclosed
            && band.commas.is_empty()
            && is_row(above)
            && is_row(line);
        if next || has_blank_line(source.between(above, line)) {
            found.extend(band.finish()?);
        }
        let label = &line[..line.find('[').unwrap_or(0)];
        let labelled = style != Style::Sage && !label.trim_matches([' ', '(', ',']).is_empty();
        if labelled {
            lead(label)?;
        }
        let (mut rest, mut column) =
            if labelled { (&line[label.len()..], label.chars().count()) } else { (line, 0) };
        let mut groups = groups(rest);
        loop {
            let group = groups.next();
            let outside = group.map_or(rest, |group| &rest[..offset(rest, group) - 1]);
            for (at, symbol) in outside.char_indices() {
                match symbol {
                    ',' => drop(band.commas.insert(column + at)),
                    '[' | ']' | '(' | ')' => band.enclosed = true,
                    ' ' => {}
                    _ => {
                        return Err(source.refusal(
                            first_line(&outside[at..]),
                            format_args!("stands beside the matrix, and {CHANGES}"),
                        ));
                    }
                }
            }
            let Some(group) = group else { break };
            source.poll()?;
            let start = column + outside.len();
            column = start + group.chars().count() + 2;
            rest = &rest[outside.len() + group.len() + 2..];
            let pile = band.piles.entry((start, column - 1)).or_default();
            let filler = group.trim().is_empty();
            require!(filler || !pile.closed, Input, "{UNCLEAR}");
            pile.closed = if style == Style::Spaced { !filler } else { rest.starts_with(',') };
            if !filler {
                pile.height += 1;
                let digit = |(column, word)| {
                    entry::value(word)
                        .map(entry::digit)
                        .ok_or_else(|| source.locate(word, entry::unfit(pile.height, column, word)))
                };
                let row: String = (1..).zip(entry::words(group)).map(digit).try_collect()?;
                pile.rows.push(&row, 1)?;
            }
        }
        above = line;
    }
    found.extend(band.finish()?);
    Ok(found)
}
