//! Playing the avoidance game, a move at a time, with the solver's advice.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;

use super::answer::Answer;
use super::game::Game;
use super::search::Search;
use crate::certificate::game::Evidence;
use crate::check::matrix::Ground;
use crate::encode::game::Scheme;
use crate::error::{Attempt, Error, fail, require};
use crate::matrix::{Board, Family, Matrix, Shape, Survey};
use crate::search::fixed::keep_theorem;
use crate::search::game::{self, Method, sketch, uniform};
use crate::search::shaped::{self, Shaped};
use crate::solve::Context;
use crate::stop::Stop;
use crate::{certificate, check};

const THINKING_TIME: Duration = Duration::from_secs(5);
/// On a larger board, a rule for the empty board is tried before the position is searched.
const SMALL_BOARD: usize = 2500;

/// A game of two that is being played, on a board of any size. Cells are given by their
/// coordinates, counting from 1.
#[derive(Debug)]
pub struct Match {
    patterns: Family,
    context: Context,
    thinking_time: Duration,
    board: Board,
    shape: Option<Shape>,
    ones: BTreeSet<usize>,
    /// Some of the legal moves: at least one, if there is any.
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
        let (context, game) = (self.context(self.untimed()), start.with(patterns));
        require!(game.players == 2, Input, "a match is for two players");
        game::require_playable(&context, &game)?;
        self.begin(patterns, None, game.board, game.from, context)
    }

    /// As [`Self::play`], on a shaped board, from a position or else from the empty shape.
    ///
    /// # Errors
    ///
    /// If the position does not lie on the shape, or contains a pattern.
    pub fn play_on(
        &self,
        patterns: &Family,
        shape: &Shape,
        from: Option<&Matrix>,
    ) -> Result<Match, Error> {
        shape.require_dimension_of(patterns)?;
        from.map_or(Ok(()), |from| shape.require_holds(from))?;
        let context = Context { using: Default::default(), ..self.context(self.untimed()) };
        self.begin(patterns, Some(shape), shape.board(), from, context)
    }

    fn begin(
        &self,
        patterns: &Family,
        shape: Option<&Shape>,
        board: &Board,
        from: Option<&Matrix>,
        context: Context,
    ) -> Result<Match, Error> {
        let mut begun = Match {
            patterns: patterns.clone(),
            context,
            thinking_time: self.settings.timeout.unwrap_or(THINKING_TIME),
            board: board.clone(),
            shape: shape.cloned(),
            ones: BTreeSet::new(),
            open: Vec::new(),
            moves: Vec::new(),
        };
        let copy = begun.change_to(from.into_iter().flat_map(Matrix::ones).collect())?;
        require!(copy.is_none(), Input, "the game is over: the position contains a pattern");
        Ok(begun)
    }
}

impl Match {
    /// The matrix as it now is.
    ///
    /// # Errors
    ///
    /// If the board is too large to hold as a matrix.
    pub fn position(&self) -> Result<Matrix, Error> {
        Matrix::from_fn(&self.board, |cell| self.ones.contains(&cell))
    }

    /// All the legal moves, in row-major order.
    ///
    /// # Errors
    ///
    /// If the board is too large to hold as a matrix, or to check.
    pub fn legal_moves(&self) -> Result<Vec<Vec<usize>>, Error> {
        let on = Ground::of(&self.board, self.shape.as_ref());
        Ok(self.named(&check::matrix::avoider(
            &self.patterns,
            on,
            &self.position()?,
            &self.context.stop,
        )?))
    }

    /// Some of the legal moves, on a board of any size. There is none only if the player to move
    /// has lost.
    pub fn some_legal_moves(&self) -> Vec<Vec<usize>> {
        self.named(&self.open)
    }

    /// The moves so far.
    pub fn moves(&self) -> Vec<Vec<usize>> {
        self.named(&self.moves)
    }

    fn named(&self, cells: &[usize]) -> Vec<Vec<usize>> {
        cells.iter().map(|&cell| self.board.position(cell)).collect()
    }

