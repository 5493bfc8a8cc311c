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

/// The moves with which the side to move wins.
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
