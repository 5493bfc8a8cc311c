//! Asking about fixed count. See `docs/fixed.md`.

use super::answer::Answer;
use super::search::{Search, Study};
use crate::error::Error;
use crate::matrix::{Board, Family};
use crate::search::fixed::{self, Method};

impl Search {
    /// Do all maximal matrices on this board have the same weight?
    pub fn fixed(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.study(patterns).fixed(board, Method::Auto)
    }

    /// Do they on every board?
    pub fn fixed_on_every_board(&self, patterns: &Family) -> Result<Answer, Error> {
        self.study(patterns).ask_open_ended(fixed::every_board)
    }
}

impl Study {
    /// As [`Search::fixed`], by this method.
    pub fn fixed(&mut self, board: &Board, method: Method) -> Result<Answer, Error> {
        self.ask(|context, patterns| fixed::on_board(context, patterns, board, method))
    }
}
