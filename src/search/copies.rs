//! The copies of a family on one board, listed once and indexed by cell.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::error::{Result, require};
use crate::matrix::{Board, Family, Ground, copies, copy_count};
use crate::stop::Stop;

/// The most pairs of a copy and one of its cells that are worth listing.
pub(crate) const MOST_INCIDENCES: f64 = 2e7;
/// What the index takes for each such pair, with room to grow.
const BYTES_PER_INCIDENCE: f64 = 16.0;

/// The ways to choose `k` of `n` lines.
pub(crate) fn choices((&n, &k): (&usize, &usize)) -> f64 {
    (0..k).map(|i| n.saturating_sub(i) as f64 / (i + 1) as f64).product()
}

pub(crate) struct CopyIndex {
    /// The cells of all copies, end to end: copy `i` runs from `starts[i]` to `starts[i + 1]`.
    members: Vec<u32>,
    starts: Vec<u32>,
    through: Vec<Vec<u32>>,
}

impl CopyIndex {
    /// Fails as `Limit` if the copies are too many to list, and as `Stopped` if memory is short.
    /// Listing them takes a moment at most, and may be needed to keep what a stopped search found.
    pub fn new(family: &Family, board: &Board, stop: &Stop) -> Result<Self> {
        board.require_listable()?;
        let incidences = Self::incidences(family, board);
        require!(incidences <= MOST_INCIDENCES, Limit, "too many copies to list");
        stop.require_memory((incidences * BYTES_PER_INCIDENCE) as u64)?;
        let mut index = Self::empty(board.cells());
        copies(family, board, &Stop::default(), |copy| index.push(copy))?;
        stop.charge(4 * incidences as u64);
        Ok(index)
    }

    /// The same on a board or a shape. A cell that is not available gets a copy of its own, which
    /// keeps it 0.
    pub fn on(family: &Family, ground: &Ground, stop: &Stop) -> Result<Self> {
        let Some(shape) = ground.shape() else { return Self::new(family, ground.board(), stop) };
        let (mut all, mut incidences) = (FxHashSet::default(), 0);
        shape.each_copy(family, stop, |_, copy| {
            if incidences as f64 <= MOST_INCIDENCES && all.insert(copy.to_vec()) {
                incidences += copy.len();
            }
        })?;
        let few = incidences as f64 <= MOST_INCIDENCES;
        require!(few, Limit, "the shape has too many copies to search");
        let mut index = Self::empty(shape.board().cells());
        all.into_iter().sorted().for_each(|copy| index.push(&copy));
        let closed = shape.cells().entries().iter().positions(|available| !available);
        closed.for_each(|cell| index.push(&[cell]));
        Ok(index)
    }

    pub fn empty(cells: usize) -> Self {
        Self { members: Vec::new(), starts: vec![0], through: vec![Vec::new(); cells] }
    }

    pub fn push(&mut self, copy: &[usize]) {
        let number = self.len() as u32;
        copy.iter().for_each(|&cell| self.through[cell].push(number));
        self.members.extend(copy.iter().map(|&cell| cell as u32));
        self.starts.push(self.members.len() as u32);
    }

    /// The cells of all copies together, roughly if there are very many.
    pub fn incidences(family: &Family, board: &Board) -> f64 {
        family.patterns().iter().map(|p| copy_count(p, board) * p.weight() as f64).sum()
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline]
    pub fn cells_of(&self, copy: u32) -> &[u32] {
        &self.members[self.starts[copy as usize] as usize..self.starts[copy as usize + 1] as usize]
    }

    /// The cells of each copy in turn.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.len() as u32).map(|copy| self.cells_of(copy))
    }

    /// The copies that hold this cell.
    #[inline]
    pub fn through(&self, cell: usize) -> &[u32] {
        &self.through[cell]
    }

    /// How many copies hold a cell, on average.
    pub fn mean_degree(&self) -> usize {
        self.members.len() / self.through.len()
    }
}
