//! The methods for ex and sat on one board, and how `auto` shares its time among them.
//!
//! The solver's time cannot be foretold, but growing's can. So the solver has a moment, and then a
//! share of what growing would take, or all the time if growing cannot end in it.

use std::time::{Duration, Instant};

use avoidsat_kernel::scan::strip::{Optimum, Strip};
use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::Study;
use super::order::{Plan, Planner};
use super::strips::lowest_strips;
use crate::certificate::extremal::{Rule, Step};
use crate::check::extremal::scanned;
use crate::encode::Goal;
use crate::encode::extremal::MOST_CELLS;
use crate::error::{Attempt, ErrorKind, Result, require};
use crate::fact::Measure;
use crate::matrix::{Board, Matrix};
use crate::solve::Context;

/// The kind of evidence to look for, for ex, sat or the spectrum on one board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
#[non_exhaustive]
pub enum Method {
    /// Whichever of the others is quickest, but a SAT proof if one comes at once
    #[default]
    Auto,
    /// SAT proofs, which outside checkers can read
    Solver,
    /// The checker lists the heavy avoiders, a line at a time; for ex
    Growing,
    /// The checker works out every length of the board's longest side
    Strip,
    /// A theorem about every board
    Law,
}

impl Method {
    pub(crate) fn allows_solver(self) -> bool {
        matches!(self, Self::Auto | Self::Solver)
    }
}

/// What the solver gets before other methods are tried, and what a strip gets on a long board.
const SOLVER_MOMENT: Duration = Duration::from_millis(250);
const STRIP_MOMENT: Duration = Duration::from_secs(2);
/// A board is long if it has more cells than this, and twice as many slices as a slice has cells.
const SHORT_CELLS: usize = 48;
/// About how long growing takes over a node of its tree.
const NODE_SECONDS: f64 = 1.5e-7;
/// Growing that takes less than this starts at once.
const BRIEF: Duration = Duration::from_millis(50);
/// What an attempt gets even when the allowance is spent.
const GLANCE: Duration = Duration::from_millis(10);
/// Without a time limit, attempts that may come to nothing are measured against this at least.
const ASSUMED_TIME: Duration = Duration::from_secs(30);

/// The time for attempts that may come to nothing: an eighth of the whole.
pub(super) struct Allowance {
    began: Instant,
    spent: Duration,
    /// The strips that have had their moment, for this question or an earlier one.
    hurried: FxHashSet<(Vec<Strip>, Optimum)>,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { began: Instant::now(), spent: Duration::ZERO, hurried: FxHashSet::default() }
    }
}

fn time_for(plan: &Plan, context: &Context) -> Duration {
    let seconds = plan.nodes * NODE_SECONDS / context.threads as f64;
    Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
}

/// Whether no two ones share a coordinate, as in a permutation matrix. Growing prunes little for
/// such a pattern and can run far over its estimate, so the solver gets a longer turn before it.
fn has_lone_ones(pattern: &Matrix) -> bool {
    let board = pattern.board();
    (0..board.dimension())
        .all(|axis| pattern.ones().map(|cell| board.coordinate(cell, axis)).all_unique())
}

fn within(context: &Context, time: Duration) -> Context {
    context.with_stop(context.stop.within(time))
}

impl Study {
    /// Works on the question by the study's method.
    pub(super) fn apply(
        &mut self,
        context: &Context,
        measure: Measure,
        board: &Board,
    ) -> Result<()> {
        (self.allowance.began, self.allowance.spent) = (Instant::now(), Duration::ZERO);
        match self.method {
            Method::Auto if measure == Measure::Spectrum => self.pursue(context, measure, board),
            Method::Auto => self.by_any(context, measure, board),
            Method::Solver => self.by_solver(context, measure, board),
            Method::Growing => self.by_growing(context, measure, board),
            Method::Strip => self.scan_for(context, board, scanned::optimum(measure)?),
            Method::Law => self.seek_law(context, false),
        }
    }

