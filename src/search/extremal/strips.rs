//! Strips: as answers for every length, as answers for one board, and as bounds for larger ones.

use itertools::Itertools;

use super::Weigher;
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Objective};
use crate::rules::Lemma;
use crate::rules::scanned::{self, EveryLength};
use crate::scan::strip::Strip;
use crate::search::portfolio::{MILLISECOND, Portfolio, Turn};
use crate::solve::Context;

/// The strips that hold a board and are the least high.
pub(super) fn lowest(board: &Board) -> Result<Vec<Strip>> {
    let axes = (0..board.dimension()).rev().max_set_by_key(|&axis| board.sides()[axis]);
    axes.into_iter().map(|axis| Strip::along(board, axis)).collect()
}

impl Weigher {
    /// The best weight on every length, and a best matrix.
    pub(super) fn every_length(
        &mut self,
        context: &Context,
        strip: &Strip,
        objective: Objective,
    ) -> Result<()> {
        let Some(from) = self.scan(context, strip, objective).unless_stopped()? else {
            return Ok(());
        };
        // Long enough for the slice that repeats to stand out.
        let on = &strip.board(from + 3)?.into();
        self.write_out(context, objective, on)?;
        self.prove_best(context, objective, on)
    }

    /// Works out a strip. Returns the length from which its weights are linear.
    fn scan(&mut self, context: &Context, strip: &Strip, objective: Objective) -> Result<usize> {
        let from = |lemma: &Lemma| match lemma {
            Lemma::Strip { strip: along, objective: theirs, profile } => {
                (along == strip && *theirs == objective).then(|| profile.linear.from)
            }
            _ => None,
        };
        if let Some((from, _)) = self.known.general(from).next() {
            return Ok(from);
        }
        context.report(format_args!("{strip}: walking through the states"));
        let profile = scanned::profile(&context.limited_session(), &self.family, strip, objective)?;
        context.prove(&mut self.known, EveryLength { strip: strip.clone(), objective })?;
        Ok(profile.linear.from)
    }

    /// Works out a strip that holds the board. Those of the same height take turns.
    pub(super) fn scan_for(
        &mut self,
        context: &Context,
        board: &Board,
        objective: Objective,
    ) -> Result<()> {
        let with_strip = |portfolio: Portfolio<'static, Self>, strip: Strip| {
            portfolio.with(true, 100 * MILLISECOND, move |weigher, turn| {
                weigher.scan(turn, &strip, objective).map(|_| Turn::Over)
            })
        };
        let holds = |lemma: &Lemma| matches!(lemma, Lemma::Strip { strip, objective: own, .. } if *own == objective && strip.holds(board));
        let portfolio = lowest(board)?.into_iter().fold(Portfolio::new(), with_strip);
        portfolio.run(context, self, |weigher| Ok(weigher.known.lemmas().any(holds)))
    }

    /// Works out ever higher strips within the board until it is stopped. They bound ex on it.
    pub(super) fn scan_within(&mut self, context: &Context, board: &Board) -> Result<()> {
        for height in 2..board.sides().iter().copied().max().unwrap_or(0) {
            for axis in (0..board.dimension()).rev() {
                let sides = board.sides().iter().map(|&side| side.min(height)).collect_vec();
                let strip = Strip::along(&Board::new(&sides)?, axis)?;
                let scanned =
                    context.stop.poll().and_then(|()| self.scan(context, &strip, Objective::Ex));
                if scanned.if_feasible()?.is_none() {
                    return Ok(());
                }
            }
        }
        Ok(())
    }
}