    /// Makes a move for the player whose turn it is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`](crate::ErrorKind::Input), saying why, if the move is not legal.
    pub fn play(&mut self, at: &[usize]) -> Result<(), Error> {
        let (board, name) = (&self.board, format!("({})", at.iter().join(", ")));
        let Some(cell) = board.cell_at(at) else {
            fail!(Input, "{name} is off the {board} board; coordinates count from 1");
        };
        require!(!self.ones.contains(&cell), Input, "{name} is a one already");
        let available = self.shape.as_ref().is_none_or(|shape| shape.cells().get(cell));
        require!(available, Input, "{name} is not in the shape");
        if let Some(copy) = self.change_to(&self.ones | &[cell].into())? {
            let copy = copy.into_iter().map(|cell| self.board.name(cell)).join(" ");
            fail!(Input, "{name} is blocked: it would complete the copy at {copy}");
        }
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
        self.change_to(&self.ones - &[cell].into())?;
        self.moves.pop();
        Ok(())
    }

    /// Asks the solver about the position. Its answer has passed the checker, or on a large board
    /// follows a rule that has.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Stopped`](crate::ErrorKind::Stopped) if the flag is raised.
    pub fn advice(&mut self) -> Result<Advice, Error> {
        let stop = self.context.stop.within(self.thinking_time);
        if self.board.cells() > SMALL_BOARD
            && self.shape.is_none()
            && let Some(answer) = self.solve(&Game::on(&self.board), &stop)?
            && let Some(advice) = self.by_rule(&answer)?
        {
            return Ok(advice);
        }
        let Some(position) = self.position().if_feasible()? else { return Ok(Advice::Unknown) };
        let answer = self.solve(&Game::from_position(&position), &stop)?;
        Ok(match answer.as_ref().map(|answer| (answer.opening(), answer.winner())) {
            Some((Some(at), _)) => Advice::Wins(at.to_vec()),
            Some((None, Some(_))) => Advice::Loses,
            _ => Advice::Unknown,
        })
    }

    /// Keeps what the answer proves about other positions too.
    fn solve(&mut self, game: &Game, stop: &Stop) -> Result<Option<Answer>, Error> {
        let context = self.context.with_stop(stop.clone());
        let game = game.with(&self.patterns);
        let verified = match &self.shape {
            Some(shape) => {
                let on = Shaped { context: &context, family: game.family, shape, given: &[] };
                shaped::game(on, game.from, 2, Method::Auto)
            }
            None => game::solve(&context, &game, Method::Auto),
        };
        let verified = verified.if_feasible()?;
        stop.flag_only().poll()?;
        let Some(verified) = verified else { return Ok(None) };
        keep_theorem(&mut self.context, &verified);
        uniform::keep(&mut self.context, &verified);
        Ok(Some(Answer::found(verified, stop)))
    }

    /// What the answer for the empty board says of the position, if it rests on a rule that applies.
    fn by_rule(&self, empty: &Answer) -> Result<Option<Advice>, Error> {
        let certificate::Evidence::Game(evidence) = empty.verified.evidence() else {
            return Ok(None);
        };
        let winning = match &**evidence {
            Evidence::FixedCount { .. } => {
                let mover_wins = empty.winner() == Some(self.ones.len() % 2 + 1);
                self.open.first().copied().filter(|_| mover_wins)
            }
            Evidence::Paired { pairing: Some(pairing), .. } => {
                let scheme = Scheme::new(pairing.uniform.clone())?;
                match scheme
                    .on(&self.board)
                    .and_then(|laid| uniform::restoring_move(&laid, &self.ones))
                {
                    Some(Some(cell)) if self.is_legal(cell)? => Some(cell),
                    Some(None) => None,
                    _ => return Ok(None),
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(winning.map_or(Advice::Loses, |cell| Advice::Wins(self.board.position(cell)))))
    }

    fn is_legal(&self, zero: usize) -> Result<bool, Error> {
        Ok(matches!(self.survey(&(&self.ones | &[zero].into()))?, Survey::Avoids { .. }))
    }

    fn survey(&self, ones: &BTreeSet<usize>) -> Result<Survey, Error> {
        let (patterns, board, stop) = (&self.patterns, &self.board, &self.context.stop);
        match &self.shape {
            Some(shape) => {
                shape.survey(patterns, &Matrix::from_fn(board, |cell| ones.contains(&cell))?, stop)
            }
            None => sketch::survey(patterns, board, ones, stop),
        }
    }

    /// If these ones contain a pattern, changes nothing and returns the copy.
    fn change_to(&mut self, ones: BTreeSet<usize>) -> Result<Option<Vec<usize>>, Error> {
        match self.survey(&ones)? {
            Survey::Avoids { open } => (self.ones, self.open) = (ones, open),
            Survey::Contains { cells, .. } => return Ok(Some(cells)),
        }
        Ok(None)
    }
}