    fn by_any(&mut self, context: &Context, measure: Measure, board: &Board) -> Result<()> {
        let (optimum, cells) = (scanned::optimum(measure)?, board.cells());
        let length = board.sides().iter().copied().max().unwrap_or(1);
        if self.law.is_none() && cells > SHORT_CELLS && length >= 2 * (cells / length) {
            let part = |parts: u32| context.stop.time_left().unwrap_or(4 * ASSUMED_TIME) / parts;
            // In a range, a strip that needs more than a moment is given one only once.
            if self.allowance.hurried.insert((lowest_strips(board)?, optimum)) {
                let moment = within(context, STRIP_MOMENT.min(part(3)));
                self.scan_for(&moment, board, optimum).if_feasible()?;
            }
            if self.strip_of(board, optimum).is_none() && cells <= MOST_CELLS {
                if self.pursue(&within(context, part(4)), measure, board).if_feasible()?.is_some() {
                    return Ok(());
                }
                self.scan_for(&within(context, part(2)), board, optimum).if_feasible()?;
            }
        }
        if self.strip_of(board, optimum).is_some() {
            return Ok(());
        }
        match self.pursue(context, measure, board) {
            // Where the board is beyond the solver and has no law, a strip is the last hope.
            Err(refusal) if refusal.kind() == ErrorKind::Limit && cells > MOST_CELLS => {
                let scanned = self.scan_for(context, board, optimum);
                scanned.map_err(|e| if e.kind() == ErrorKind::Limit { refusal } else { e })
            }
            outcome => outcome,
        }
    }

    fn by_solver(&mut self, context: &Context, measure: Measure, board: &Board) -> Result<()> {
        self.strips.clear();
        self.ledger.forget_scans();
        self.pursue(context, measure, board)?;
        if measure == Measure::Ex && self.law.is_none() && board.cells() <= MOST_CELLS {
            let (most, steps) = (self.most(board)?, self.ledger.steps_for(board)?);
            if most < board.cells() && !steps.iter().any(|s| matches!(s.by, Rule::Refuted(_))) {
                let bounds = self.bounds_within(board)?;
                self.ask(context, board, Goal::Heavier(most), bounds, None)?;
            }
        }
        Ok(())
    }

    fn by_growing(&mut self, context: &Context, measure: Measure, board: &Board) -> Result<()> {
        require!(measure == Measure::Ex, Input, "growing gives ex only");
        let small = board.cells() <= MOST_CELLS;
        require!(
            small,
            Limit,
            "the board {board} is too large to grow: the limit is {MOST_CELLS} cells"
        );
        loop {
            let found = self.estimate(context, board, usize::MAX)?;
            let Some(plan) = self.first_plan(context, board, found)? else { continue };
            let time = context.stop.time_left().map_or(Duration::MAX, |left| left / 8);
            if let Some(plan) = self.better_plan(&within(context, time), board, found, plan)?
                && self.grow(context, board, found, plan)?
            {
                return Ok(());
            }
        }
    }

    /// Whether the solver takes turns with growing and strips. It sorts the lines of all-ones
    /// patterns, which they cannot, and then they never catch up.
    pub(super) fn takes_turns(&self) -> bool {
        let has_zero = |pattern: &Matrix| pattern.entries().contains(&false);
        self.method == Method::Auto && self.family.patterns().iter().any(has_zero)
    }

    /// Settles ex on the board of the question.
    pub(super) fn settle_ex(&mut self, context: &Context, board: &Board) -> Result<()> {
        if self.takes_turns() {
            let moment = within(context, SOLVER_MOMENT);
            let brief = self.with_solver_alone(|study| study.maximise(&moment, board, board));
            if brief.if_feasible()?.is_some() {
                return Ok(());
            }
        }
        self.maximise(context, board, board)
    }

