//! Depth-first search for who wins what is left of a game, remembering each game once.

use rustc_hash::FxHashMap;

use super::canonical::{Key, Namer};
use crate::error::Result;
use crate::matrix::cells::Cells;
use crate::scan::game::remaining::{HEAP, Remaining, Turn};
use crate::scan::game::table::{mover_wins, winning_moves};
use crate::solve::Context;
use crate::stop::{Stop, Work};

/// Of two players and of more: with up to so many cells, a table is quicker than a search.
const TABLE_CELLS: [usize; 2] = [16, 13];
/// The same beside a heap of more than 1, where the table is the plain one.
const VALUED_CELLS: usize = 7;
/// A part of up to so many cells is not worth a heap that rules out the tuned table.
const SLIGHT_CELLS: usize = 5;
/// With this many cells fewer, it is even quicker than looking the game up.
const UNREMEMBERED: usize = 4;

/// What it takes to handle one remainder.
pub(super) const WORK_PER_REMAINDER: Work = 25;

/// What is known of a game.
#[derive(Clone, Copy, Debug)]
pub(super) enum Known {
    Lost,
    /// The side to move wins, by the move with this canonical name if the game was searched.
    Won(u16),
}

pub(super) struct Engine<'a, const W: usize> {
    context: &'a Context,
    known: FxHashMap<Key, Known>,
    pub namer: Namer<W>,
    /// Games of up to so many cells are settled by a table.
    table_cells: usize,
    /// The engine counts its own work, so what it calls gets `limits`, which has no budget.
    stop: Stop,
    limits: Stop,
    next_report: usize,
}

impl<'a, const W: usize> Engine<'a, W> {
    /// Tables take over after half the cells at the earliest, so a small game has a strategy too.
    pub fn new(context: &'a Context, first: &Remaining<W>, players: usize) -> Self {
        let table_cells = TABLE_CELLS[usize::from(players > 2)].min(first.open.len() / 2);
        let (known, namer) = (FxHashMap::default(), Namer::new());
        let (stop, limits) = (context.stop.clone(), context.stop.unmetered());
        Self { context, known, namer, table_cells, stop, limits, next_report: 1 << 16 }
    }

    /// Whether the checker can be left to settle this game.
    pub fn is_leaf(&self, game: &Remaining<W>, turn: Turn) -> bool {
        game.open.len() <= self.table_cells(game) || game.mover_wins_regardless(turn).is_some()
    }

    fn table_cells(&self, game: &Remaining<W>) -> usize {
        if game.heap > 1 { self.table_cells.min(VALUED_CELLS) } else { self.table_cells }
    }

    /// The smallest of several parts, with its Grundy value, if it is better replaced by a heap.
    pub fn split(&mut self, game: &Remaining<W>, turn: Turn) -> Result<Option<(Cells<W>, usize)>> {
        if turn.players > 2 || self.is_leaf(game, turn) {
            return Ok(None);
        }
        let (mut left, mut parts) = (game.open - game.idle(), Vec::new());
        while let Some(cell) = left.iter().next() {
            let part = game.part(cell);
            left = left - part;
            parts.extend((!left.is_empty() || !parts.is_empty()).then_some(part));
        }
        let Some(part) = parts.into_iter().min_by_key(|part| part.len()) else { return Ok(None) };
        let value = self.value(&game.only(part, 0))?;
        let pays = part.len() > SLIGHT_CELLS || game.heap > 1 || value <= 1;
        Ok(pays.then_some((part, value)))
    }

    fn without_parts(&mut self, mut game: Remaining<W>, turn: Turn) -> Result<Remaining<W>> {
        while let Some((part, value)) = self.split(&game, turn)? {
            game = game.only(game.open - part, game.heap ^ value);
        }
        Ok(game)
    }

    /// The Grundy value of the cells: the one heap beside which they are lost.
    pub fn value(&mut self, game: &Remaining<W>) -> Result<usize> {
        let mut heap = 0;
        while self.wins(game.with_heap(heap), Turn::OF_TWO)? {
            heap += 1;
        }
        Ok(heap)
    }

    /// Whether the side to move wins.
    pub fn wins(&mut self, game: Remaining<W>, turn: Turn) -> Result<bool> {
        let game = self.without_parts(game, turn)?;
        match self.is_leaf(&game, turn) {
            true => self.by_table(&game, turn),
            false => Ok(self.winning_move(&game, turn)?.is_some()),
        }
    }

