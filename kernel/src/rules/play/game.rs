//! A game on one ground, and how it can end.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::error::{Result, require};
use crate::matrix::{Board, Family, Ground, Matrix};
use crate::rules::Session;
use crate::scan::game::Position;

const PLAYERS: RangeInclusive<usize> = 2..=100;

/// A cell's coordinates, counting from 1.
pub type Point = Vec<usize>;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Game {
    pub on: Ground,
    /// The first position, unless it is the empty board, which may be too large to list.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub from: Option<Matrix>,
    pub players: usize,
}

impl Game {
    /// Rejects a first position that is no avoider on the ground.
    pub fn start<'a>(&self, family: &'a Family, session: &Session) -> Result<Position<'a>> {
        let empty = || Matrix::from_fn(self.on.board(), |_| false);
        let (on, matrix) = (self.on.clone(), self.from.clone().map_or_else(empty, Ok)?);
        match &on {
            Ground::Board(board) if board == matrix.board() => {
                Ok(Position { family, open: session.open_cells(family, &matrix)?, on, matrix })
            }
            _ => Position::on(family, on, matrix, session.stop()),
        }
    }
}

/// Whether a cell is a legal move on the empty board: no pattern with a single 1 can put it there.
pub fn allows_alone(family: &Family, board: &Board, point: &[usize]) -> bool {
    !family.patterns().iter().filter(|pattern| pattern.weight() == 1).any(|pattern| {
        let (one, sides) = (&pattern.points()[0], pattern.board().sides());
        let fits =
            |a: usize| point[a] >= one[a] && point[a] - one[a] + sides[a] <= board.sides()[a];
        (0..point.len()).all(fits)
    })
}

pub fn require_players(players: usize) -> Result<()> {
    let (least, most) = (*PLAYERS.start(), *PLAYERS.end());
    require!(players >= least, Input, "a game needs at least {least} players");
    require!(players <= most, Limit, "a game may have at most {most} players");
    Ok(())
}

/// How one game ends. Players count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Unknown {},
    /// Of two players, the first wins with this move, or else the second wins.
    Winner {
        winner: usize,
        #[serde(rename = "move")]
        opening: Option<Point>,
    },
    /// Of more players, this one loses whatever legal moves are played.
    Loser {
        loser: usize,
    },
    /// For each of more players, whether all the others together can make them lose.
    Coalitions {
        can_be_made_to_lose: Vec<usize>,
        cannot_be_made_to_lose: Vec<usize>,
        #[serde(skip)]
        undecided: Vec<usize>,
    },
}

impl Outcome {
    /// Player 1 of two wins iff there is such an opening.
    pub fn of_two(board: &Board, opening: Option<usize>) -> Self {
        let winner = if opening.is_some() { 1 } else { 2 };
        Self::Winner { winner, opening: opening.map(|cell| board.position(cell)) }
    }
}
