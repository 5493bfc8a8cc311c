//! Chooses the direction of a sweep for sat, and foretells its work, from sweeps of smaller boards.

use itertools::{Itertools, iproduct};

use super::Weigher;
use super::foretold::Foretold;
use crate::error::{Attempt, Result};
use crate::matrix::{Board, Ground, Objective};
use crate::rules::scanned::Sweep;
use crate::scan::sweep::Reading;
use crate::search::portfolio::{MILLISECOND, SECOND};
use crate::solve::Context;
use crate::stop::Work;

/// Less work than this says little about how it grows.
const LITTLE: Work = MILLISECOND;
/// A direction that takes this many times the work of another is given up.
const OUTRUN: Work = 3;
/// No sweep of more work stays within the checker's limit on states.
const MOST_WORK: Work = 300 * SECOND;
/// Planning looks for sweeps of up to this many times its effort.
const HORIZON: Work = 32;
/// A sweep that is quicker than this is not worth preparing.
const BRIEF: Work = 200 * MILLISECOND;
/// The multiple of the least effort with which local search prepares for long work.
const LONG_WANDER: usize = 16;

/// An axis, and whether it is read from its far end.
type Direction = (usize, bool);

/// What prepares for the solver's long run on one ground, and for sat on a board may replace it.
pub(super) struct Sweeps<'a> {
    objective: Objective,
    on: &'a Ground,
    /// The quickest first. There is none where a sweep does not apply.
    directions: Vec<Direction>,
}

impl<'a> Sweeps<'a> {
    pub fn new(weigher: &Weigher, objective: Objective, on: &'a Ground) -> Self {
        let applies = weigher.may_scan && objective == Objective::Sat && on.shape().is_none();
        let directions = if applies { weigher.directions(on.board()) } else { Vec::new() };
        Self { objective, on, directions }
    }

    pub fn apply(&self) -> bool {
        !self.directions.is_empty()
    }

    /// The light matrices that turn up on smaller boards are kept.
    fn forecast(
        &mut self,
        weigher: &mut Weigher,
        context: &Context,
        horizon: Work,
    ) -> Result<Option<Work>> {
        let (board, lines) = (self.on.board(), |board: &Board| board.sides().iter().sum::<usize>());
        let shortest = board.sides().iter().copied().min().unwrap_or(0);
        let (mut last, mut foreseen) = (LITTLE / 8, 0);
        for cut in (1..shortest.saturating_sub(1)).rev() {
            if foreseen > horizon.min(MOST_WORK) || !self.apply() {
                break;
            }
            let small = Board::new(&board.sides().iter().map(|side| side - cut).collect_vec())?;
            let least = weigher.found(self.objective, self.on) * lines(&small) / lines(board);
            let Some(work) = self.race(weigher, context, &small, least)? else { return Ok(None) };
            let growth = (work as f64 / last as f64).max(2.0);
            foreseen =
                (work as f64 * growth.powi(if work < LITTLE { 1 } else { cut as i32 })) as Work;
            last = work.max(LITTLE / 8);
        }
        Ok((foreseen <= MOST_WORK && self.apply()).then_some(foreseen))
    }

    /// Sweeps a board in each direction, and keeps those that were quick. Returns the work of the
    /// quickest, unless none came to an end.
    fn race(
        &mut self,
        weigher: &mut Weigher,
        context: &Context,
        board: &Board,
        least: usize,
    ) -> Result<Option<Work>> {
        let allowed = |best: Work| best.saturating_mul(OUTRUN).saturating_add(LITTLE);
        let (mut finished, mut best) = (Vec::new(), Work::MAX);
        for &direction in &self.directions {
            let trial = context.with_budget(allowed(best));
            if weigher.sweep(&trial, board, direction, least).if_feasible()?.is_some() {
                best = best.min(trial.stop.work_spent());
                finished.push((trial.stop.work_spent(), direction));
            }
            context.stop.poll()?;
        }
        finished.retain(|&(work, _)| work <= allowed(best));
        finished.sort_by_key(|&(work, _)| work);
        if !finished.is_empty() {
            self.directions = finished.iter().map(|&(_, direction)| direction).collect();
        }
        Ok(finished.first().map(|&(work, _)| work))
    }
}

impl Foretold for Sweeps<'_> {
    fn plan(
        &mut self,
        weigher: &mut Weigher,
        context: &Context,
        effort: Work,
    ) -> Result<Option<Work>> {
        let (objective, on) = (self.objective, self.on);
        let forecast = self.forecast(weigher, context, effort.saturating_mul(HORIZON))?;
        let long = forecast.unwrap_or(Work::MAX).min(effort.saturating_mul(10));
        let side = || context.with_budget(long / 32);
        if long > BRIEF {
            // One more 1 in the best matrix can triple the work of the sweep, so this has two turns.
            (0..2).try_for_each(|_| weigher.wander(&side(), objective, on, LONG_WANDER))?;
            if let (Some(&direction), side) = (self.directions.first(), side()) {
                weigher.ladder(objective, on, |w, least| {
                    w.sweep(&side, on.board(), direction, least)
                })?;
            }
        }
        if forecast != Some(long) {
            weigher.rank(&side(), objective, on, true)?;
            let side = side();
            weigher
                .ladder(objective, on, |w, rung| w.ask(&side, on, objective.goal(rung), None))?;
        }
        Ok(forecast)
    }

    fn run(&mut self, weigher: &mut Weigher, context: &Context) -> Result<()> {
        let (board, found) = (self.on.board(), weigher.found(self.objective, self.on));
        context.report(format_args!("{board}: sweeping for a matrix with fewer than {found} ones"));
        weigher.sweep(context, board, self.directions[0], found)
    }
}

impl Weigher {
    /// The directions that the checker can take, with the smallest slices first, and only one of
    /// those that a symmetry makes alike.
    fn directions(&self, board: &Board) -> Vec<Direction> {
        let symmetries =
            self.symmetries.iter().filter(|s| s.board(board).is_ok_and(|b| b == *board));
        let is_first = |&(axis, reversed): &Direction| {
            symmetries
                .clone()
                .all(|s| (s.axes[axis], reversed != s.flipped[axis]) >= (axis, reversed))
        };
        iproduct!(0..board.dimension(), [false, true])
            .filter(is_first)
            .filter(|&(axis, reversed)| {
                Reading::new(&self.family, board, axis, reversed).is_ok_and(|r| r.has_few_tails())
            })
            .sorted_by_key(|&(axis, _)| board.cells() / board.sides()[axis])
            .collect()
    }

    /// Proves that sat is at least `least`, or else finds its value.
    fn sweep(
        &mut self,
        context: &Context,
        board: &Board,
        (axis, reversed): Direction,
        least: usize,
    ) -> Result<()> {
        context.stop.poll()?;
        let mut step = Sweep { size: board.clone(), axis, reversed, least };
        let session = &mut context.limited_session();
        if let Some(matrix) = step.lightest(session, &self.family, &mut |_| Ok(()))? {
            step.least = matrix.weight();
            self.keep(context, Objective::Sat, &board.into(), matrix)?;
        }
        context.prove(&mut self.known, step).map(drop)
    }
}
