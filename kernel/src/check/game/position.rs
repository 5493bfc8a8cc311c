//! A game, and the positions that it passes through.

use std::ops::RangeInclusive;

use crate::check::Session;
use crate::error::{Result, require};
use crate::fact::Question;
use crate::fact::game::Point;
use crate::matrix::{Board, Family, Matrix, Shape, Size};
pub use crate::scan::game::Position;
use crate::stop::Stop;

const PLAYERS: RangeInclusive<usize> = 2..=100;

/// A game on one board.
#[derive(Clone, Copy, Debug)]
pub struct Game<'a> {
    pub family: &'a Family,
    pub board: &'a Board,
    /// The first position, unless it is the empty board, which may be too large to list.
    pub from: Option<&'a Matrix>,
    pub players: usize,
}

impl<'a> Game<'a> {
    pub fn start(&self, session: &Session) -> Result<Position<'a>> {
        let empty = || Matrix::from_fn(self.board, |_| false);
        let (family, matrix) = (self.family, self.from.cloned().map_or_else(empty, Ok)?);
        Ok(Position {
            family,
            on: self.board.into(),
            open: session.open_cells(family, &matrix)?,
            matrix,
        })
    }

    pub fn question(&self) -> Question {
        let (size, from) = (Size::Board(self.board.clone()), self.from.cloned());
        Question::Game { size, players: self.players, from }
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

pub fn require_players(players: usize) -> Result<()> {
    let (least, most) = (*PLAYERS.start(), *PLAYERS.end());
    require!(players >= least, Input, "a game needs at least {least} players");
    require!(players <= most, Limit, "a game may have at most {most} players");
    Ok(())
}

impl<'a> Position<'a> {
    /// As [`Self::new`], on a shaped board.
    pub fn on_shape(
        family: &'a Family,
        shape: &'a Shape,
        matrix: Matrix,
        stop: &Stop,
    ) -> Result<Self> {
        Self::on(family, shape.clone().into(), matrix, stop)
    }

    /// The position after an opening, if there is one, and that opening's cell.
    pub fn after_opening(
        self,
        opening: &Option<Point>,
        stop: &Stop,
    ) -> Result<(Self, Option<usize>)> {
        match cell_of(opening, self.matrix.board())? {
            Some(cell) => Ok((self.after(cell, stop)?, Some(cell))),
            None => Ok((self, None)),
        }
    }

    /// Visits the cells of every copy that counts on this board.
    pub fn each_copy(&self, stop: &Stop, visit: impl FnMut(&[usize])) -> Result<()> {
        self.on.each_copy(self.family, stop, visit)
    }
}

pub(super) fn cell_of(point: &Option<Point>, board: &Board) -> Result<Option<usize>> {
    let Some(point) = point else { return Ok(None) };
    let cell = board.cell_at(point);
    require!(cell.is_some(), Rejected, "the opening {point:?} is not on the board");
    Ok(cell)
}
