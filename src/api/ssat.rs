//! Asking about semisaturation, and for all the optimal matrices.

use avoidsat_kernel::scan::strip::{Optimum, Strip};

use super::answer::Answer;
use super::search::{Search, Study};
use crate::error::Error;
use crate::fact::Conclusion;
use crate::matrix::{Board, Family};
use crate::search::extremal::{self, ssat};

impl Search {
    /// The fewest ones in a matrix in which turning any zero into a one creates a new copy.
    pub fn ssat(&self, patterns: &Family, board: &Board) -> Result<Answer, Error> {
        self.study(patterns).ssat(board)
    }

    /// The same on every length of a strip.
    pub fn ssat_on_strip(&self, patterns: &Family, strip: &Strip) -> Result<Answer, Error> {
        self.study(patterns).ssat_on_strip(strip)
    }

    /// Does that stay below a constant as the board grows? If so, the answer has a witness.
    pub fn ssat_on_every_board(&self, patterns: &Family) -> Result<Answer, Error> {
        self.study(patterns).ask_open_ended(ssat::every_board)
    }
}

impl Study {
    /// As [`Search::ssat`].
    pub fn ssat(&mut self, board: &Board) -> Result<Answer, Error> {
        let given = self.on_a_box.clone();
        let answer =
            self.ask(|context, patterns| ssat::on_board(context, patterns, board, &given))?;
        self.on_a_box.push(answer.verified.clone());
        Ok(answer)
    }

    /// As [`Search::ssat_on_strip`].
    pub fn ssat_on_strip(&mut self, strip: &Strip) -> Result<Answer, Error> {
        self.on_strip(Optimum::Semisaturating, strip)
    }

    /// Every matrix that attains the `value` of ex, sat or ssat on one board, one for each class
    /// under the symmetries that keep the question. A list that is cut short is `unknown`.
    ///
    /// # Errors
    ///
    /// If `value` answers another question, or its matrices are too large to list.
    pub fn list(&mut self, value: &Answer) -> Result<Answer, Error> {
        self.ask(|context, _| extremal::list(context, &value.verified))
    }
}

impl Answer {
    /// Of a whole list, how many matrices its classes hold.
    pub fn total(&self) -> Option<u64> {
        match &self.verified.fact().conclusion {
            Conclusion::List(optimal) => optimal.total,
            _ => None,
        }
    }
}
