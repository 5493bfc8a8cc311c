//! Drawings in which the place on the line counts: blanks for zeros, and matrices side by side.

use itertools::Itertools;

use super::readings::Readings;
use super::source::{Source, offset};
use super::split::words;
use super::{Role, Way, entry};
use crate::error::{Result, require};
use crate::matrix::{Board, Matrix};

/// The spaces between the drawings that we put side by side.
pub(super) const GAP: usize = 5;

/// The columns of a row's symbols.
fn marks(row: &str) -> impl Iterator<Item = usize> + Clone {
    row.chars().positions(|symbol| !matches!(symbol, ' ' | '\t' | '|' | ',' | ';' | '"' | '\''))
}

/// Whether rows with no zero in them leave no room for one: all are alike, and evenly spaced.
pub(super) fn is_even<'a>(mut rows: impl Iterator<Item = &'a str> + Clone) -> bool {
    let is_symbol = |c: char| matches!(c, ' ' | '#' | '|') || entry::symbol(c) == Some(true);
    let Some(first) = rows.clone().next() else { return true };
    let steps = marks(first).tuple_windows().map(|(left, right)| right - left);
    (steps.clone().all_equal() && rows.clone().all(|row| marks(row).eq(marks(first))))
        || !rows.all(|row| row.chars().all(is_symbol))
}

/// The reading in which a symbol's place gives its column.
pub(super) fn with_blanks<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Readings {
    fn gcd(a: usize, b: usize) -> usize {
        if b == 0 { a } else { gcd(b, a % b) }
    }
    let (left, right) = rows.clone().flat_map(marks).minmax().into_option().unwrap_or_default();
    let step = rows.clone().flat_map(marks).fold(0, |step, mark| gcd(mark - left, step)).max(1);
    let (height, width) = (rows.clone().count(), (right - left) / step + 1);
    let mut used = vec![false; width];
    let matrix = Board::new(&[height, width]).and_then(|board| {
        board.require_listable()?;
        let mut entries = vec![false; board.cells()];
        for (row, line) in rows.enumerate() {
            for column in marks(line).map(|mark| (mark - left) / step) {
                (entries[row * width + column], used[column]) = (true, true);
            }
        }
        Matrix::new(board, entries)
    });
    let mut readings = Readings::of(Way::Blanks, matrix);
    // An empty column may be no more than careless spacing.
    readings.doubtful = used.contains(&false);
    readings
}

/// The width of a gap that could part two matrices: it runs through all rows, and others are less.
pub(super) fn wide_gap<'a>(rows: impl Iterator<Item = &'a str> + Clone) -> Option<usize> {
    let first =
        rows.clone().next().filter(|row| row.trim().contains("   ") && !row.contains('|'))?;
    let gaps = marks(first).tuple_windows().map(|(left, right)| right - left - 1);
    let (least, most) = gaps.minmax().into_option()?;
    let symbols = |row| words(row).all(|word| word.chars().count() == 1 || word.starts_with('/'));
    let gap = most.min(GAP);
    (most > least + 1 && rows.clone().all(symbols) && cuts(rows, gap).len() > 2).then_some(gap)
}

/// The columns at which drawings begin, and the end of the last.
fn cuts<'a>(rows: impl Iterator<Item = &'a str>, gap: usize) -> Vec<usize> {
    let mut used = Vec::new();
    for mark in rows.flat_map(marks) {
        used.resize(used.len().max(mark + 1), false);
        used[mark] = true;
    }
    let starts = used.iter().positions(|&used| used).tuple_windows().filter(|(l, r)| r - l > gap);
    // Drawings fit a terminal, so there are never many.
    [0].into_iter().chain(starts.map(|(_, start)| start).take(39)).chain([usize::MAX]).collect()
}

pub(super) fn side_by_side<'a>(
    rows: impl Iterator<Item = &'a str> + Clone,
    gap: usize,
) -> Result<Vec<Matrix>> {
    let cut = |(from, to): (usize, usize)| {
        let (mut text, mut margin) = (String::new(), None);
        for row in rows.clone() {
            let part = row.chars().take(to).skip(from);
            let start = part.clone().position(|symbol| symbol != ' ');
            require!(
                start.is_none_or(|start| *margin.get_or_insert(start) == start),
                Input,
                "the rows of a drawing start in different columns"
            );
            let part = part.filter(|&symbol| symbol != ' ');
            match part.clone().next() {
                None => continue,
                Some('/') if text.ends_with(['0', '1']) => {}
                _ if text.ends_with(['0', '1']) => text.push('/'),
                _ => {}
            }
            text.extend(
                part.map(|c| entry::symbol(c).map_or(c, |one| if one { '1' } else { '0' })),
            );
        }
        text.parse()
    };
    cuts(rows.clone(), gap).into_iter().tuple_windows().map(cut).collect()
}

