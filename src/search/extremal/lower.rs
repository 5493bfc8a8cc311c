//! The search for sat. Smaller boards say nothing about it.

use std::time::Duration;

use super::Study;
use super::local::{Effort, Walk};
use crate::check::extremal::rank;
use crate::encode::Goal;
use crate::error::{Attempt, Result};
use crate::matrix::Board;
use crate::search::greedy::Filler;
use crate::solve::Context;

/// Elementary steps that local search, and the rank bound, may take.
const DESCENT_STEPS: usize = 20_000_000;
const RANK_STEPS: f64 = 2e9;
/// A query that takes more conflicts than this may well not end in time.
const EASY_CONFLICTS: u32 = 2000;
/// The time for cheap lower bounds, if there is no deadline to take a share of.
const LADDER_TIME: Duration = Duration::from_secs(1);

impl Study {
    /// Settles sat on a board.
    pub(super) fn minimise(&mut self, context: &Context, board: &Board) -> Result<()> {
        self.rank(context, board)?;
        self.descend(context, board);
        let mut conflicts = Some(EASY_CONFLICTS);
        loop {
            let (least, found) = self.sat_interval(board);
            if least >= found {
                return Ok(());
            }
            let asked = self.ask(context, board, Goal::Lighter(found), Vec::new(), conflicts);
            if asked.unless_stopped()?.is_none() {
                context.budget.poll()?;
                if conflicts.take().is_none() {
                    return Ok(());
                }
                self.ladder(context, board)?;
            }
        }
    }

    fn sat_interval(&mut self, board: &Board) -> (usize, usize) {
        let frame = self.family.frame_weight(board);
        let findings = self.on(board);
        let found = findings.lightest().or(frame).unwrap_or(board.cells());
        (findings.possible(board.cells()).least, found)
    }

    /// Proves lower bounds that come cheap, so that a search that is cut short has one to show.
    fn ladder(&mut self, context: &Context, board: &Board) -> Result<()> {
        let time = context.budget.time_left().map_or(LADDER_TIME, |left| left / 20);
        let context = context.with_budget(context.budget.within(time));
        loop {
            let (least, found) = self.sat_interval(board);
            let goal = Goal::Lighter(least + (found.saturating_sub(least) / 4).max(1));
            if least + 3 >= found
                || self.ask(&context, board, goal, Vec::new(), None).unless_stopped()?.is_none()
            {
                return Ok(());
            }
        }
    }

    /// The lower bound from linear algebra, or 0 where it would take long.
    pub(super) fn rank(&mut self, context: &Context, board: &Board) -> Result<usize> {
        let steps = Filler::cost(&self.family, board) * self.sat_interval(board).1 as f64;
        if self.on(board).rank.is_none() && steps <= RANK_STEPS {
            let bound = rank::bound(&self.family, board, || context.budget.poll());
            self.on(board).rank = bound.if_feasible()?;
        }
        Ok(self.on(board).rank.unwrap_or(0))
    }

    /// Looks for light matrices by local search.
    pub(super) fn descend(&mut self, context: &Context, board: &Board) {
        let (enough, found) = self.sat_interval(board);
        if enough >= found || context.budget.poll().is_err() {
            return;
        }
        let Some(mut walk) = Walk::new(&self.family, board) else { return };
        let mut random = self.random.fork();
        let moves = (board.cells().pow(2) / 4).min(DESCENT_STEPS / walk.flip_cost() / 4);
        let gallery = &mut self.on(board).gallery;
        for _ in 0..4 {
            walk.sample(&mut random, gallery);
            let mut effort = Effort { moves, budget: &context.budget, random: &mut random };
            walk.descend(&mut effort, enough, gallery);
        }
    }
}
