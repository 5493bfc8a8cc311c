//! What inequalities and stretchable matrices say about ex or sat on one board.

use super::Study;
use super::methods::Method;
use super::study::is_worth_showing;
use crate::certificate::EveryBoard;
use crate::certificate::extremal::Evidence;
use crate::check::every_board::stretchable;
use crate::encode::extremal::MOST_CELLS;
use crate::error::Result;
use crate::fact::Measure;
use crate::matrix::{Board, Family};
use crate::search::formulas::Theorems;
use crate::search::{OPEN_ENDED_TIME, greedy};
use crate::solve::Context;

/// Up to these sizes the other methods are quick: for ex, and for sat.
const EASY_CELLS: [usize; 2] = [36, 100];

/// For ex and for sat, the theorems in hand, and whether better ones have been looked for.
pub(super) struct General([(Theorems, bool); 2]);

impl General {
    pub fn given(context: &Context, family: &Family) -> Result<Self> {
        let given = |measure| Theorems::given(&context.using, family, measure);
        Ok(Self([(given(Measure::Ex)?, false), (given(Measure::Sat)?, false)]))
    }
}

impl Study {
    /// `None` if the question or the method has no use for them.
    fn theorems(&self, measure: Measure) -> Option<&Theorems> {
        let wanted = matches!(self.method, Method::Auto | Method::Law) && self.law.is_none();
        let (theorems, _) = &self.general.0[usize::from(measure == Measure::Sat)];
        (wanted && measure != Measure::Spectrum).then_some(theorems)
    }

    pub(super) fn is_settled_by_theorems(&self, measure: Measure, board: &Board) -> bool {
        self.theorems(measure).is_some_and(|theorems| theorems.settle(board))
    }

    /// Whether they are worth reporting on a board that is too large to search.
    pub(super) fn is_bounded_by_theorems(&self, measure: Measure, board: &Board) -> bool {
        self.theorems(measure).is_some_and(|theorems| {
            theorems.law_on(board).is_some()
                || measure == Measure::Sat && theorems.matrix_on(board).is_some()
        })
    }

    /// Looks for theorems once, if the board is large enough to gain from them.
    pub(super) fn seek_theorems(
        &mut self,
        context: &Context,
        measure: Measure,
        board: &Board,
    ) -> Result<()> {
        let (side, asked) = (usize::from(measure == Measure::Sat), self.method == Method::Law);
        if self.theorems(measure).is_none() || !asked && board.cells() <= EASY_CELLS[side] {
            return Ok(());
        }
        let (theorems, sought) = &mut self.general.0[side];
        let only_hope = asked || board.cells() > MOST_CELLS;
        let time = context.stop.time_left().unwrap_or(OPEN_ENDED_TIME);
        let context =
            &context.with_stop(context.stop.within(if only_hope { time } else { time / 8 }));
        if measure == Measure::Ex {
            theorems.peel(context)?;
        }
        if !*sought && !theorems.settle(board) && (only_hope || measure == Measure::Sat) {
            *sought = true;
            theorems.improve(context, asked)?;
        }
        Ok(())
    }

    /// Adds the theorems that improve on this evidence, and shows their matrix if that is quick.
    pub(super) fn with_theorems(
        &mut self,
        evidence: Evidence,
        measure: Measure,
        board: &Board,
    ) -> Result<Evidence> {
        let (Some(theorems), Evidence::Weights(own)) = (self.theorems(measure).cloned(), &evidence)
        else {
            return Ok(evidence);
        };
        let (searchable, settled) = (board.cells() <= MOST_CELLS, theorems.settle(board));
        let mut used = Vec::new();
        if let Some((law, bound)) = theorems.law_on(board) {
            let gains = match measure {
                _ if settled || !searchable => true,
                Measure::Ex => bound < self.most(board)?,
                _ => bound > self.on(board).possible(board.cells()).least,
            };
            used.extend(gains.then(|| EveryBoard::Inequality(Box::new(law.clone()))));
        }
        let showing = searchable && is_worth_showing(&self.family, board);
        match theorems.matrix_on(board) {
            Some((matrix, weight)) if showing => {
                let stretched = stretchable::stretched(matrix, board)?;
                self.on(board).gallery.entry(weight).or_insert(stretched);
            }
            Some((matrix, _)) => used.push(EveryBoard::Stretchable(matrix.clone())),
            None if showing && settled => {
                let frame = self.family.single().map(|pattern| greedy::frame(pattern, board));
                let frame = frame.transpose()?.map(|frame| (frame.weight(), frame));
                self.on(board).gallery.extend(frame);
            }
            None => {}
        }
        Ok(match used.is_empty() {
            true => evidence,
            false => Evidence::Formulas { theorems: used, board: (!settled).then(|| own.clone()) },
        })
    }
}
