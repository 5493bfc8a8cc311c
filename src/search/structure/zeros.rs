//! A random walk among maximal matrices, seen as minimal sets of zeros that spoil every copy.
//!
//! On a board that is little larger than the pattern, zeros and copies are few, however many cells
//! there are.

use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::matrix::{Board, Family, Matrix, copies, copy_count};
use crate::stop::{Stop, Work};

const MOST_COPIES: f64 = 2e4;
/// The work of listing one cell of one copy.
const LISTING: Work = 8;
/// After so many moves, the walk begins afresh.
const STRETCH: usize = 64;

/// A maximal matrix whose zeros are not as many as the pattern's boxes, if about this much work
/// finds one.
pub(super) fn irregular(
    pattern: &Matrix,
    board: &Board,
    work: Work,
    random: &mut Rng,
    stop: &Stop,
) -> Result<Option<Matrix>> {
    let count = copy_count(pattern, board);
    if count > MOST_COPIES || count * (LISTING * pattern.weight() as Work) as f64 > work as f64 {
        return Ok(None);
    }
    let family = Family::new(vec![pattern.clone()])?;
    let boxes = board.cells() - family.frame_weight(board).unwrap_or(0);
    let mut walk = Walk::new(&family, board, stop)?;
    let cost = (STRETCH * (50 + 3 * boxes * (walk.once.len() + 2))) as Work;
    for _ in 0..work.div_ceil(cost) {
        stop.spend(cost)?;
        walk.zeros.clear();
        for _ in 0..STRETCH {
            walk.step(random);
            if walk.zeros.len() != boxes {
                let zeros = walk.zeros.iter().map(|&zero| walk.cells[zero]).collect_vec();
                return Matrix::from_fn(board, |cell| !zeros.contains(&cell)).map(Some);
            }
        }
    }
    Ok(None)
}

/// The boards with so many lines more than the part. Room along just one axis shows nothing, and
/// neither does room along a side of length 1.
pub(super) fn boards(part: &Board, room: usize) -> impl Iterator<Item = Board> {
    let axes = part.sides().iter().positions(|&side| side > 1);
    let choices = axes.combinations_with_replacement(room).filter(|axes| !axes.iter().all_equal());
    choices.filter_map(|axes| {
        let mut sides = part.sides().to_vec();
        axes.into_iter().for_each(|axis| sides[axis] += 1);
        Board::new(&sides).ok().filter(|board| board.require_listable().is_ok())
    })
}

struct Walk {
    /// The cells that lie in some copy. Elsewhere, a cell is its place in this list.
    cells: Vec<usize>,
    copies: Vec<Vec<usize>>,
    /// For each cell, the copies through it, as bits.
    spoils: Vec<Vec<u64>>,
    zeros: Vec<usize>,
    /// The copies that have at least one zero, and those with at least two.
    once: Vec<u64>,
    twice: Vec<u64>,
}

impl Walk {
    fn new(family: &Family, board: &Board, stop: &Stop) -> Result<Self> {
        let (mut cells, mut places, mut all) = (Vec::new(), FxHashMap::default(), Vec::new());
        copies(family, board, stop, |copy| {
            let place = |&cell: &usize| {
                *places.entry(cell).or_insert_with(|| {
                    cells.push(cell);
                    cells.len() - 1
                })
            };
            all.push(copy.iter().map(place).collect_vec());
        })?;
        let none = vec![0; all.len().div_ceil(64)];
        let mut spoils = vec![none.clone(); cells.len()];
        for (index, copy) in all.iter().enumerate() {
            copy.iter().for_each(|&cell| spoils[cell][index / 64] |= 1 << (index % 64));
        }
        Ok(Self { cells, copies: all, spoils, zeros: Vec::new(), once: none.clone(), twice: none })
    }

    /// Drops a few zeros, spoils the copies that appear, and drops the zeros that are then spare.
    fn step(&mut self, random: &mut Rng) {
        random.shuffle(&mut self.zeros);
        self.zeros.truncate(self.zeros.len().saturating_sub(random.usize(1..=3)));
        self.recount();
        while let Some(copy) = self.unspoilt(random) {
            let copy = &self.copies[copy];
            self.zeros.push(copy[random.usize(..copy.len())]);
            self.count(self.zeros.len() - 1);
        }
        // A zero that is needed stays so when others go. The oldest go first.
        let mut next = 0;
        while let Some(&zero) = self.zeros.get(next) {
            if self.spoils[zero].iter().zip(&self.twice).all(|(own, twice)| own & !twice == 0) {
                self.zeros.remove(next);
                self.recount();
            } else {
                next += 1;
            }
        }
    }

    /// A copy without a zero: the first from a random place on.
    fn unspoilt(&self, random: &mut Rng) -> Option<usize> {
        let (words, turn) = (self.once.len(), random.u32(..64));
        let first = random.usize(..words);
        (first..words).chain(0..first).find_map(|word| {
            let present = u64::MAX >> (64 * (word + 1)).saturating_sub(self.copies.len());
            let free = (present & !self.once[word]).rotate_right(turn);
            (free != 0).then(|| 64 * word + (free.trailing_zeros() + turn) as usize % 64)
        })
    }

    fn recount(&mut self) {
        self.once.fill(0);
        self.twice.fill(0);
        (0..self.zeros.len()).for_each(|place| self.count(place));
    }

    fn count(&mut self, place: usize) {
        let counts = self.once.iter_mut().zip(&mut self.twice);
        for ((once, twice), own) in counts.zip(&self.spoils[self.zeros[place]]) {
            *twice |= *once & own;
            *once |= own;
        }
    }
}
