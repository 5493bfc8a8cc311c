//! Asking about the weights of maximal matrices. See `docs/extremal.md`.

use std::collections::BTreeMap;

use super::answer::Answer;
use super::search::{Search, Study};
use crate::error::Error;
use crate::fact::Measure;
use crate::matrix::{Board, Family};
use crate::search::extremal::{self, Method, count};

impl Search {
    /// The most ones in a matrix that avoids the patterns.
    pub fn ex(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.study(patterns).ex(board)
    }

    /// The fewest ones in a maximal matrix.
    pub fn sat(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.study(patterns).sat(board)
    }

    /// The weights of maximal matrices, with a matrix for each.
    pub fn spectrum(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.study(patterns).spectrum(board)
    }

    /// Does sat stay below a constant as the board grows? For one pattern in two dimensions.
    pub fn bounded(&self, pattern: &Family) -> Result<Answer, Error> {
        self.study(pattern).ask_open_ended(extremal::bounded)
    }
}

impl Study {
    /// As [`Search::ex`].
    pub fn ex(&mut self, board: &Board) -> Result<Answer, Error> {
        self.ex_by(board, Method::Auto)
    }

    /// As [`Search::ex`], by this method.
    pub fn ex_by(&mut self, board: &Board, method: Method) -> Result<Answer, Error> {
        self.measure(Measure::Ex, board, method)
    }

    /// As [`Search::sat`].
    pub fn sat(&mut self, board: &Board) -> Result<Answer, Error> {
        self.sat_by(board, Method::Auto)
    }

    /// As [`Search::sat`], by this method, which cannot be growing.
    pub fn sat_by(&mut self, board: &Board, method: Method) -> Result<Answer, Error> {
        self.measure(Measure::Sat, board, method)
    }

    /// As [`Search::spectrum`].
    pub fn spectrum(&mut self, board: &Board) -> Result<Answer, Error> {
        self.spectrum_by(board, Method::Auto)
    }

    /// As [`Search::spectrum`], by this method, which cannot be growing or a strip.
    pub fn spectrum_by(&mut self, board: &Board, method: Method) -> Result<Answer, Error> {
        self.measure(Measure::Spectrum, board, method)
    }

    /// How many maximal matrices there are of each weight. These counts are not certified.
    ///
    /// # Errors
    ///
    /// If the board is too large for counting, or the counting is stopped.
    pub fn counts(&self, board: &Board) -> Result<BTreeMap<usize, u64>, Error> {
        self.patterns.require_dimension_of(board)?;
        count::counts(&self.context, &self.patterns, board)
    }

    fn measure(
        &mut self,
        measure: Measure,
        board: &Board,
        method: Method,
    ) -> Result<Answer, Error> {
        let mut known = match self.weights.take() {
            Some(known) => known,
            None => extremal::Study::new(&self.context, &self.patterns)?,
        };
        known.method = method;
        let answer = self.ask(|context, _| known.answer(context, measure, board));
        self.weights = Some(known);
        answer
    }
}
