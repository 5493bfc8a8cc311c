//! Checks the evidence for `game`. See `docs/game.md`.

pub(crate) mod cells;
mod every_board;
mod graph;
mod one_board;
mod outcome;
pub(crate) mod rules;
pub(crate) mod table;

use std::ops::RangeInclusive;

use self::rules::Position;
use super::Session;
use crate::certificate::{Claim, Command, game::Evidence};
use crate::error::{Result, fail, require};
use crate::matrix::{Board, Family, Matrix, Size};

const PLAYERS: RangeInclusive<usize> = 2..=100;

/// A game on one board.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Game<'a> {
    pub family: &'a Family,
    pub board: &'a Board,
    /// The first position, unless it is the empty board, which may be too large to list.
    pub from: Option<&'a Matrix>,
    pub players: usize,
}

impl<'a> Game<'a> {
    pub fn start(&self) -> Result<Position<'a>> {
        let empty = || Matrix::from_fn(self.board, |_| false);
        Position::new(self.family, self.from.cloned().map_or_else(empty, Ok)?)
    }

    /// The claim that asks who wins.
    pub fn question(&self) -> Claim {
        let claim = question(self.family, Size::Board(self.board.clone()), self.players);
        self.from.into_iter().fold(claim, |claim, from| claim.with("from", from))
    }

    /// Whether a cell is a legal move on the empty board: no pattern with a single 1 can put it there.
    pub fn allows_alone(&self, point: &[usize]) -> bool {
        !self.family.patterns().iter().filter(|pattern| pattern.weight() == 1).any(|pattern| {
            let (one, sides) = (&pattern.points()[0], pattern.board().sides());
            let fits = |a: usize| {
                point[a] >= one[a] && point[a] - one[a] + sides[a] <= self.board.sides()[a]
            };
            (0..point.len()).all(fits)
        })
    }
}

pub(crate) fn question(family: &Family, size: Size, players: usize) -> Claim {
    Claim::about(Command::Game, family, size).with("players", players)
}

pub(crate) fn require_players(players: usize) -> Result<()> {
    let (least, most) = (*PLAYERS.start(), *PLAYERS.end());
    require!(players >= least, Input, "a game needs at least {least} players");
    require!(players <= most, Limit, "a game may have at most {most} players");
    Ok(())
}

pub(super) fn check(session: &mut Session, stated: &Claim, evidence: &Evidence) -> Result<Claim> {
    let Some(players) = stated.get("players")? else {
        fail!(Rejected, "the claim lacks the key `players`");
    };
    require_players(players)?;
    let Size::Board(board) = &stated.size else {
        return every_board::check(session, &stated.patterns, players, evidence);
    };
    let from: Option<Matrix> = stated.get("from")?;
    if let Some(shape) = from.as_ref().map(Matrix::board) {
        require!(shape == board, Rejected, "the position is {shape}, but the board is {board}");
    }
    let game = Game { family: &stated.patterns, board, from: from.as_ref(), players };
    let finding = one_board::check(session, &game, evidence)?;
    finding.tell(session, &game);
    Ok(finding.outcome.stated_in(game.question(), board))
}

/// Does the long part of the check, which an interrupt can end and the memo then remembers.
pub(crate) fn rehearse(session: &mut Session, game: &Game, evidence: &Evidence) -> Result<()> {
    one_board::check(session, game, evidence).map(drop)
}