/// The weights in the line above our drawings: `weight 4     weight 2 (@ marks the copy)`.
fn weights(line: &str) -> Option<Vec<usize>> {
    let each = line.trim().strip_prefix("weight ")?.split("weight ").map(|title| {
        let (number, key) = title.trim().split_once(' ').unwrap_or((title.trim(), ""));
        number.parse().ok().filter(|_| key.is_empty() || key.contains(" marks "))
    });
    each.collect()
}

fn heads_patterns(line: &str) -> bool {
    matches!(line, "Pattern:" | "Patterns:")
}

fn is_drawn(line: &str) -> bool {
    line.starts_with("  ")
        && !line.trim().is_empty()
        && line.bytes().all(|byte| b" 1.@o/-".contains(&byte))
}

/// The drawings under a heading of ours at the start of the text, and the text after them.
pub(super) fn ours(text: &str) -> Option<(Result<Vec<Matrix>>, &str)> {
    let (heading, mut rest) = text.split_once('\n')?;
    let weights = weights(heading);
    let first = rest.lines().next().filter(|_| weights.is_some() || heads_patterns(heading))?;
    (is_drawn(first) || weights.is_some() && is_drawn(&format!("  {first}"))).then_some(())?;
    let mut found = Vec::new();
    loop {
        let is_row = |line: &&str| {
            is_drawn(line) || !first.starts_with("  ") && is_drawn(&format!("  {line}"))
        };
        let rows = rest.lines().take_while(is_row);
        let Some(last) = rows.clone().last() else { break };
        let after = &rest[offset(rest, last) + last.len()..];
        match side_by_side(rows, GAP) {
            Ok(band) => found.extend(band),
            Err(error) => return weights.is_some().then_some((Err(error), rest)),
        }
        rest = after;
        match rest.strip_prefix("\n\n").filter(|_| heading == "Patterns:") {
            Some(next) if next.lines().next().is_some_and(is_drawn) => rest = next,
            _ => break,
        }
    }
    // Further rows show that the heading and the drawing are a user's.
    let next = words(rest.trim_start().lines().next().unwrap_or_default()).next();
    let goes_on = next.is_some_and(|word| {
        entry::value(word).is_some() || entry::is_row(word) || word.starts_with(['#', '/'])
    });
    (weights.is_some() || !goes_on).then(|| (weighed(found, weights), rest))
}

fn weighed(found: Vec<Matrix>, weights: Option<Vec<usize>>) -> Result<Vec<Matrix>> {
    let agree = weights.is_none_or(|weights| found.iter().map(Matrix::weight).eq(weights));
    require!(agree, Input, "the drawings do not have the weights above them; remove that line");
    Ok(found)
}

/// The patterns or the matrices of an answer that we printed, whose sentences change neither.
pub(super) fn answer(source: &Source, role: Role) -> Result<Option<Vec<Matrix>>> {
    let text = source.text;
    let weighs = text.contains("weight ") && text.lines().any(|line| weights(line).is_some());
    let draws_more = weighs || text.contains("\nShape:\n");
    if !(text.contains(": verified, for ") || draws_more && text.lines().any(heads_patterns)) {
        return Ok(None);
    }
    let mut found = Vec::new();
    for line in text.lines() {
        source.stop.poll()?;
        if line.starts_with("and ") && line.ends_with(" more") {
            return Err(
                source.refusal(line, "says that drawings are left out; read the JSON instead")
            );
        }
        if !weighs || heads_patterns(line) == (role == Role::Patterns) {
            let drawn = ours(source.onward(line)).map(|(drawn, _)| drawn).transpose();
            found.extend(drawn.map_err(|error| source.locate(line, error))?.unwrap_or_default());
        }
    }
    if role == Role::Patterns {
        found = found.into_iter().unique().collect();
    }
    Ok(Some(found).filter(|found| !found.is_empty()))
}
