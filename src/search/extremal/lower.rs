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
const RANK_STEPS: f64 = 4e8;
/// A query that takes more conflicts than this may well not end in time.
const EASY_CONFLICTS: u32 = 2000;
/// For such a query, the time for more local search and then for cheap lower bounds, if there is no
/// deadline to take a share of.
const SIDE_TIME: Duration = Duration::from_secs(1);
const LONG_DESCENT: usize = 16;

impl Study {
    /// Settles sat on a board.
    pub(super) fn minimise(&mut self, context: &Context, board: &Board) -> Result<()> {
        self.rank(context, board)?;
        self.descend(context, board, 1);
        let mut conflicts = Some(EASY_CONFLICTS);
        loop {
            let (least, found) = self.sat_interval(board);
            if least >= found {
                return Ok(());
            }
            let asked = self.ask(context, board, Goal::Lighter(found), Vec::new(), conflicts);
            if asked.unless_stopped()?.is_none() {
                context.stop.poll()?;
                if conflicts.take().is_none() {
                    return Ok(());
                }
                let share = context.stop.time_left().map_or(SIDE_TIME, |left| left / 25);
                self.descend(&context.with_stop(context.stop.within(share)), board, LONG_DESCENT);
                self.ladder(&context.with_stop(context.stop.within(share)), board)?;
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
        loop {
            let (least, found) = self.sat_interval(board);
            let goal = Goal::Lighter(least + (found.saturating_sub(least) / 4).max(1));
            if least + 3 >= found
                || self.ask(context, board, goal, Vec::new(), None).unless_stopped()?.is_none()
            {
                return Ok(());
            }
        }
    }

    /// The lower bound from linear algebra, or 0 where it would take long.
    pub(super) fn rank(&mut self, context: &Context, board: &Board) -> Result<usize> {
        let vectors = self.sat_interval(board).1 + board.cells() / 8;
        let steps = Filler::cost(&self.family, board) * vectors as f64;
        if self.on(board).rank.is_none() && steps <= RANK_STEPS {
            let bound = rank::bound(&self.family, board, &context.stop);
            self.on(board).rank = bound.if_feasible()?;
        }
        Ok(self.on(board).rank.unwrap_or(0))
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
