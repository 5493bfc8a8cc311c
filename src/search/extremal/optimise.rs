//! The search for the best weight on one ground: local search finds matrices, and the solver is
//! asked for better ones until there is none.

use super::methods::require_searchable;
use super::sweep::Sweeps;
use super::{Weigher, is_searchable};
use crate::error::{Attempt, Result};
use crate::matrix::{Ground, Objective};
use crate::rules::rank::{self, Rank};
use crate::search::greedy::{self, Filler};
use crate::search::portfolio::SECOND;
use crate::search::walk::{Effort, Walk};
use crate::solve::Context;

/// Elementary steps in the least run of local search, for ex, sat and ssat.
const WANDERING_STEPS: [usize; 3] = [50_000_000, 20_000_000, 5_000_000];
/// Elementary steps that the rank bound may take, before the question has shown itself hard.
const RANK_STEPS: f64 = 4e8;
/// A query that takes more conflicts than this may well not end in time.
const EASY_CONFLICTS: u32 = 2000;

impl Weigher {
    pub(super) fn optimise(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
    ) -> Result<()> {
        match (objective, on) {
            (Objective::Ssat, Ground::Board(board)) if self.is_too_large_to_walk(board) => {
                return self.raise_ssat(context, board);
            }
            (Objective::Ex, Ground::Board(board)) if is_searchable(on) => {
                return self.settle_ex(context, board);
            }
            _ => require_searchable(on)?,
        }
        self.write_out(context, objective, on)?;
        self.rank(context, objective, on, false)?;
        self.wander(context, objective, on, 1)?;
        let moment = context.with_budget(SECOND);
        self.refute(&moment, objective, on, Some(EASY_CONFLICTS)).if_feasible()?;
        let sweeps = Sweeps::new(self, objective, on);
        // Where the solver alone can settle the question, it should not wait long.
        let effort = if sweeps.apply() { SECOND } else { SECOND / 8 };
        self.beside_solver(
            context,
            (sweeps, effort),
            |weigher, turn| weigher.refute(turn, objective, on, None),
            |weigher| Ok(weigher.gap(objective, on)?.is_none()),
        )
    }

    /// Asks the solver for better and better matrices, until there is none.
    fn refute(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
        conflicts: Option<u32>,
    ) -> Result<()> {
        while let Some((_, found)) = self.gap(objective, on)? {
            self.ask(context, on, objective.goal(found), conflicts)?;
        }
        Ok(())
    }

    /// Narrows the gap from the side that comes cheap, a quarter at a time, until `prove` is stopped.
    pub(super) fn ladder(
        &mut self,
        objective: Objective,
        on: &Ground,
        mut prove: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        while let Some((limit, found)) = self.gap(objective, on)?.filter(|g| g.0.abs_diff(g.1) > 1)
        {
            let stride = (limit.abs_diff(found) / 4).max(1);
            let rung = if limit < found { limit + stride } else { limit - stride };
            if prove(self, rung).if_feasible()?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Bounds sat and ssat by the rank. Unless it `may_be_slow`, it is left out where it would be.
    pub(super) fn rank(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
        may_be_slow: bool,
    ) -> Result<()> {
        let (Objective::Sat | Objective::Ssat, Ground::Board(board)) = (objective, on) else {
            return Ok(());
        };
        let Some((limit, found)) = self.gap(objective, on)? else { return Ok(()) };
        let steps = Filler::cost(&self.family, board) * (found + board.cells() / 8) as f64;
        if may_be_slow || steps <= RANK_STEPS {
            let bound = rank::remembered(&mut context.limited_session(), &self.family, board);
            if let Some(least) = bound.if_feasible()?.filter(|&least| least > limit) {
                context.prove(&mut self.known, Rank { size: board.clone(), least })?;
            }
        }
        Ok(())
    }

    /// Runs local search, with some multiple of the least effort.
    pub(super) fn wander(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
        times: usize,
    ) -> Result<()> {
        let enough = self.limit(objective, on)?;
        self.wander_to(context, objective, on, times, enough)
    }

    /// The same, until a matrix has the weight `enough`.
    pub(super) fn wander_to(
        &mut self,
        context: &Context,
        objective: Objective,
        on: &Ground,
        times: usize,
        enough: usize,
    ) -> Result<()> {
        let (stop, board, cells) = (&context.stop, on.board(), on.available());
        if objective == Objective::Ssat && on.shape().is_none() {
            self.keep(context, objective, on, greedy::frame(&self.family.patterns()[0], board)?)?;
        }
        if !objective.prefers(enough, self.found(objective, on)) || stop.poll().is_err() {
            return Ok(());
        }
        let Some(mut walk) = Walk::new(&self.family, on, stop).if_feasible()? else {
            return Ok(());
        };
        let mut random = self.random.fork();
        let affordable = WANDERING_STEPS[objective as usize] / walk.flip_cost();
        let seed = self
            .within(objective, board)
            .into_iter()
            .max_by_key(|m| (m.board().cells(), m.board()));
        let seed = seed.filter(|_| on.shape().is_none()).cloned();
        let start = self.best(objective, on).cloned();
        let findings = self.on(on);
        let gallery = &mut findings.maximal;
        match objective {
            Objective::Ex => {
                let moves = cells.pow(2).min(affordable).saturating_mul(times);
                walk.sample(&mut random, gallery);
                walk.climb(&mut Effort { moves, stop, random: &mut random }, enough, gallery);
            }
            Objective::Sat => {
                let moves = cells.pow(2).min(affordable) / 4;
                for seed in seed.iter().cycle().take((times * moves / 8).min(2 * cells)) {
                    walk.grow(seed, &mut random, gallery);
                    if walk.poll(stop).is_err() {
                        return Ok(());
                    }
                }
                for round in (0..4 * times).take_while(|_| stop.poll().is_ok()) {
                    match gallery.values().next().filter(|_| round % 2 == 1).cloned() {
                        Some(lightest) => walk.complete(&lightest, gallery),
                        None => walk.sample(&mut random, gallery),
                    }
                    walk.descend(&mut Effort { moves, stop, random: &mut random }, enough, gallery);
                }
            }
            Objective::Ssat => {
                match start {
                    Some(start) => walk.set(|cell| start.get(cell)),
                    None => walk.sample(&mut random, gallery),
                }
                let moves = (times * affordable / cells).clamp(1, 20 * cells.pow(2));
                let effort = &mut Effort { moves, stop, random: &mut random };
                walk.thin(effort, enough, &mut findings.semisaturating);
            }
        }
        Ok(())
    }
}
