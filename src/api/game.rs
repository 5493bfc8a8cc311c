//! Where a match begins. See `docs/game.md`.

use crate::check;
use crate::matrix::{Board, Family, Matrix};

/// Where a game begins, and how many take turns.
#[derive(Clone, Debug)]
#[must_use]
pub struct Game {
    board: Board,
    from: Option<Matrix>,
    players: usize,
}

impl Game {
    /// Two players on an empty board.
    pub fn on(board: &Board) -> Self {
        Self { board: board.clone(), from: None, players: 2 }
    }

    /// Two players from a position. Player 1 is whoever moves next.
    pub fn from_position(position: &Matrix) -> Self {
        Self { from: Some(position.clone()), ..Self::on(position.board()) }
    }

    /// Has this many take turns.
    pub fn players(self, players: usize) -> Self {
        Self { players, ..self }
    }

    pub(crate) fn with<'a>(&'a self, family: &'a Family) -> check::game::Game<'a> {
        check::game::Game {
            family,
            board: &self.board,
            from: self.from.as_ref(),
            players: self.players,
        }
    }
}