    pub fn spend(&self, remainders: usize) -> Result<()> {
        self.stop.spend(remainders as Work * WORK_PER_REMAINDER)
    }

    /// Once a winner is known, writing the strategy down is worth whatever it takes.
    pub fn lift_limit(&mut self) {
        self.stop = self.limits.clone();
    }

    pub fn learn(&mut self, key: Key, known: Known) -> Result<()> {
        if self.known.len() == self.known.capacity() {
            let doubled = 3 * self.known.len() * size_of::<(Key, Known)>();
            self.context.stop.require_memory(doubled as u64)?;
        }
        self.known.insert(key, known);
        if self.known.len() >= self.next_report {
            self.context.report(format_args!("game: {} positions solved", self.known.len()));
            self.next_report += 1 << 16;
        }
        Ok(())
    }

    /// A move with which the side to move wins, if there is one. A leaf must have no heap.
    pub fn winning_move(&mut self, game: &Remaining<W>, turn: Turn) -> Result<Option<usize>> {
        if let Some(wins) = game.mover_wins_regardless(turn) {
            return Ok(game.open.iter().next().filter(|_| wins));
        }
        if self.is_leaf(game, turn) {
            return Ok(winning_moves(game, turn, 1, &self.limits)?.iter().next());
        }
        let key = self.namer.key(game, turn);
        Ok(match self.known.get(&key) {
            Some(Known::Lost) => None,
            Some(&Known::Won(name)) if usize::from(name) >= HEAP => Some(name.into()),
            Some(&Known::Won(name)) => self.namer.order().nth(name.into()),
            None => self.search(game, turn, key)?,
        })
    }

    fn by_table(&self, game: &Remaining<W>, turn: Turn) -> Result<bool> {
        if let Some(wins) = game.mover_wins_regardless(turn) {
            return Ok(wins);
        }
        self.spend(
            game.remainders.len() + ((turn.players.min(3).pow(3) << game.open.len()) >> 11),
        )?;
        mover_wins(game, turn, &self.limits)
    }

    /// Searches a game that is not known yet.
    fn search(&mut self, game: &Remaining<W>, turn: Turn, key: Key) -> Result<Option<usize>> {
        let cell = self.try_moves(game, turn)?;
        let name = cell.and_then(|cell| {
            self.namer.key(game, turn);
            self.namer.order().position(|named| named == cell).or(Some(cell))
        });
        self.learn(key, name.map_or(Known::Lost, |name| Known::Won(name as u16)))?;
        Ok(cell)
    }

    fn try_moves(&mut self, game: &Remaining<W>, turn: Turn) -> Result<Option<usize>> {
        let (next, wanted) = (turn.next(), turn.moves_again());
        // All idle cells are alike.
        let cells = game.open - Cells::of(game.idle().iter().skip(1));
        let mut moves = Vec::with_capacity(cells.len());
        for cell in cells.iter().chain(HEAP..HEAP + game.heap) {
            self.spend(game.remainders.len())?;
            moves.push((cell, game.after(cell, turn.players)));
        }
        moves.sort_by_cached_key(|(_, after)| difficulty(after));
        // First every move whose outcome is at hand, since one of them may make a search needless.
        let mut unknown = Vec::new();
        for (cell, after) in moves {
            let after = self.without_parts(after, next)?;
            let wins = if let Some(wins) = after.mover_wins_regardless(next) {
                wins
            } else if after.open.len() + UNREMEMBERED <= self.table_cells(&after) {
                self.by_table(&after, next)?
            } else {
                self.spend(3 * after.remainders.len())?;
                let key = self.namer.key(&after, next);
                let Some(known) = self.known.get(&key) else {
                    unknown.push((cell, after, key));
                    continue;
                };
                matches!(known, Known::Won(_))
            };
            if wins == wanted {
                return Ok(Some(cell));
            }
        }
        for (cell, after, key) in unknown {
            let wins = match self.known.get(&key) {
                Some(known) => matches!(known, Known::Won(_)),
                None if self.is_leaf(&after, next) => {
                    let wins = self.by_table(&after, next)?;
                    self.learn(key, if wins { Known::Won(0) } else { Known::Lost })?;
                    wins
                }
                None => self.search(&after, next, key)?.is_some(),
            };
            if wins == wanted {
                return Ok(Some(cell));
            }
        }
        Ok(None)
    }
}

/// Moves that leave less of the game are tried first.
fn difficulty<const W: usize>(game: &Remaining<W>) -> (usize, usize) {
    (game.open.len() + game.heap, game.remainders.len())
}
