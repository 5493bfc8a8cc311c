//! What the blocks of a text come to: groups of columns, parts of one matrix, or a family.

use std::mem::take;

use itertools::Itertools;

use super::readings::{COLUMNS, FAMILY, LAYERS, STACKED};
use super::{Readings, Source, Way};
use crate::error::Result;
use crate::matrix::{Board, Matrix};

/// What a header or a heading says of a block's columns.
#[derive(Clone, Copy, Default)]
pub(super) struct Columns {
    pub named: bool,
    /// The numbers of the first and the last.
    pub numbers: Option<(usize, usize)>,
    pub are_new: bool,
    pub continue_below: bool,
}

#[derive(Default)]
pub(super) struct Blocks<'a> {
    pub found: Vec<Matrix>,
    /// Blocks that nothing tells apart, and where the first starts.
    open: Vec<Matrix>,
    start: &'a str,
    /// The groups of columns of the last block, if a program has wrapped it.
    pub groups: Vec<Matrix>,
    last: Columns,
}

impl<'a> Blocks<'a> {
    pub fn goes_on_with(&self, columns: Columns) -> bool {
        columns.numbers.zip(self.last.numbers).is_some_and(|(next, last)| next.0 == last.1 + 1)
    }

    /// Prepares for a block, which may belong with the last.
    pub fn begin(&mut self, source: &Source, at: &'a str, columns: Columns) -> Result<()> {
        if !self.last.continue_below && (columns.are_new || !self.goes_on_with(columns)) {
            self.join_groups(source)?;
            let restarts = columns.named && columns.numbers.is_some_and(|(first, _)| first < 2);
            if columns.are_new || restarts || self.open.is_empty() {
                self.close(source)?;
                self.start = at;
            }
        }
        self.last = columns;
        Ok(())
    }

    fn join_groups(&mut self, source: &Source) -> Result<()> {
        source.require(!self.last.continue_below, self.start, "lacks its last group of columns")?;
        let groups = take(&mut self.groups);
        let whole = if groups.len() < 2 { Some(groups) } else { joined(&groups, COLUMNS) };
        let unlike = || source.refuse(self.start, "has groups of columns of unlike heights");
        whole.map_or_else(unlike, Ok).map(|whole| self.open.extend(whole))
    }

    /// Settles what the blocks since the last heading are.
    pub fn close(&mut self, source: &Source) -> Result<()> {
        self.join_groups(source)?;
        let (mut blocks, named) = (take(&mut self.open), take(&mut self.last).named);
        if blocks.len() > 1 {
            let ways = [STACKED, LAYERS].into_iter().chain(named.then_some(COLUMNS));
            let mut offers = ways.filter_map(|w| Some((w, Ok(joined(&blocks, w)?)))).collect_vec();
            offers.insert(0, (FAMILY, Ok(blocks)));
            blocks = Readings { offers, doubtful: true }.choose(source, self.start)?;
        }
        self.found.extend(blocks);
        Ok(())
    }
}

/// The matrices as layers, or one under another, or side by side, if their other sides agree.
pub(super) fn joined(parts: &[Matrix], way: Way) -> Option<Vec<Matrix>> {
    let (axis, is_layered) = (usize::from(way == COLUMNS), way == LAYERS);
    let all = parts.iter().map(|part| [&[1][..is_layered.into()], part.board().sides()].concat());
    let mut sides = all.clone().update(|sides| sides[axis] = 0).all_equal_value().ok()?;
    sides[axis] = all.map(|sides| sides[axis]).sum();
    let board = Board::new(&sides).ok().filter(|_| is_layered || sides.len() == 2)?;
    let runs: usize = sides[..axis].iter().product();
    let each = (0..runs).cartesian_product(parts.iter().map(Matrix::entries));
    let entries = each.flat_map(|(run, all)| &all[run * all.len() / runs..][..all.len() / runs]);
    Some(vec![Matrix::new(board, entries.copied().collect()).ok()?])
}
