//! Playing the avoidance game, a move at a time, with the solver's advice.

use std::time::Duration;

use itertools::Itertools;

use super::answer::Answer;
use super::game::Game;
use super::search::Search;
use crate::check::game::Position;
use crate::error::{Attempt, Error, fail, require};
use crate::matrix::{Family, Matrix, Survey};
use crate::search::fixed::keep_theorem;
use crate::search::game::{self, Method};
use crate::solve::Context;

const THINKING_TIME: Duration = Duration::from_secs(5);

/// A game of two that is being played. Cells are given by their coordinates, counting from 1.
#[derive(Debug)]
pub struct Match {
    patterns: Family,
    context: Context,
    thinking_time: Duration,
    position: Matrix,
    open: Vec<usize>,
    moves: Vec<usize>,
}

/// What the solver knows of a position, for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// This move wins.
    Wins(Vec<usize>),
    /// Every move loses against the best play.
    Loses,
    /// The position was not settled in the time allowed.
    Unknown,
}

impl Search {
    /// Begins a match. The timeout, or else 5 seconds, is the time for each piece of advice.
    ///
    /// # Errors
    ///
    /// If the game is not for two players, or its position contains a pattern.
    pub fn play(&self, patterns: &Family, start: &Game) -> Result<Match, Error> {
        let (context, game) = (self.context(self.checker.untimed()), start.with(patterns));
        require!(game.players == 2, Input, "a match is for two players");
        game::require_playable(&game, &context.stop)?;
        let Position { matrix: position, open, .. } = game.start(&context.stop)?;
        let thinking_time = self.checker.timeout.unwrap_or(THINKING_TIME);
        Ok(Match {
            patterns: patterns.clone(),
            context,
            thinking_time,
            position,
            open,
            moves: Vec::new(),
        })
    }
}

impl Match {
    /// The matrix as it now is.
    pub fn position(&self) -> &Matrix {
        &self.position
    }

    /// The legal moves, in row-major order. If there is none, the player to move has lost.
    pub fn legal_moves(&self) -> Vec<Vec<usize>> {
        self.open.iter().map(|&cell| self.position.board().position(cell)).collect()
    }

    /// The moves so far.
    pub fn moves(&self) -> Vec<Vec<usize>> {
        self.moves.iter().map(|&cell| self.position.board().position(cell)).collect()
    }

    /// Makes a move for the player whose turn it is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`](crate::ErrorKind::Input), saying why, if the move is not legal.
    pub fn play(&mut self, at: &[usize]) -> Result<(), Error> {
        let board = self.position.board();
        let Some(cell) = board.cell_at(at) else {
            fail!(
                Input,
                "({}) is off the {board} board; coordinates count from 1",
                at.iter().join(", ")
            );
        };
        require!(!self.position.get(cell), Input, "{} is a one already", board.name(cell));
        self.set(cell, true)?;
        self.moves.push(cell);
        Ok(())
    }

    /// Takes back the last move.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn undo(&mut self) -> Result<(), Error> {
        let Some(&cell) = self.moves.last() else { fail!(Input, "there is no move to undo") };
        self.set(cell, false)?;
        self.moves.pop();
        Ok(())
    }

    /// Asks the solver about the position. Its answer has passed the checker.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped) if the flag is raised.
    pub fn advice(&mut self) -> Result<Advice, Error> {
        let context = self.context.with_stop(self.context.stop.within(self.thinking_time));
        let game = Game::from_position(&self.position);
        let verified =
            game::solve(&context, &game.with(&self.patterns), Method::Auto).if_feasible()?;
        context.stop.flag_only().poll()?;
        let Some(verified) = verified else { return Ok(Advice::Unknown) };
        keep_theorem(&mut self.context, &verified);
        let answer = Answer::found(verified, &context.stop);
        Ok(match (answer.opening(), answer.winner()) {
            (Some(at), _) => Advice::Wins(at.to_vec()),
            (None, Some(_)) => Advice::Loses,
            (None, None) => Advice::Unknown,
        })
    }

    /// Changes nothing if the new matrix contains a pattern.
    fn set(&mut self, cell: usize, one: bool) -> Result<(), Error> {
        let mut after = self.position.clone();
        after.set(cell, one);
        match self.patterns.survey(&after, &self.context.stop)? {
            Survey::Avoids { open } => (self.position, self.open) = (after, open),
            Survey::Contains { cells, .. } => {
                let name = |cell| after.board().name(cell);
                let copy = cells.into_iter().map(name).join(" ");
                fail!(Input, "{} is blocked: it would complete the copy at {copy}", name(cell));
            }
        }
        Ok(())
    }
}
