//! Playing the avoidance game, a move at a time, with the solver's advice.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::Itertools;

use super::search::Search;
use crate::claim::game::Outcome;
use crate::error::{Attempt, Error, fail, require};
use crate::matrix::{Board, Family, Ground, Matrix, Shape, Survey};
use crate::rules::{Known, Lemma, play};
use crate::search::fixed;
use crate::search::game::{self, sketch, strip, uniform};
use crate::solve::Context;
use crate::solve::Method;

const THINKING_TIME: Duration = Duration::from_secs(5);
/// On a larger board, a rule for the empty board is tried before the position is searched.
const SMALL_BOARD: usize = 2500;

/// Where a match begins.
#[derive(Clone, Debug)]
#[must_use]
pub struct Game(play::Game);

impl Game {
    /// An empty board.
    pub fn on(board: &Board) -> Self {
        Self(play::Game { on: board.into(), from: None, players: 2 })
    }

    /// A position. Player 1 is whoever moves next.
    pub fn from_position(position: &Matrix) -> Self {
        Self(play::Game { from: Some(position.clone()), ..Self::on(position.board()).0 })
    }

    /// Has this many take turns.
    pub fn players(self, players: usize) -> Self {
        Self(play::Game { players, ..self.0 })
    }
}

/// A game of two that is being played, on a board of any size. Cells are given by their
/// coordinates, counting from 1.
#[derive(Debug)]
pub struct Match {
    /// What was given, and what has been proved of many boards at once.
    known: Known,
    context: Context,
    thinking_time: Duration,
    on: Ground,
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
        require!(start.0.players == 2, Input, "a match is for two players");
        self.begin(patterns, &start.0)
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
        from.map_or(Ok(()), |from| shape.require_holds(from))?;
        self.begin(
            patterns,
            &play::Game { on: shape.clone().into(), from: from.cloned(), players: 2 },
        )
    }

    fn begin(&self, patterns: &Family, start: &play::Game) -> Result<Match, Error> {
        let (context, mut known) = (self.context(self.untimed()), Known::new(patterns));
        game::require_playable(&context, patterns, start)?;
        self.using.iter().for_each(|given| known.learn(given.known()));
        fixed::prove_what_is_free(&context, &mut known, &start.on.clone().into())?;
        let mut begun = Match {
            known,
            context,
            thinking_time: self.settings.timeout.unwrap_or(THINKING_TIME),
            on: start.on.clone(),
            ones: BTreeSet::new(),
            open: Vec::new(),
            moves: Vec::new(),
        };
        begun.change_to(start.from.iter().flat_map(Matrix::ones).collect())?;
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
        Matrix::from_fn(self.board(), |cell| self.ones.contains(&cell))
    }

    /// All the legal moves, in row-major order.
    ///
    /// # Errors
    ///
    /// If the board is too large to hold as a matrix, or to check.
    pub fn legal_moves(&self) -> Result<Vec<Vec<usize>>, Error> {
        Ok(self.named(&self.on.avoider(
            self.known.family(),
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
        cells.iter().map(|&cell| self.board().position(cell)).collect()
    }

    /// Makes a move for the player whose turn it is.
    ///
    /// # Errors
    ///
    /// [`ErrorKind::Input`](crate::ErrorKind::Input), saying why, if the move is not legal.
    pub fn play(&mut self, at: &[usize]) -> Result<(), Error> {
        let (board, name) = (self.board(), format!("({})", at.iter().join(", ")));
        let Some(cell) = board.cell_at(at) else {
            fail!(Input, "{name} is off the {board} board; coordinates count from 1");
        };
        require!(!self.ones.contains(&cell), Input, "{name} is a one already");
        let available = self.on.shape().is_none_or(|shape| shape.cells().get(cell));
        require!(available, Input, "{name} is not in the shape");
        if let Some(copy) = self.change_to(&self.ones | &[cell].into())? {
            let copy = copy.into_iter().map(|cell| self.board().name(cell)).join(" ");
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
        let context = &self.context.with_stop(self.context.stop.within(self.thinking_time));
        if self.board().cells() > SMALL_BOARD && self.on.shape().is_none() {
            self.solve(context, None)?;
            if let Some(advice) = self.by_rule()? {
                return Ok(advice);
            }
        }
        let Some(position) = self.position().if_feasible()? else { return Ok(Advice::Unknown) };
        Ok(match self.solve(context, Some(position))? {
            Some(Outcome::Winner { opening, .. }) => opening.map_or(Advice::Loses, Advice::Wins),
            _ => Advice::Unknown,
        })
    }

    /// Keeps only what is proved of other positions too.
    fn solve(&mut self, context: &Context, from: Option<Matrix>) -> Result<Option<Outcome>, Error> {
        let (mut known, scope) = (self.known.clone(), self.on.clone().into());
        game::settle(context, &mut known, &scope, 2, from.as_ref(), Method::Auto).if_feasible()?;
        context.stop.flag_only().poll()?;
        self.known.learn(&known.keeping(known.general(Some).map(|(_, step)| step)));
        Ok(game::outcome(&known, &play::Game { on: self.on.clone(), from, players: 2 }).cloned())
    }

    /// What fixed count, a pairing of every board or an automaton says of the position, if any applies.
    fn by_rule(&self) -> Result<Option<Advice>, Error> {
        let advice = |winning: Option<usize>| {
            Some(winning.map_or(Advice::Loses, |cell| Advice::Wins(self.board().position(cell))))
        };
        if let Some(weight) = self.known.possible(&self.on).only() {
            let mover_wins = weight % 2 != self.ones.len() % 2;
            return Ok(advice(self.open.first().copied().filter(|_| mover_wins)));
        }
        let laid = uniform::schemes(&self.known).filter_map(|scheme| scheme.on(self.board()));
        for winning in laid.filter_map(|laid| uniform::restoring_move(&laid, &self.ones)) {
            if winning.map_or(Ok(true), |cell| self.is_legal(cell))? {
                return Ok(advice(winning));
            }
        }
        let mut sets = self.known.general(Lemma::lost);
        Ok(sets.find_map(|(lost, _)| advice(strip::reply(lost, self.board(), &self.ones)?)))
    }

    fn board(&self) -> &Board {
        self.on.board()
    }

    fn is_legal(&self, zero: usize) -> Result<bool, Error> {
        Ok(matches!(self.survey(&(&self.ones | &[zero].into()))?, Survey::Avoids { .. }))
    }

    fn survey(&self, ones: &BTreeSet<usize>) -> Result<Survey, Error> {
        let (patterns, board, stop) = (self.known.family(), self.board(), &self.context.stop);
        match self.on.shape() {
            Some(_) => {
                self.on.survey(patterns, &Matrix::from_fn(board, |c| ones.contains(&c))?, stop)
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
