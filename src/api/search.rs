//! Asking questions from Rust.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Answer;
use crate::certificate::Command;
use crate::check::Verified;
use crate::error::Error;
use crate::interrupt::Interrupt;
use crate::matrix::{Board, Family, Matrix};
use crate::search::{OPEN_ENDED_TIME, extremal, fixed, game};
use crate::solve::choices::Encoding;
use crate::solve::{Budget, Context, Solver};
use crate::threads;

/// Settings for a search, and a method for each question.
///
/// Running out of time or memory is no error: the answer's verdict is then
/// [`Unknown`](crate::Verdict::Unknown), and it holds what was established. An error means that the
/// input was bad or beyond a limit, or that a temporary file could not be written.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Search {
    timeout: Option<Duration>,
    memory: Option<u64>,
    threads: Option<usize>,
    seed: u64,
    solver: Solver,
    encoding: Encoding,
    using: Vec<Verified>,
    interrupt: Interrupt,
}

impl Search {
    /// CaDiCaL on all cores, with three quarters of the machine's memory. A question about one
    /// board has no time limit, and one about all boards stops after a minute.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives up after this long, on each question.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Gives up when the whole process holds this many bytes.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: Some(bytes), ..self }
    }

    /// Splits hard formulas over this many cores.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.clamp(1, 1024)), ..self }
    }

    /// Seeds the search's random choices.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Chooses the solver.
    pub fn solver(self, solver: Solver) -> Self {
        Self { solver, ..self }
    }

    /// Chooses how containment is encoded.
    pub fn encoding(self, encoding: Encoding) -> Self {
        Self { encoding, ..self }
    }

    /// Takes an earlier answer as a step already done, where it helps. May be repeated.
    pub fn using(mut self, answer: &Answer) -> Self {
        self.using.push(answer.0.clone());
        self
    }

    /// Gives up once another thread sets this flag.
    pub fn stop_when(self, flag: Arc<AtomicBool>) -> Self {
        Self { interrupt: Interrupt::following(flag), ..self }
    }

    /// Do all maximal matrices on this board have the same weight?
    pub fn fixed(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        fixed::on_board(&self.context(None), patterns, board, fixed::Method::Auto).map(Answer)
    }

    /// Do they on every board?
    pub fn fixed_on_every_board(&self, patterns: &Family) -> Result<Answer, Error> {
        fixed::every_board(&self.context(Some(OPEN_ENDED_TIME)), patterns).map(Answer)
    }

    /// The most ones in a matrix that avoids the patterns.
    pub fn ex(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.weights(Command::Ex, patterns, board)
    }

    /// The fewest ones in a maximal matrix.
    pub fn sat(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.weights(Command::Sat, patterns, board)
    }

    /// The weights of maximal matrices, with a matrix for each.
    pub fn spectrum(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.weights(Command::Spectrum, patterns, board)
    }

    /// Does sat stay below a constant as the board grows? For one pattern in two dimensions.
    pub fn bounded(&self, pattern: &Family) -> Result<Answer, Error> {
        extremal::bounded(&self.context(Some(OPEN_ENDED_TIME)), pattern).map(Answer)
    }

    /// Who wins, or with more than two players loses, the avoidance game on an empty board?
    pub fn game(&self, patterns: &Family, board: &Board, players: usize) -> Result<Answer, Error> {
        game::on_board(&self.context(None), patterns, board, players).map(Answer)
    }

    /// The same from a position. Player 1 is whoever moves next.
    pub fn game_from(
        &self,
        patterns: &Family,
        position: &Matrix,
        players: usize,
    ) -> Result<Answer, Error> {
        game::from_position(&self.context(None), patterns, position, players).map(Answer)
    }

    /// The same on every board, as a rule in the sides.
    pub fn game_on_every_board(&self, patterns: &Family, players: usize) -> Result<Answer, Error> {
        game::every_board(&self.context(Some(OPEN_ENDED_TIME)), patterns, players).map(Answer)
    }

    fn weights(&self, command: Command, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        patterns.require_dimension_of(board)?;
        let context = self.context(None);
        extremal::Study::new(&context, patterns)?.answer(&context, command, board).map(Answer)
    }

    fn context(&self, default_time: Option<Duration>) -> Context {
        let budget =
            Budget::new(self.timeout.or(default_time), self.memory, self.interrupt.clone());
        Context {
            solver: self.solver,
            encoding: self.encoding,
            seed: self.seed,
            using: Arc::new(self.using.clone()),
            ..Context::new(budget, self.threads.unwrap_or_else(threads::cores))
        }
    }
}
