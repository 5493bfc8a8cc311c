//! Counts the maximal matrices of each weight. Nothing here is certified.
//!
//! Their sets of zeros are the minimal sets that meet every copy, which are listed as in Murakami
//! and Uno's MMCS: branch on a copy that has no zero yet, and back up as soon as some zero is no
//! longer the only one of any copy.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::error::{Result, require};
use crate::matrix::{Board, Family, Ground, copy_count};
use crate::search::copies::CopyIndex;
use crate::solve::Context;

/// Far more than can be counted, unless the pattern nearly fills the board.
const MOST_CELLS: usize = 1024;
const MOST_COPIES: f64 = 1e6;

/// How many maximal matrices there are of each weight.
pub(crate) fn counts(
    context: &Context,
    family: &Family,
    on: &Ground,
) -> Result<BTreeMap<usize, u64>> {
    let board = on.board();
    if on.shape().is_none() {
        require_countable(family, board)?;
    }
    context.report(format_args!("{board}: counting the maximal matrices"));
    let index = &CopyIndex::on(family, on, &context.stop)?;
    require_few(board, || index.len() as f64)?;
    let as_bits = |copies: &mut dyn Iterator<Item = usize>| {
        let mut bits = vec![0; index.len().div_ceil(64)];
        copies.for_each(|copy| bits[copy / 64] |= 1 << (copy % 64));
        bits
    };
    let through = |cell| as_bits(&mut index.through(cell).iter().map(|&copy| copy as usize));
    let (through, all) =
        ((0..board.cells()).map(through).collect_vec(), as_bits(&mut (0..index.len())));
    let mut lister = Lister {
        context,
        index,
        through: &through,
        levels: vec![all.into_iter().map(|none| Hits { none, one: 0 }).collect()],
        zeros: Vec::new(),
        taken: Vec::new(),
        free: vec![true; board.cells()],
        by_zeros: vec![0; board.cells() + 1],
        nodes: 0,
    };
    lister.extend()?;
    let found = lister.by_zeros.iter().enumerate().filter(|(_, count)| **count > 0);
    Ok(found.map(|(zeros, &count)| (board.cells() - zeros, count)).collect())
}

pub(crate) fn require_countable(family: &Family, board: &Board) -> Result<()> {
    require_few(board, || family.patterns().iter().map(|pattern| copy_count(pattern, board)).sum())
}

fn require_few(board: &Board, count: impl FnOnce() -> f64) -> Result<()> {
    require!(
        board.cells() <= MOST_CELLS && count() <= MOST_COPIES,
        Limit,
        "the board {board} is too large for counting: the limits are {MOST_CELLS} cells and \
         {MOST_COPIES} copies of the patterns"
    );
    Ok(())
}

/// Of 64 copies, those that have no zero and those that have exactly one.
#[derive(Clone, Copy)]
struct Hits {
    none: u64,
    one: u64,
}

struct Lister<'a> {
    context: &'a Context,
    index: &'a CopyIndex,
    through: &'a [Vec<u64>],
    /// The state of the copies after each number of zeros.
    levels: Vec<Vec<Hits>>,
    zeros: Vec<usize>,
    /// The cells that the branchings on the way here have yet to try.
    taken: Vec<usize>,
    /// Cells that may still become 0.
    free: Vec<bool>,
    by_zeros: Vec<u64>,
    nodes: u64,
}

impl Lister<'_> {
    fn extend(&mut self) -> Result<()> {
        let depth = self.zeros.len();
        let Some((word, hits)) = self.levels[depth].iter().find_position(|hits| hits.none != 0)
        else {
            self.by_zeros[depth] += 1;
            return Ok(());
        };
        let copy = self.index.cells_of(64 * word as u32 + hits.none.trailing_zeros());
        self.nodes += 1;
        if self.nodes.is_multiple_of(64) {
            self.context.stop.poll()?;
        }
        if self.levels.len() == depth + 1 {
            self.levels.push(self.levels[depth].clone());
        }
        let start = self.taken.len();
        self.taken.extend(
            copy.iter()
                .map(|&cell| cell as usize)
                .filter(|&cell| std::mem::take(&mut self.free[cell])),
        );
        for index in start..self.taken.len() {
            let cell = self.taken[index];
            if self.place(cell) {
                self.zeros.push(cell);
                self.extend()?;
                self.zeros.pop();
            }
            self.free[cell] = true;
        }
        self.taken.truncate(start);
        Ok(())
    }

    /// Works out the next level for one more zero, and says whether the others are still needed.
    fn place(&mut self, cell: usize) -> bool {
        let (above, below) = self.levels.split_at_mut(self.zeros.len() + 1);
        let (now, next) = (&above[self.zeros.len()], &mut below[0]);
        for ((next, now), &hit) in next.iter_mut().zip(now).zip(&self.through[cell]) {
            *next = Hits { none: now.none & !hit, one: now.one & !hit | now.none & hit };
        }
        let needed =
            |zero: usize| self.through[zero].iter().zip(&*next).any(|(t, h)| t & h.one != 0);
        self.zeros.iter().rev().all(|&zero| needed(zero))
    }
}
