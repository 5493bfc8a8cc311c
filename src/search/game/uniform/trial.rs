//! Tries a uniform pairing on its small boards without a solver, so that a wrong guess costs little.
//!
//! If a reply completes a copy, it does so too when nothing but that copy, its partners and the
//! opening is on the board. So it is enough to look at one position for each copy.

use rustc_hash::FxHashMap;

use crate::encode::game::{Laid, Scheme};
use crate::error::Result;
use crate::matrix::{Board, Family, copies, copy_count};
use crate::stop::Stop;

/// A set of cells, as bits.
type Set = u128;
/// The work on a board grows with the square of its copies. With more, the solver does better.
const MOST_COPIES: f64 = 12_000.0;

pub(super) struct Trial<'a> {
    family: &'a Family,
    stop: &'a Stop,
    /// `None` for a board that is left to the solver.
    copies: FxHashMap<Board, Option<Vec<Set>>>,
}

impl<'a> Trial<'a> {
    pub fn new(family: &'a Family, stop: &'a Stop) -> Self {
        Self { family, stop, copies: FxHashMap::default() }
    }

    /// Whether the pairing fails on one of these boards.
    pub fn fails(&mut self, scheme: &Scheme, boards: &[Board]) -> Result<bool> {
        let stop = self.stop;
        for board in boards {
            stop.poll()?;
            if let (Some(laid), Some(copies)) = (scheme.on(board), self.copies_on(board)?) {
                if fails_on(&laid, board.cells(), copies) {
                    return Ok(true);
                }
                stop.charge(copies.len().pow(2) as u64 / 2);
            }
        }
        Ok(false)
    }

    fn copies_on(&mut self, board: &Board) -> Result<Option<&[Set]>> {
        if !self.copies.contains_key(board) {
            let count: f64 = self.family.patterns().iter().map(|p| copy_count(p, board)).sum();
            let small = board.cells() <= Set::BITS as usize && count <= MOST_COPIES;
            let mut list = Vec::new();
            if small {
                copies(self.family, board, self.stop, |copy| list.push(set(copy.iter().copied())))?;
            }
            self.copies.insert(board.clone(), small.then_some(list));
        }
        Ok(self.copies[board].as_deref())
    }
}

fn set(cells: impl IntoIterator<Item = usize>) -> Set {
    cells.into_iter().fold(0, |set, cell| set | 1 << cell)
}

fn members(mut set: Set) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(first)
    })
}

fn fails_on(laid: &Laid, cells: usize, copies: &[Set]) -> bool {
    let opening = set(laid.opening());
    let partners: Vec<usize> = (0..cells).map(|cell| laid.partner(cell)).collect();
    let is_paired = |&c: &usize| partners[c] != c && set([c, partners[c]]) & opening == 0;
    let paired = set((0..cells).filter(is_paired));
    let within = |ones: Set| copies.iter().copied().filter(move |copy| copy & !ones == 0);
    let is_legal = |cell: usize| within(opening | 1 << cell).next().is_none();
    // The reply fails if some paired cell lies on every copy of the position after it.
    let spoils_a_reply = |copy: Set| {
        let after = opening | copy | set(members(copy & paired).map(|cell| partners[cell]));
        let narrow = |common: Set, other: Set| Some(common & other).filter(|&common| common != 0);
        within(after).try_fold(copy & paired, narrow).is_some()
    };
    within(opening).next().is_some()
        || members(set(0..cells) & !paired & !opening).any(is_legal)
        || within(opening | paired).any(spoils_a_reply)
}
