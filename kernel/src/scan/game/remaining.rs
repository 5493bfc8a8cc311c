//! The rules of the game, on what is left of it: the open cells, and what each copy still lacks.
//!
//! A set of open cells can be added to the position iff it includes no remainder. So two positions
//! with the same remainders, up to the names of cells, are the same game.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Position;
use crate::error::{Result, require};
use crate::matrix::cells::Cells;
use crate::matrix::{Matrix, copy_count};
use crate::stop::Stop;

/// Open cells of a position that is searched, which also bounds the depth of a strategy.
pub const MOST_OPEN_CELLS: usize = 512;
/// The number of the first move that is no cell.
pub const HEAP: usize = MOST_OPEN_CELLS;
const MOST_COPIES: f64 = 2e7;
const MOST_REMAINDERS: usize = 20_000;

/// Whose move it is, in a game of one player, the target, against all the others.
/// A side loses if it is to move and has no legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub players: usize,
    /// How many moves are made before the target's next.
    pub wait: usize,
}

impl Turn {
    /// In a game of two, the target is the player to move.
    pub const OF_TWO: Self = Self { players: 2, wait: 0 };

    pub fn is_targets(self) -> bool {
        self.wait == 0
    }

    pub fn next(self) -> Self {
        Self { wait: self.wait.checked_sub(1).unwrap_or(self.players - 1), ..self }
    }

    /// Whether the side that moves now also makes the move after.
    pub fn moves_again(self) -> bool {
        self.wait > 1
    }
}

/// What is left of a game. Cells are numbered by their place among the first position's open ones.
#[derive(Clone, Debug)]
pub struct Remaining<const W: usize> {
    pub open: Cells<W>,
    /// Sets of two or more open cells, none within another.
    pub remainders: Vec<Cells<W>>,
    /// In a game of two, a Nim heap beside the cells. The move `HEAP + n` leaves `n` in it.
    pub heap: usize,
}

impl<const W: usize> Remaining<W> {
    pub fn of(position: &Position, players: usize, stop: &Stop) -> Result<Self> {
        let Position { family, matrix, open, .. } = position;
        // Listing a copy costs its weight, so one of more than 16 ones counts as several.
        let cost = |p: &Matrix| copy_count(p, matrix.board()) * p.weight().div_ceil(16) as f64;
        let count: f64 = family.patterns().iter().map(cost).sum();
        let most = MOST_OPEN_CELLS.min(64 * W);
        require!(
            open.len() <= most,
            Limit,
            "the game is too large to search: it has {} open cells, and the limit is {most}",
            open.len()
        );
        require!(
            count <= MOST_COPIES,
            Limit,
            "the game is too large to search: its board has {count:.0} copies of the patterns, and \
             the limit is {MOST_COPIES}"
        );
        let mut number = vec![None; matrix.board().cells()];
        open.iter().enumerate().for_each(|(index, &cell)| number[cell] = Some(index));
        let mut live = FxHashSet::default();
        position.on.each_copy(family, stop, |copy| {
            let lacks = copy.iter().filter(|&&cell| !matrix.get(cell)).map(|&cell| number[cell]);
            if lacks.clone().all(|number| number.is_some()) && live.len() <= MOST_REMAINDERS {
                live.insert(Cells::of(lacks.flatten()));
            }
        })?;
        require!(
            live.len() <= MOST_REMAINDERS,
            Limit,
            "the game is too large to search: the limit is {MOST_REMAINDERS} live copies, and more \
             copies can still be made"
        );
        let mut remainders: Vec<Cells<W>> = Vec::new();
        for set in live.into_iter().sorted_by_key(|&set| (set.len(), set)) {
            let smaller = remainders.partition_point(|other| other.len() < set.len());
            if !remainders[..smaller].iter().any(|other| other.is_within(set)) {
                remainders.push(set);
            }
        }
        Ok(Self { open: Cells::of(0..open.len()), remainders, heap: 0 }.without_idle_pairs(players))
    }

    /// The legal moves, in ascending order.
    pub fn moves(&self) -> impl Iterator<Item = usize> + use<W> {
        self.open.iter().chain(HEAP..HEAP + self.heap)
    }

    pub fn with_heap(&self, heap: usize) -> Self {
        Self { heap, ..self.clone() }
    }

    /// The cells that remainders link with this open one. No other move affects them.
    pub fn part(&self, cell: usize) -> Cells<W> {
        let mut part = Cells::of([cell]);
        loop {
            let joined =
                |part: Cells<W>, &set| if (part & set).is_empty() { part } else { part | set };
            let grown = self.remainders.iter().fold(part, joined);
            if std::mem::replace(&mut part, grown) == grown || grown == self.open {
                return part;
            }
        }
    }

    /// The game on these cells, which must be whole parts, beside a heap.
    pub fn only(&self, open: Cells<W>, heap: usize) -> Self {
        let remainders = self.remainders.iter().copied().filter(|set| set.is_within(open));
        Self { open, remainders: remainders.collect(), heap }
    }

    /// The game of two after a move on this open cell of the first position. If that cell has
    /// been dropped, its idle partner is left, which is a heap of 1.
    pub fn after_opening(&self, cell: usize) -> Self {
        if self.open.has(cell) { self.after(cell, 2) } else { self.with_heap(self.heap ^ 1) }
    }

    /// The game after a legal move.
    pub fn after(&self, cell: usize, players: usize) -> Self {
        if let Some(left) = cell.checked_sub(HEAP) {
            return self.with_heap(left);
        }
        let played = Cells::of([cell]);
        let mut open = self.open - played;
        let mut remainders = Vec::with_capacity(self.remainders.len());
        for &set in self.remainders.iter().filter(|set| set.has(cell)) {
            match (set - played).iter().nth(1) {
                None => open = open - set,
                Some(_) => remainders.push(set - played),
            }
        }
        // These hold no newly blocked cell: the pair that blocked it would have been within them.
        let shrunk = remainders.len();
        for &set in self.remainders.iter().filter(|set| set.is_within(open)) {
            if !remainders[..shrunk].iter().any(|smaller| smaller.is_within(set)) {
                remainders.push(set);
            }
        }
        Self { open, remainders, heap: self.heap }.without_idle_pairs(players)
    }

    /// The open cells that are in no remainder, and so stay open until they are played.
    pub fn idle(&self) -> Cells<W> {
        self.remainders.iter().fold(self.open, |idle, &set| idle - set)
    }

    /// In a game of two, the winner can answer one idle cell with another, so they cancel in
    /// pairs. Of an odd number, the first is kept.
    fn without_idle_pairs(mut self, players: usize) -> Self {
        if players == 2 {
            let idle = self.idle();
            self.open = self.open - Cells::of(idle.iter().skip(idle.len() % 2));
        }
        self
    }

    /// Whether the side to move wins, if that does not depend on the moves: every open cell will
    /// be played, or the cells run out before the target's turn.
    pub fn mover_wins_regardless(&self, turn: Turn) -> Option<bool> {
        let moves = self.open.len();
        if self.heap > 0 {
            return self.remainders.is_empty().then_some(moves % 2 != self.heap);
        }
        let target_loses = moves % turn.players == turn.wait;
        (self.remainders.is_empty() || moves < turn.wait).then(|| target_loses != turn.is_targets())
    }
}
