//! Settles a small game by working out every position. See `encodings/game-table.md`.

pub mod plain;
pub mod tuned;

use super::remaining::{Remaining, Turn};
use crate::error::{Result, require};
use crate::matrix::cells::Cells;
use crate::stop::Stop;

/// With this many cells, the part of the table that is held at once stays under 2 GiB.
pub const MOST_TABLE_CELLS: usize = 36;
/// Up to this many cells, the plain table is the quicker one.
const MOST_PLAIN_CELLS: usize = 3;
/// The most cells beside a heap of more than 1, which only the plain table can handle.
const MOST_VALUED_CELLS: usize = 16;

/// Whether the side to move wins.
pub fn mover_wins<const W: usize>(game: &Remaining<W>, turn: Turn, stop: &Stop) -> Result<bool> {
    if let Some(wins) = game.mover_wins_regardless(turn) {
        return Ok(wins);
    }
    let has_a_move = |game| Ok(!winning_moves(game, turn, 1, stop)?.is_empty());
    match (game.heap, (0..64 * W).find(|&cell| !game.open.has(cell))) {
        (0, _) => has_a_move(game),
        // A heap of 1 is an idle cell.
        (1, Some(unused)) => has_a_move(&game.only(game.open | Cells::of([unused]), 0)),
        (heap, _) => {
            let size = game.open.len();
            require!(
                size <= MOST_VALUED_CELLS,
                Limit,
                "beside a heap, a table takes at most {MOST_VALUED_CELLS} cells, not {size}"
            );
            stop.spend(((size + game.remainders.len()) << size) as u64)?;
            Ok(plain::grundy_value(game) != heap)
        }
    }
}

/// The moves with which the side to move wins a game that has no heap.
pub fn winning_moves<const W: usize>(
    game: &Remaining<W>,
    turn: Turn,
    threads: usize,
    stop: &Stop,
) -> Result<Cells<W>> {
    let size = game.open.len();
    require!(
        size <= MOST_TABLE_CELLS,
        Limit,
        "the game is too large for a table: {size} cells matter, and the limit is {MOST_TABLE_CELLS}"
    );
    match size {
        ..=MOST_PLAIN_CELLS => Ok(plain::winning_moves(game, turn)),
        _ => tuned::winning_moves(game, turn, threads, stop),
    }
}
