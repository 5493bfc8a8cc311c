//! The parts of the patterns that lower bounds are about.

use std::cmp::Reverse;

use itertools::{Itertools, izip};

use crate::error::{Attempt, Result};
use crate::matrix::{Family, Matrix, Survey};
use crate::rules::growth::{Alternation, Digits, Order, squeezed};
use crate::solve::Context;
use crate::stop::{Pacer, Stop, Work};

/// How many parts with one number of lines are kept. That is all of them, up to 4×4.
const BEAM: usize = 70;
/// A pattern with more lines is too much for an automaton's check, and samples stand in for it.
const SMALL_LINES: usize = 10;
const SAMPLED_LINES: usize = 8;
const SAMPLES: usize = 256;
const KEPT_SAMPLES: usize = 24;

/// For each pattern, some parts, each beside its squeezed form. It is enough to avoid one of them.
pub(super) struct Targets(Vec<Vec<(Matrix, Matrix)>>);

impl Targets {
    pub fn new(context: &Context, family: &Family) -> Result<Self> {
        let mut random = context.random();
        let mut of = |pattern: &Matrix| {
            let mut parts = vec![pattern.clone()];
            if lines(pattern) > SMALL_LINES {
                context.stop.spend((8 * SAMPLES * pattern.board().cells()) as Work)?;
                parts = (0..SAMPLES).map(|_| sample(pattern, &mut random)).try_collect()?;
                parts.sort_by_key(|part| Reverse(part.weight()));
            }
            let pairs = parts.into_iter().map(|part| squeezed(&part).map(|small| (part, small)));
            pairs.process_results(|all| all.unique_by(|p| p.1.clone()).take(KEPT_SAMPLES).collect())
        };
        family.patterns().iter().map(&mut of).try_collect().map(Self)
    }

    /// A part of each pattern that the matrices avoid, if there are such.
    pub fn avoided(&self, matrices: &Digits, stop: &Stop) -> Result<Option<Vec<&Matrix>>> {
        let mut avoided = Vec::new();
        'patterns: for parts in &self.0 {
            for (part, small) in parts {
                if matrices.first_copy(small, stop)?.is_none() {
                    avoided.push(part);
                    continue 'patterns;
                }
            }
            return Ok(None);
        }
        Ok(Some(avoided))
    }

    /// In a matrix whose rows are sets of bits: the ones of a copy of each part of some pattern.
    pub fn copy_in(&self, rows: &[u64], stop: &Stop) -> Result<Option<Vec<(usize, usize)>>> {
        let mut pacer = stop.pacer();
        'patterns: for parts in &self.0 {
            let mut ones = Vec::new();
            for (_, part) in parts {
                let (width, mut lines) = (part.board().sides()[1], Vec::new());
                let (entries, free) = (part.entries(), [u64::MAX; SMALL_LINES]);
                let Some(columns) = place(entries, &free[..width], rows, &mut lines, &mut pacer)?
                else {
                    continue 'patterns;
                };
                let column = |j: usize| columns[j].trailing_zeros() as usize;
                ones.extend(part.ones().map(|one| (lines[one / width], column(one % width))));
            }
            return Ok(Some(ones));
        }
        Ok(None)
    }

    /// Such parts, with no 1 to spare. What has been found is kept, whatever the limits.
    pub fn least_parts(&self, matrices: &Digits, stop: &Stop) -> Result<Vec<Matrix>> {
        let stop = &stop.flag_only();
        let least = |whole: &Matrix| {
            let mut part = whole.clone();
            for one in whole.ones() {
                part.set(one, false);
                let is_spare = part.weight() > 0
                    && matrices.first_copy(&squeezed(&part)?, stop).if_feasible()? == Some(None);
                part.set(one, !is_spare);
            }
            Ok(part)
        };
        self.avoided(matrices, stop)?.into_iter().flatten().map(least).collect()
    }
}

