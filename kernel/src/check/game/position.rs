//! A game, and the positions that it passes through.

use std::ops::RangeInclusive;

use crate::check::{Session, matrix};
use crate::error::{Result, require};
use crate::fact::Question;
use crate::fact::game::Point;
use crate::matrix::{Board, Family, Matrix, Shape, Size, copies};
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
        Ok(Position { family, shape: None, open: session.open_cells(family, &matrix)?, matrix })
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

/// An avoider from which a game is played.
#[derive(Clone, Debug)]
pub struct Position<'a> {
    pub family: &'a Family,
    /// `None` on a full box.
    pub shape: Option<&'a Shape>,
    pub matrix: Matrix,
    /// The legal moves, in row-major order.
    pub open: Vec<usize>,
}

impl<'a> Position<'a> {
    /// Rejects a matrix that contains a pattern.
    pub fn new(family: &'a Family, matrix: Matrix, stop: &Stop) -> Result<Self> {
        let open = matrix::avoider(family, matrix.board(), &matrix, stop)?;
        Ok(Self { family, shape: None, matrix, open })
    }

    /// As [`Self::new`], on a shaped board.
    pub fn on_shape(
        family: &'a Family,
        shape: &'a Shape,
        matrix: Matrix,
        stop: &Stop,
    ) -> Result<Self> {
        let open = matrix::avoider(family, shape, &matrix, stop)?;
        Ok(Self { family, shape: Some(shape), matrix, open })
    }

    /// Rejects a move that is not legal.
    pub fn after(&self, cell: usize, stop: &Stop) -> Result<Self> {
        let name = self.matrix.board().name(cell);
        require!(self.open.contains(&cell), Rejected, "the move {name} is not legal");
        let mut matrix = self.matrix.clone();
        matrix.set(cell, true);
        match self.shape {
            Some(shape) => Self::on_shape(self.family, shape, matrix, stop),
            None => Self::new(self.family, matrix, stop),
        }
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
    pub fn each_copy(&self, stop: &Stop, mut visit: impl FnMut(&[usize])) -> Result<()> {
        match self.shape {
            Some(shape) => shape.each_copy(self.family, stop, |_, copy| visit(copy)),
            None => copies(self.family, self.matrix.board(), stop, visit),
        }
    }
}

pub(super) fn cell_of(point: &Option<Point>, board: &Board) -> Result<Option<usize>> {
    let Some(point) = point else { return Ok(None) };
    let cell = board.cell_at(point);
    require!(cell.is_some(), Rejected, "the opening {point:?} is not on the board");
    Ok(cell)
}
