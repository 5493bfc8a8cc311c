//! Asking who wins the avoidance game. See `docs/game.md`.

use super::answer::{Answer, Stopped};
use super::search::{Search, Study};
use crate::check;
use crate::error::Error;
use crate::matrix::{Board, Family, Matrix};
use crate::search::fixed::keep_theorem;
use crate::search::game::{self, Method};

/// Where a game begins, and how many take turns.
#[derive(Clone, Debug)]
#[must_use]
pub struct Game {
    board: Board,
    from: Option<Matrix>,
    players: usize,
}

/// The kind of evidence to look for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum GameMethod {
    /// Whichever of the others suits the game
    #[default]
    Auto,
    /// Every game ends with the same player
    Parity,
    /// An opening, then every move answered by its partner
    Pairing,
    /// A strategy graph that answers every move
    Graph,
    /// The checker works out every position; for up to 36 cells
    Table,
    /// One formula and its proof, which outside checkers can read
    #[value(skip)]
    Unrolled,
}

impl From<GameMethod> for Method {
    fn from(method: GameMethod) -> Self {
        match method {
            GameMethod::Auto => Self::Auto,
            GameMethod::Parity => Self::Parity,
            GameMethod::Pairing => Self::Pairing,
            GameMethod::Graph => Self::Graph,
            GameMethod::Table => Self::Table,
            GameMethod::Unrolled => Self::Unrolled,
        }
    }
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

impl Search {
    /// Who wins, or with more than two players loses, the avoidance game on an empty board?
    pub fn game(&self, patterns: &Family, board: &Board, players: usize) -> Result<Answer, Error> {
        self.study(patterns).game(&Game::on(board).players(players), GameMethod::Auto)
    }

    /// The same from a position. Player 1 is whoever moves next.
    pub fn game_from(
        &self,
        patterns: &Family,
        position: &Matrix,
        players: usize,
    ) -> Result<Answer, Error> {
        self.study(patterns).game(&Game::from_position(position).players(players), GameMethod::Auto)
    }

    /// The same on every board, as rules in the sides. If they leave out some boards, the
    /// verdict is unknown, and the rest of the time goes to single boards.
    pub fn game_on_every_board(&self, patterns: &Family, players: usize) -> Result<Answer, Error> {
        self.study(patterns)
            .ask_open_ended(|context, patterns| game::every_board(context, patterns, players))
    }

    /// For two players, only the rules that pairings give: see [`Answer::rules`].
    pub fn game_pairings(&self, patterns: &Family) -> Result<Answer, Error> {
        self.study(patterns).ask_open_ended(game::pairings)
    }
}

impl Study {
    /// Looks for rules before a range of games, so that a hard board cannot take their time.
    pub fn prepare_games(&mut self, boards: &[Board]) -> Result<(), Error> {
        if let Some(rules) = game::rules_for(&self.context, &self.patterns, boards)? {
            keep_theorem(&mut self.context, &rules);
            game::uniform::keep(&mut self.context, &rules);
        }
        Ok(())
    }

    /// Why a question ended as a `Stopped` error.
    pub(crate) fn stopped(&self) -> Stopped {
        Stopped::by(&self.context.stop)
    }

    /// As [`Search::game`], by this method.
    pub fn game(&mut self, game: &Game, method: GameMethod) -> Result<Answer, Error> {
        let answer = self
            .ask(|context, patterns| game::solve(context, &game.with(patterns), method.into()))?;
        game::uniform::keep(&mut self.context, &answer.verified);
        Ok(answer)
    }
}
