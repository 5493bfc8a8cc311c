//! The search for sat. Smaller boards say nothing about it.

use std::time::Duration;

use super::local::{Effort, Walk};
use super::{Method, Study};
use crate::check::extremal::rank;
use crate::encode::Goal;
use crate::error::{Attempt, Result};
use crate::matrix::Board;
use crate::search::greedy::Filler;
use crate::solve::Context;

/// Elementary steps that local search, and the rank bound, may take.
const DESCENT_STEPS: usize = 20_000_000;
const RANK_STEPS: f64 = 4e8;
/// A query that takes more conflicts than this may well not end in time.
const EASY_CONFLICTS: u32 = 2000;
/// On a larger board even that many conflicts can use up a short time limit.
const SMALL_CELLS: usize = 64;
/// Before the long work begins, local search and each way to cheap lower bounds get one part in so
/// many of its time, or `SIDE_TIME` if nothing says how long that is.
const SIDE_SHARE: u32 = 32;
const SIDE_TIME: Duration = Duration::from_secs(1);
const LONG_DESCENT: usize = 16;
/// A sweep that is quicker than this is not worth preparing.
const BRIEF: Duration = Duration::from_millis(200);

impl Study {
    /// Settles sat on a board.
    pub(super) fn minimise(&mut self, context: &Context, board: &Board) -> Result<()> {
        let may_sweep = self.method != Method::Solver;
        self.on(board).sweep.take_if(|_| !may_sweep);
        self.rank(context, board)?;
        self.descend(context, board, 1);
        let hurried = context.stop.time_left().filter(|_| board.cells() > SMALL_CELLS);
        let moment = context.stop.within(hurried.map_or(Duration::MAX, |left| left / 8));
        self.refute_lighter(&context.with_stop(moment), board, Some(EASY_CONFLICTS))
            .if_feasible()?;
        if self.sat_gap(board).is_none() {
            return Ok(());
        }
        let plan = if may_sweep { self.plan_sweep(context, board)? } else { None };
        context.stop.poll()?;
        let left = context.stop.time_left();
        // A forecast can be out by a good deal.
        let hopeful = plan.filter(|plan| plan.time / 2 < left.unwrap_or(Duration::MAX / 2));
        let time = hopeful.map(|plan| plan.time).into_iter().chain(left).min();
        let side = || {
            context.with_stop(context.stop.within(time.map_or(SIDE_TIME, |time| time / SIDE_SHARE)))
        };
        if time.is_none_or(|time| time > BRIEF) || hopeful.is_none() {
            // One more 1 in the best matrix can triple the time of the sweep, so this has two turns.
            (0..2).for_each(|_| self.descend(&side(), board, LONG_DESCENT));
            if let Some(plan) = plan {
                self.ladder(&side(), board, |study, side, least| {
                    study.sweep(side, board, plan, least)
                })?;
            }
        }
        if let Some(plan) = hopeful {
            // The solver is sometimes far quicker, and others can check its proof.
            let spare = left.unwrap_or(Duration::MAX).saturating_sub(plan.time.saturating_mul(4));
            let turn = spare.min(plan.time / 4);
            if turn > BRIEF {
                let turn = context.with_stop(context.stop.within(turn));
                self.refute_lighter(&turn, board, None).if_feasible()?;
            }
            if let Some((_, found)) = self.sat_gap(board) {
                self.sweep(context, board, plan, found).if_feasible()?;
            }
        }
        if self.sat_gap(board).is_some() {
            self.compute_rank(&side(), board)?;
            self.ladder(&side(), board, |study, side, least| {
                study.ask(side, board, Goal::Lighter(least), Vec::new(), None)
            })?;
        }
        self.refute_lighter(context, board, None)
    }

    /// Asks the solver for lighter and lighter matrices, until there is none.
    fn refute_lighter(
        &mut self,
        context: &Context,
        board: &Board,
        conflicts: Option<u32>,
    ) -> Result<()> {
        while let Some((_, found)) = self.sat_gap(board) {
            self.ask(context, board, Goal::Lighter(found), Vec::new(), conflicts)?;
        }
        Ok(())
    }

    /// The lower bound that is proved, and the least weight that is known to occur.
    pub(super) fn sat_interval(&mut self, board: &Board) -> (usize, usize) {
        let frame = self.family.frame_weight(board).unwrap_or(board.cells());
        let findings = self.on(board);
        (findings.possible(board.cells()).least, findings.lightest().unwrap_or(frame))
    }

    /// The same, unless they meet.
    fn sat_gap(&mut self, board: &Board) -> Option<(usize, usize)> {
        Some(self.sat_interval(board)).filter(|(least, found)| least < found)
    }

    /// Proves lower bounds that come cheap, so that a search that is cut short has one to show.
    fn ladder(
        &mut self,
        context: &Context,
        board: &Board,
        prove: impl Fn(&mut Self, &Context, usize) -> Result<()>,
    ) -> Result<()> {
        while let Some((least, found)) = self.sat_gap(board).filter(|gap| gap.0 + 1 < gap.1) {
            let rung = least + ((found - least) / 4).max(1);
            if prove(self, context, rung).if_feasible()?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// The best lower bound that needs no search. The rank is left out where it would take long.
    pub(super) fn rank(&mut self, context: &Context, board: &Board) -> Result<usize> {
        let (least, found) = self.sat_interval(board);
        let steps = Filler::cost(&self.family, board) * (found + board.cells() / 8) as f64;
        if least < found && steps <= RANK_STEPS {
            self.compute_rank(context, board)?;
        }
        Ok(self.on(board).least())
    }

    fn compute_rank(&mut self, context: &Context, board: &Board) -> Result<()> {
        let bound = rank::remembered(&mut context.limited_session(), &self.family, board);
        let findings = self.on(board);
        findings.rank = findings.rank.max(bound.if_feasible()?);
        Ok(())
    }

    /// Looks for light matrices by local search, with some multiple of the least effort.
    pub(super) fn descend(&mut self, context: &Context, board: &Board, effort: usize) {
        let (enough, found) = self.sat_interval(board);
        let stop = &context.stop;
        if enough >= found || stop.poll().is_err() {
            return;
        }
        let Some(mut walk) = Walk::new(&self.family, board, stop) else { return };
        let (mut random, seed) = (self.random.fork(), self.light_seed(board));
        let moves = (board.cells().pow(2) / 4).min(DESCENT_STEPS / walk.flip_cost() / 4);
        let gallery = &mut self.on(board).gallery;
        if let Some(seed) = seed {
            for _ in
                (0..effort * moves / 8).take(board.cells() * 2).take_while(|_| stop.poll().is_ok())
            {
                walk.grow(&seed, &mut random, gallery);
            }
        }
        for round in (0..4 * effort).take_while(|_| stop.poll().is_ok()) {
            match gallery.values().next().filter(|_| round % 2 == 1).cloned() {
                Some(lightest) => walk.complete(&lightest, gallery),
                None => walk.sample(&mut random, gallery),
            }
            walk.descend(&mut Effort { moves, stop, random: &mut random }, enough, gallery);
        }
    }
}
