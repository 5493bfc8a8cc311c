//! Checks the evidence for `game`. See `docs/game.md`.

pub use crate::matrix::cells;
use crate::scan::game::graph;
pub use crate::scan::game::{Position, remaining, table};
mod every_board;
pub mod one_board;
mod position;
pub mod rules;
pub mod walk;

pub use position::{Game, require_players};

use super::Session;
use super::every_board::Known;
use crate::certificate::game::Evidence;
use crate::error::{Result, require};
use crate::fact::game::Ending;
use crate::matrix::{Matrix, Size};

pub(super) fn check(
    session: &mut Session,
    known: &Known,
    size: &Size,
    players: usize,
    from: Option<&Matrix>,
    evidence: &Evidence,
) -> Result<Ending> {
    require_players(players)?;
    if let Some(shape) = from.map(Matrix::board) {
        let fits = size.board() == Some(shape);
        require!(fits, Rejected, "the position is {shape}, but the board is {size}");
    }
    match size {
        Size::All => every_board::check(session, known, players, evidence),
        Size::Board(board) => {
            let game = Game { family: known.family, board, from, players };
            one_board::check(session, known, &game, evidence).map(Ending::OneBoard)
        }
    }
}
