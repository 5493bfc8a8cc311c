//! What needs no search, and so belongs in every answer, however early that is cut short.

use itertools::Itertools;

use super::{Method, Study};
use crate::check::extremal::{lines, padded, rank};
use crate::encode::extremal::MOST_CELLS;
use crate::error::{Attempt, Result};
use crate::fact::Measure;
use crate::matrix::{Board, Matrix};
use crate::search::greedy::Filler;
use crate::solve::Context;
use crate::stop::Stop;

/// Elementary steps that may go into a matrix after the time has run out, on each board of a range.
const FILLING_STEPS: f64 = 5e5;

impl Study {
    /// Notes the lower bounds on sat that hold on boards of any size, and says whether they answer
    /// the question, as the frame meets them.
    pub(super) fn settled_by_frame(
        &mut self,
        context: &Context,
        measure: Measure,
        board: &Board,
    ) -> Result<bool> {
        if measure == Measure::Ex {
            return Ok(false);
        }
        let lines = lines::bound(&self.family, board, &context.stop).if_feasible()?;
        let (boxes, frame) = (rank::of_boxes(&self.family, board), self.family.frame_weight(board));
        let findings = self.on(board);
        (findings.lines, findings.rank) = (findings.lines.max(lines), findings.rank.max(boxes));
        let settled = lines.max(boxes).is_some_and(|least| Some(least) == frame)
            && (measure, self.method) == (Measure::Sat, Method::Auto);
        if settled && board.cells() <= MOST_CELLS {
            self.any_matrix(context, board)?;
        }
        Ok(settled)
    }

    /// Gives the board a matrix that is as heavy as those of smaller boards, or else any that is cheap.
    pub(super) fn inherit(&mut self, measure: Measure, board: &Board) -> Result<()> {
        if self.law.is_some() {
            return Ok(());
        }
        let own = self.on(board).heaviest().max(self.family.frame_weight(board));
        let is_cheap = self.is_cheap(board);
        let smaller = match measure {
            Measure::Sat => None,
            Measure::Ex | Measure::Spectrum => self.heaviest_within(board, is_cheap),
        };
        match smaller.filter(|matrix| Some(matrix.weight()) >= own) {
            Some(matrix) if is_cheap => self.fill(board, Some(&matrix))?,
            Some(matrix) => self.on(board).padded = Some(matrix),
            None if own.is_some() => {}
            None if is_cheap => self.fill(board, None)?,
            None if measure == Measure::Ex => {
                let mut small = board.clone();
                while !self.is_cheap(&small) && small.cells() > 1 {
                    let longest = small.sides().iter().copied().max().unwrap_or(1);
                    let cut = small.sides().iter().map(|&side| side.min(longest * 3 / 4));
                    small = Board::new(&cut.collect_vec())?;
                }
                self.fill(&small, None)?;
                self.on(board).padded = self.heaviest_within(board, false);
            }
            None => {}
        }
        Ok(())
    }

    fn is_cheap(&self, board: &Board) -> bool {
        Filler::cost(&self.family, board) + 128.0 * board.cells() as f64 <= FILLING_STEPS
    }

    /// The heaviest avoider in hand on a board that fits in this one. Unless it `may_lose` ones, it
    /// can be padded to this board.
    fn heaviest_within(&self, board: &Board, may_lose: bool) -> Option<Matrix> {
        let smaller = self.boards.iter().filter(|(other, _)| other.fits_in(board));
        let avoiders = smaller.flat_map(|(other, findings)| {
            let own = findings.gallery.last_key_value().filter(|_| other != board);
            let padded = findings.padded.iter().map(|matrix| (matrix.weight(), matrix));
            padded.chain(own.map(|(&weight, matrix)| (weight, matrix)))
        });
        let usable = |(_, matrix): &(usize, &Matrix)| {
            may_lose || padded::offsets(&self.family, matrix.board(), board).is_some()
        };
        avoiders.filter(usable).max().map(|(_, matrix)| matrix.clone())
    }

    /// Keeps a maximal matrix with as many ones of the smaller avoider as it can take.
    fn fill(&mut self, board: &Board, smaller: Option<&Matrix>) -> Result<()> {
        let mut first = Vec::new();
        if let Some(smaller) = smaller {
            let offsets = padded::offsets(&self.family, smaller.board(), board);
            let corner = offsets.map_or(0, |offsets| board.cell(&offsets));
            first.extend(smaller.points().iter().map(|point| corner + board.cell(point)));
        }
        let filler = Filler::new(&self.family, board, &Stop::default())?;
        let matrix = filler.fill(first.into_iter().chain(0..board.cells()));
        self.on(board).gallery.entry(matrix.weight()).or_insert(matrix);
        Ok(())
    }
}