/// Chooses further `lines` among the rows, for the rows of a part that `entries` still holds. Each of
/// its columns has a set of `free` places, and in the end takes the first.
fn place(
    entries: &[bool],
    free: &[u64],
    rows: &[u64],
    lines: &mut Vec<usize>,
    pacer: &mut Pacer,
) -> Result<Option<Vec<u64>>> {
    let Some((first, rest)) = entries.split_at_checked(free.len()) else {
        return Ok(Some(free.to_vec()));
    };
    pacer.spend(rows.len() * free.len())?;
    for line in lines.last().map_or(0, |last| last + 1)..rows.len() {
        let (mut left, mut later) = ([0; SMALL_LINES], (1u64 << rows.len()) - 1);
        let fits = izip!(&mut left, free, first).all(|(left, free, &is_one)| {
            *left = free & later & if is_one { rows[line] } else { u64::MAX };
            later &= *left ^ left.wrapping_neg();
            *left != 0
        });
        lines.push(line);
        if fits && let Some(found) = place(rest, &left[..free.len()], rows, lines, pacer)? {
            return Ok(Some(found));
        }
        lines.pop();
    }
    Ok(None)
}

fn lines(part: &Matrix) -> usize {
    part.used_lines().concat().into_iter().filter(|&used| used).count()
}

/// The ones on a few lines, which are mostly joined by them.
fn sample(pattern: &Matrix, random: &mut fastrand::Rng) -> Result<Matrix> {
    let width = pattern.board().sides()[1];
    let lines_of = |cell: usize| [(0, cell / width), (1, cell % width)];
    let (mut ones, mut chosen) = (pattern.ones().collect_vec(), Vec::new());
    while chosen.len() < SAMPLED_LINES {
        random.shuffle(&mut ones);
        let new = |&one: &usize| lines_of(one).into_iter().filter(|line| !chosen.contains(line));
        let fewest = ones.iter().map(|one| new(one).collect_vec()).filter(|new| !new.is_empty());
        chosen.extend(fewest.min_by_key(Vec::len).unwrap_or_default());
    }
    let is_kept = |cell| lines_of(cell).iter().all(|line| chosen.contains(line));
    Matrix::from_fn(pattern.board(), |cell| pattern.get(cell) && is_kept(cell))
}

/// A part with a cycle and with the best order that is found by taking lines away, if there is any.
pub(super) fn densest(pattern: &Matrix, stop: &Stop) -> Result<Option<Matrix>> {
    let (height, width) = (pattern.board().sides()[0], pattern.board().sides()[1]);
    // A set of lines has a bit for each row, and then for each column.
    let ends = |cell: usize| [cell / width, height + cell % width];
    let mut across = vec![0u128; height + width];
    for [row, column] in pattern.ones().map(ends) {
        across[row] |= 1 << column;
        across[column] |= 1 << row;
    }
    let members = |set: u128| (0..height + width).filter(move |line| set >> line & 1 == 1);
    let degree = |set: u128, line: usize| (across[line] & set).count_ones() as usize;
    let mut core = u128::MAX >> (128 - height - width);
    while let Some(line) = members(core).find(|&line| degree(core, line) < 2) {
        core ^= 1 << line;
    }
    let ones: usize = members(core).map(|line| degree(core, line)).sum();
    let (mut beam, mut best) = (vec![(ones / 2, core)], None);
    for lines in (4..=core.count_ones() as usize).rev() {
        stop.spend((32 * beam.len() * lines) as Work)?;
        let (ones, set) = beam[0];
        best =
            best.max((ones >= lines).then(|| (Order::short_of_square(lines - 2, ones - 1), set)));
        let smaller = beam.iter().flat_map(|&(ones, set)| {
            members(set).map(move |line| (ones - degree(set, line), set ^ 1 << line))
        });
        beam = smaller.sorted_unstable().rev().dedup().take(BEAM).collect();
    }
    let on = |set: u128, cell| ends(cell).iter().all(|line| set >> line & 1 == 1);
    let part = |(_, set)| Matrix::from_fn(pattern.board(), |c| pattern.get(c) && on(set, c));
    best.map(part).transpose()
}

/// A part of each pattern, such that one matrix of a sequence avoids them all.
pub(super) fn alternating(family: &Family, stop: &Stop) -> Result<Option<Vec<Matrix>>> {
    for avoided in Alternation::avoided()? {
        let (sought, mut parts) = (Family::new(avoided)?, Vec::new());
        for pattern in family.patterns() {
            let Survey::Contains { cells, .. } = sought.survey(pattern, stop)? else { break };
            parts.push(Matrix::from_fn(pattern.board(), |cell| cells.contains(&cell))?);
        }
        if parts.len() == family.patterns().len() {
            return Ok(Some(parts));
        }
    }
    Ok(None)
}
