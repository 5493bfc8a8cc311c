//! Fixed count on one ground without a law: the solver refutes "heavier" and "lighter".

use super::sampling::{any_maximal, completed};
use super::{grouping, is_best, is_refuted, refute};
use crate::encode::{Counter, Query};
use crate::error::{Attempt, Result};
use crate::matrix::{Ground, Matrix, Objective};
use crate::rules::Known;
use crate::rules::refuted::Refuted;
use crate::search::portfolio::Turn;
use crate::solve::{Context, Outcome, Tuning, choices};

/// Conflicts for a first try at a board, before any effort goes into the counter's shape.
pub(super) const SHORT_TRY: u32 = 3000;

pub(super) struct Counting {
    pub on: Ground,
    /// A maximal matrix, whose weight the others must share.
    first: Option<Matrix>,
    /// Chosen once the plain counter has proved too slow, if another is quicker.
    counter: Option<Option<Counter>>,
}

impl Counting {
    pub fn new(on: Ground) -> Self {
        Self { on, first: None, counter: None }
    }

    /// Tries each half for so many conflicts.
    pub fn both(&mut self, known: &mut Known, context: &Context, conflicts: u32) -> Result<Turn> {
        for objective in [Objective::Ex, Objective::Sat] {
            if self.ask(known, context, objective, Some(conflicts)).if_feasible()?.is_none() {
                context.stop.poll()?;
            }
        }
        Ok(Turn::Pass)
    }

    /// Finds a matrix that is better by this objective, or proves that there is none.
    pub fn half(
        &mut self,
        known: &mut Known,
        context: &Context,
        objective: Objective,
    ) -> Result<Turn> {
        self.on.board().require_listable()?;
        context.report(format_args!("counting ones on {}", self.on.board()));
        self.ask(known, context, objective, None).map(|()| Turn::Pass)
    }

    fn ask(
        &mut self,
        known: &mut Known,
        context: &Context,
        objective: Objective,
        conflicts: Option<u32>,
    ) -> Result<()> {
        let (family, on) = (&known.family().clone(), &self.on);
        let first = self.first.take().map_or_else(|| any_maximal(context, family, on), Ok)?;
        let first = &*self.first.insert(first);
        if is_refuted(known, on) || is_best(known, on, objective, first.weight()) {
            return Ok(());
        }
        if let (Ground::Board(board), None) = (on, &self.counter)
            && conflicts.is_none_or(|conflicts| conflicts > SHORT_TRY)
        {
            let chosen = grouping::quickest(context, family, board).if_feasible()?;
            context.stop.poll()?;
            self.counter = Some(chosen.flatten());
        }
        let goal = objective.goal(first.weight());
        let query = choices::query_on(family, on, goal, context.encoding, &context.stop)?;
        let query = Query { counter: self.counter.clone().flatten().or(query.counter), ..query };
        let formula = query.encode_on(family, on, None, &context.stop)?;
        let tuning = Tuning { conflicts, ..Tuning::COUNTING };
        let outcome = match conflicts {
            Some(..=SHORT_TRY) => context.solve(goal.name(), &formula, &tuning)?,
            _ => context.solve_hard(goal.name(), &formula, &tuning)?,
        };
        drop(formula);
        match outcome {
            Outcome::Model(model) => {
                let patient = context.with_stop(context.stop.unmetered());
                let other = completed(&patient, family, on, &model.matrix(on.board())?)?;
                refute(context, known, on, [first, &other]).map(drop)
            }
            Outcome::Refuted(refutation) => {
                let step = Refuted { on: on.clone(), query, shortcuts: None, refutation };
                context.prove(known, step).map(drop)
            }
        }
    }
}
