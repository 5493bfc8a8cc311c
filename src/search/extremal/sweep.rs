//! Chooses the direction of a sweep for sat, and foretells its cost, from sweeps of smaller boards.

use std::time::Duration;

use avoidsat_kernel::scan::sweep::Reading;
use itertools::{Itertools, iproduct};

use super::Study;
use crate::certificate::extremal::Sweep;
use crate::check::extremal::sweep;
use crate::error::{Attempt, Result, require};
use crate::matrix::Board;
use crate::solve::Context;

/// About how long an elementary step of a sweep takes.
const STEP_SECONDS: f64 = 1e-9;
/// Fewer steps than this say little about how the cost grows.
const FEW_STEPS: usize = 1 << 20;
/// A direction that takes this many times the steps of another is given up.
const OUTRUN: usize = 3;
/// No sweep of more steps stays within the checker's limit on states.
const MOST_STEPS: f64 = 3e11;

/// An axis, and whether it is read from its far end.
type Direction = (usize, bool);

#[derive(Clone, Copy)]
pub(super) struct Plan {
    direction: Direction,
    /// How long it should take to show that the lightest matrix in hand is the lightest of all.
    pub time: Duration,
}

impl Study {
    /// `None` if the board cannot be swept. The light matrices that turn up on smaller boards are kept.
    pub(super) fn plan_sweep(&mut self, context: &Context, board: &Board) -> Result<Option<Plan>> {
        let mut directions = self.directions(board);
        let horizon = context
            .stop
            .time_left()
            .map_or(MOST_STEPS, |left| MOST_STEPS.min(4.0 * left.as_secs_f64() / STEP_SECONDS));
        let lines = |board: &Board| board.sides().iter().sum::<usize>();
        let shortest = board.sides().iter().copied().min().unwrap_or(0);
        let (mut last, mut foreseen) = (FEW_STEPS / 8, 0.0);
        for cut in (1..shortest.saturating_sub(1)).rev() {
            if foreseen > horizon || directions.is_empty() {
                break;
            }
            let small = Board::new(&board.sides().iter().map(|side| side - cut).collect_vec())?;
            let least = self.sat_interval(board).1 * lines(&small) / lines(board);
            let Some(steps) = self.race(context, &small, least, &mut directions)? else {
                foreseen = f64::INFINITY;
                break;
            };
            let growth = (steps as f64 / last as f64).max(2.0);
            foreseen = steps as f64 * growth.powi(if steps < FEW_STEPS { 1 } else { cut as i32 });
            last = steps.max(FEW_STEPS / 8);
        }
        let seconds = if foreseen > MOST_STEPS { f64::INFINITY } else { foreseen * STEP_SECONDS };
        let time = Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX);
        Ok(directions.first().map(|&direction| Plan { direction, time }))
    }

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

    /// Sweeps a board in each direction, and keeps those that were quick, the quickest first.
    /// Returns its steps, unless none came to an end.
    fn race(
        &mut self,
        context: &Context,
        board: &Board,
        least: usize,
        directions: &mut Vec<Direction>,
    ) -> Result<Option<usize>> {
        let allowed = |best: usize| best.saturating_mul(OUTRUN).saturating_add(FEW_STEPS);
        let (mut finished, mut best) = (Vec::new(), usize::MAX);
        for &direction in directions.iter() {
            let steps = self.sweep_within(context, board, direction, least, allowed(best));
            if let Some(steps) = steps.if_feasible()? {
                best = best.min(steps);
                finished.push((steps, direction));
            }
        }
        finished.retain(|&(steps, _)| steps <= allowed(best));
        finished.sort_by_key(|&(steps, _)| steps);
        if !finished.is_empty() {
            *directions = finished.iter().map(|&(_, direction)| direction).collect();
        }
        Ok(finished.first().map(|&(steps, _)| steps))
    }

    /// Proves that sat is at least `least`, or else finds its value.
    pub(super) fn sweep(
        &mut self,
        context: &Context,
        board: &Board,
        plan: Plan,
        least: usize,
    ) -> Result<()> {
        context.report(format_args!("{board}: sweeping for a matrix with fewer than {least} ones"));
        self.sweep_within(context, board, plan.direction, least, usize::MAX).map(drop)
    }

    /// Returns the number of steps that it took.
    fn sweep_within(
        &mut self,
        context: &Context,
        board: &Board,
        (axis, reversed): Direction,
        least: usize,
        allowed: usize,
    ) -> Result<usize> {
        context.stop.poll()?;
        let (mut steps, mut proved) = (0, Sweep { axis, reversed, least });
        let mut count = |more: usize| {
            steps += more;
            require!(steps <= allowed, Stopped, "the sweep is too slow");
            Ok(())
        };
        let session = &mut context.limited_session();
        let lightest = sweep::lightest(session, &self.family, board, proved, &mut count)?;
        let findings = self.on(board);
        if let Some(matrix) = lightest {
            proved.least = matrix.weight();
            findings.gallery.entry(proved.least).or_insert(matrix);
        }
        findings.note_sweep(proved);
        Ok(steps)
    }
}
