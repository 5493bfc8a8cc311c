//! Finds a lightest maximal matrix by a sweep over the board. See `encodings/sweep.md`.

mod steps;
mod table;
pub mod tuned;

use itertools::Itertools;

use super::tracks::{self, Slice, Track};
use crate::encode::extremal::MOST_CELLS;
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix};

const MOST_TAILS: usize = 512;

/// Is told now and then how many elementary steps have been taken since it was last called. It can
/// end the sweep by failing.
pub type Meanwhile<'a> = &'a mut dyn FnMut(usize) -> Result<()>;

/// A board and the copies on it, as they are read along one axis.
#[derive(Clone)]
pub struct Reading {
    pub tracks: Vec<Track>,
    /// How many cells a slice has, and how many slices there are.
    pub height: usize,
    pub length: usize,
    board: Board,
    axis: usize,
    reversed: bool,
}

impl Reading {
    pub fn new(family: &Family, board: &Board, axis: usize, reversed: bool) -> Result<Self> {
        require!(axis < board.dimension(), Input, "the board {board} has no axis {axis}");
        require!(board.cells() <= MOST_CELLS, Limit, "a sweep takes at most {MOST_CELLS} cells");
        let (height, length) = (tracks::slice_cells(board, axis)?, board.sides()[axis]);
        let mut tracks = tracks::tracks(family, board, axis)?;
        tracks.retain(|track| track.len() <= length);
        let forwards = Self { tracks, height, length, board: board.clone(), axis, reversed: false };
        Ok(if reversed { forwards.backwards() } else { forwards })
    }

    /// The matrix that is read as these slices.
    pub fn matrix(&self, mut slices: Vec<Slice>) -> Result<Matrix> {
        if self.reversed {
            slices.reverse();
        }
        tracks::assemble(&self.board, self.axis, &slices)
    }

    /// Whether the tuned sweep takes it.
    pub fn has_few_tails(&self) -> bool {
        self.tails().len().max(self.backwards().tails().len()) <= MOST_TAILS
    }

    fn backwards(&self) -> Self {
        let tracks = self.tracks.iter().map(|t| t.iter().rev().copied().collect()).collect();
        Self { tracks, reversed: !self.reversed, ..self.clone() }
    }

    /// What is left of a track when one letter or more is taken from its front, in ascending order.
    pub fn tails(&self) -> Vec<&[Slice]> {
        let tails = self.tracks.iter().flat_map(|track| (1..track.len()).map(|at| &track[at..]));
        tails.chain([&[][..]]).sorted().dedup().collect()
    }
}

/// Whether the letters lie within some of the slices, in order.
pub fn fits(letters: &[Slice], slices: &[Slice]) -> bool {
    let mut slices = slices.iter();
    letters.iter().all(|letter| slices.any(|slice| letter & !slice == 0))
}
