//! The solver beside a method whose work can be foretold.
//!
//! The solver's work cannot be foretold, but it is sometimes far less, and others can check its
//! proof. So it has an eighth of the forecast first. While the forecast is out of reach, the other
//! method only plans, and proves the bounds that come cheap, for a search that is cut short to show.

use super::Weigher;
use crate::error::{Result, require};
use crate::search::portfolio::{MILLISECOND, Portfolio, Turn};
use crate::solve::Context;
use crate::stop::Work;

/// A forecast can be out by a good deal, so a run gets this many times as much.
const MARGIN: Work = 8;
/// The method's share of a round, as a multiple of the solver's.
const SHARE: Work = 32;
/// Between two turns of planning, the solver gets this many times the effort of the first.
const SOLVING_PER_PLANNING: Work = 16;
/// The growth of the effort from turn to turn: with a forecast, and where the method is of no use.
const GROWTH: [Work; 2] = [8, 64];
/// Only the last method of a portfolio has more.
const ENDLESS: Work = Work::MAX / 2;

pub(super) trait Foretold {
    /// Plans with about this much work. Returns the forecast, unless the method is of no use.
    fn plan(
        &mut self,
        weigher: &mut Weigher,
        context: &Context,
        effort: Work,
    ) -> Result<Option<Work>>;
    fn run(&mut self, weigher: &mut Weigher, context: &Context) -> Result<()>;
}

impl Weigher {
    /// `effort` is for the first turn of planning.
    pub(super) fn beside_solver(
        &mut self,
        context: &Context,
        (mut method, mut effort): (impl Foretold, Work),
        mut solver: impl FnMut(&mut Self, &Context) -> Result<()>,
        is_settled: impl FnMut(&mut Self) -> Result<bool>,
    ) -> Result<()> {
        let mut forecast = None;
        Portfolio::<Self>::new()
            .with(true, SHARE * MILLISECOND, |weigher, turn| {
                let budget = turn.stop.work_left();
                if forecast.is_some_and(|work| work <= budget.min(ENDLESS)) {
                    return method.run(weigher, turn).map(|()| Turn::Again);
                }
                require!(budget < ENDLESS, Limit, "no method can take the question");
                forecast = method.plan(weigher, context, effort)?;
                let growth = GROWTH[usize::from(forecast.is_none())];
                let wait =
                    effort.saturating_mul(2 * SHARE * SOLVING_PER_PLANNING * growth / GROWTH[0]);
                effort = effort.saturating_mul(growth);
                let run =
                    forecast.filter(|&work| work <= wait).map(|work| MARGIN.saturating_mul(work));
                Ok(Turn::Needs(run.unwrap_or(wait)))
            })
            .with(true, MILLISECOND, |weigher, turn| solver(weigher, turn).map(|()| Turn::Again))
            .run(context, self, is_settled)
    }
}