    /// Keeps the other methods away from the smaller boards too.
    fn with_solver_alone<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let method = std::mem::replace(&mut self.method, Method::Solver);
        let outcome = work(self);
        self.method = method;
        outcome
    }

    /// Proves that ex is at most `target`, or finds a heavier matrix, by whatever is quickest.
    pub(super) fn decide_by_any(
        &mut self,
        context: &Context,
        board: &Board,
        target: usize,
        top: &Board,
    ) -> Result<()> {
        // Where even a sample takes long, growing has no chance.
        let sample = |study: &mut Self, brief: &_| study.first_plan(brief, board, target);
        let sampled = self.venture(context, Duration::MAX, sample).unless_stopped()?;
        let Some(mut plan) = sampled.unwrap_or(Some(Plan::ENDLESS)) else { return Ok(()) };
        if time_for(&plan, context) > BRIEF {
            let share = time_for(&plan, context) / 16;
            self.venture(context, share, |study, brief| study.settle_by_strip(brief, board))?;
        }
        let left = || context.stop.time_left().unwrap_or(Duration::MAX);
        // No order is likely to gain more than this.
        if self.is_open(board, target)? && time_for(&plan, context) / 10_000 < left() {
            let better =
                |study: &mut Self, brief: &_| study.better_plan(brief, board, target, plan);
            let Some(better) = self.venture(context, Duration::MAX, better)? else { return Ok(()) };
            plan = better;
        }
        let time = time_for(&plan, context);
        if !self.is_open(board, target)? {
            return Ok(());
        } else if time / 4 * 3 > left() || plan.nodes.is_infinite() {
            if board == top {
                self.venture(context, time, |study, brief| study.scan_within(brief, board))?;
                self.venture(context, time, |study, brief| study.tighten(brief, board, target))?;
            }
            return self.decide_by_solver(context, board, target, top);
        }
        let spare = left().saturating_sub(time.saturating_mul(2));
        let share = (time / 4).min(spare);
        if board == top && time / 2 > BRIEF && self.family.patterns().iter().all(has_lone_ones) {
            let turn = within(context, (time / 2).min(spare.max(left() / 4)));
            self.with_solver_alone(|study| study.decide_by_solver(&turn, board, target, top))
                .if_feasible()?;
        } else if share > BRIEF {
            self.decide_by_solver(&within(context, share), board, target, top).if_feasible()?;
        }
        if self.is_open(board, target)? {
            self.grow(context, board, target, plan)?;
        }
        Ok(())
    }

    /// Makes an attempt for no more than `time`, or a third of what is left of the allowance.
    fn venture<T>(
        &mut self,
        context: &Context,
        time: Duration,
        attempt: impl FnOnce(&mut Self, &Context) -> Result<T>,
    ) -> Result<T> {
        let (began, elapsed) = (Instant::now(), self.allowance.began.elapsed());
        let whole =
            context.stop.time_left().map_or(ASSUMED_TIME.max(elapsed), |left| left + elapsed);
        let time = time.min((whole / 8).saturating_sub(self.allowance.spent) / 3);
        let outcome = attempt(self, &within(context, time.max(GLANCE)));
        self.allowance.spent += began.elapsed();
        outcome
    }

    /// Proves those bounds above the target that growing gets in time, so that a search that is cut
    /// short has one to show.
    fn tighten(&mut self, context: &Context, board: &Board, target: usize) -> Result<()> {
        loop {
            let most = self.most(board)?;
            let upper = most.saturating_sub((most.saturating_sub(target) / 4).max(1));
            if upper <= target {
                return Ok(());
            }
            let plan = self.first_plan(context, board, upper).unless_stopped()?.flatten();
            let Some(plan) = plan.filter(|p| Some(time_for(p, context)) < context.stop.time_left())
            else {
                return Ok(());
            };
            if self.grow(context, board, upper, plan).unless_stopped()? != Some(true) {
                return Ok(());
            }
        }
    }

    /// `None` if planning came upon a matrix that is heavier than the target.
    fn first_plan(
        &mut self,
        context: &Context,
        board: &Board,
        target: usize,
    ) -> Result<Option<Plan>> {
        context.stop.poll()?;
        let planner = Planner { family: &self.family, board, least: target + 1 };
        let plan = planner.first(&mut self.random, &context.stop)?;
        self.unless_found(context, plan)
    }

    /// The same. Local search has a turn first, as one more 1 saves more than any order does.
    fn better_plan(
        &mut self,
        context: &Context,
        board: &Board,
        target: usize,
        plan: Plan,
    ) -> Result<Option<Plan>> {
        let left = context.stop.time_left().unwrap_or(Duration::MAX);
        let share = (time_for(&plan, context) / 100).min(left / 4).min(STRIP_MOMENT);
        self.climb(board, None, usize::MAX, &context.stop.within(share))?;
        if self.on(board).heaviest() > Some(target) {
            return Ok(None);
        }
        context.report(format_args!("{board}: choosing the order in which to grow"));
        let planner = Planner { family: &self.family, board, least: target + 1 };
        let plan = planner.improve(plan, &mut self.random, context.threads, &context.stop);
        self.unless_found(context, plan)
    }

    fn unless_found(&mut self, context: &Context, mut plan: Plan) -> Result<Option<Plan>> {
        match plan.found.take() {
            Some(matrix) => {
                self.keep(&context.with_stop(context.stop.flag_only()), matrix).map(|()| None)
            }
            None => Ok(Some(plan)),
        }
    }

    /// Whether ex is at most `upper`. If not, a heavier matrix is kept.
    fn grow(&mut self, context: &Context, board: &Board, upper: usize, plan: Plan) -> Result<bool> {
        context.report(format_args!("{board}: growing the avoiders with more than {upper} ones"));
        let (session, order) = (&mut context.limited_session(), plan.order);
        match scanned::heavier(session, &self.family, board, upper, &order)? {
            Some(matrix) => self.keep(context, matrix).map(|()| false),
            None => {
                let step = Step { size: board.clone(), upper, by: Rule::Growing { order } };
                self.ledger.prefer(step).map(|()| true)
            }
        }
    }
}
