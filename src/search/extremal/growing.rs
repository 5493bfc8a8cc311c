//! Growing as a method: its plan, its forecast, and the strips that are tried beside it.

use super::Weigher;
use super::foretold::Foretold;
use super::order::{Plan, Planner};
use crate::encode::Goal;
use crate::encode::extremal::MOST_CELLS;
use crate::error::{Attempt, Result, require};
use crate::matrix::{Board, Objective};
use crate::rules::ceiling::{Ceiling, Reason};
use crate::rules::scanned;
use crate::search::portfolio::{MILLISECOND, SECOND};
use crate::solve::Context;
use crate::stop::Work;

/// Growing that takes less than this is not worth a strip's trial.
const BRIEF: Work = 50 * MILLISECOND;
/// No order is likely to gain more than this factor.
const MOST_GAIN: Work = 10_000;
/// The most that goes into the order when growing is the only method.
const PLANNING_WORK: Work = 60 * SECOND;

/// Proves that ex on a board is at most `target`, or finds a heavier matrix.
pub(super) struct Growing<'a> {
    pub board: &'a Board,
    pub target: usize,
    /// The board is that of the question, so that weaker bounds on it are worth having.
    pub is_asked: bool,
    pub plan: Option<Plan>,
}

impl Foretold for Growing<'_> {
    fn plan(
        &mut self,
        weigher: &mut Weigher,
        context: &Context,
        effort: Work,
    ) -> Result<Option<Work>> {
        let (board, target) = (self.board, self.target);
        let venture = |work: Work| context.with_budget(work.min(effort / 2));
        if self.plan.is_none() {
            // Where even a sample takes long, growing has no chance.
            self.plan = weigher.first_plan(&venture(effort), board, target).if_feasible()?;
        }
        let work = self.plan.as_ref().map_or(Work::MAX, Plan::work);
        if work > BRIEF && weigher.is_open(board, target)? {
            weigher.scan_for(&venture(work / 16), board, Objective::Ex).if_feasible()?;
        }
        if work / MOST_GAIN < effort.saturating_mul(16) && weigher.is_open(board, target)? {
            let better =
                |plan| weigher.better_plan(&context.with_budget(effort), board, target, plan);
            self.plan = self.plan.take().map(better).transpose()?;
        }
        let work = self.plan.as_ref().map_or(Work::MAX, Plan::work);
        if self.is_asked && work / 16 > effort && weigher.is_open(board, target)? {
            weigher.scan_within(&venture(effort), board)?;
            let side = venture(effort);
            weigher.ladder(Objective::Ex, &board.into(), |weigher, upper| {
                let plan = weigher.first_plan(&side, board, upper)?;
                require!(plan.work() < side.stop.work_left(), Stopped, "growing would take long");
                weigher.grow(&side, board, upper, plan)
            })?;
        }
        Ok(Some(work))
    }

    fn run(&mut self, weigher: &mut Weigher, context: &Context) -> Result<()> {
        let plan = self.plan.clone().expect("a forecast comes from a plan");
        weigher.grow(context, self.board, self.target, plan)
    }
}

impl Weigher {
    /// The method `growing`, which gives its own evidence even where arithmetic would do.
    pub(super) fn by_growing(&mut self, context: &Context, board: &Board) -> Result<()> {
        let small = board.cells() <= MOST_CELLS;
        require!(
            small,
            Limit,
            "the board {board} is too large to grow: the limit is {MOST_CELLS} cells"
        );
        let on = &board.into();
        loop {
            let found = self.estimate(context, board, usize::MAX)?;
            if self.known.excluded(on).any(|(goal, _)| goal == Goal::Heavier(found)) {
                return Ok(());
            }
            let plan = self.first_plan(context, board, found)?;
            let plan = self.better_plan(&context.with_budget(PLANNING_WORK), board, found, plan)?;
            self.grow(context, board, found, plan)?;
        }
    }

    /// A heavier matrix that planning comes upon is kept.
    fn first_plan(&mut self, context: &Context, board: &Board, target: usize) -> Result<Plan> {
        context.stop.poll()?;
        let planner = Planner { family: &self.family, board, least: target + 1 };
        let plan = planner.first(&mut self.random, &context.stop)?;
        self.keep_found(context, plan)
    }

    /// The same. Local search has a turn first, as one more 1 saves more than any order does.
    fn better_plan(
        &mut self,
        context: &Context,
        board: &Board,
        target: usize,
        plan: Plan,
    ) -> Result<Plan> {
        let share = (plan.work() / 100).min(context.stop.work_left() / 4).min(2 * SECOND);
        self.wander(&context.with_budget(share), Objective::Ex, &board.into(), usize::MAX)?;
        if self.found(Objective::Ex, &board.into()) > target {
            return Ok(plan);
        }
        context.report(format_args!("{board}: choosing the order in which to grow"));
        let planner = Planner { family: &self.family, board, least: target + 1 };
        let plan = planner.improve(plan, &mut self.random, context.threads, &context.stop);
        self.keep_found(context, plan)
    }

    fn keep_found(&mut self, context: &Context, mut plan: Plan) -> Result<Plan> {
        if let Some(matrix) = plan.found.take() {
            let unhurried = context.with_stop(context.stop.flag_only());
            self.keep(&unhurried, Objective::Ex, &matrix.board().into(), matrix)?;
        }
        Ok(plan)
    }

    /// Proves that ex is at most `upper`, unless a heavier matrix is known or found.
    fn grow(&mut self, context: &Context, board: &Board, upper: usize, plan: Plan) -> Result<()> {
        if self.found(Objective::Ex, &board.into()) > upper {
            return Ok(());
        }
        context.report(format_args!("{board}: growing the avoiders with more than {upper} ones"));
        let (session, order) = (&mut context.limited_session(), plan.order);
        match scanned::heavier(session, &self.family, board, upper, &order)? {
            Some(matrix) => self.keep(context, Objective::Ex, &board.into(), matrix),
            None => {
                let step = Ceiling { size: board.clone(), upper, by: Reason::Growing { order } };
                context.prove(&mut self.known, step).map(drop)
            }
        }
    }
}
