//! The one way in which methods share the work on a question.
//!
//! Methods take turns, each with a budget of work that doubles from turn to turn. The clock only
//! ends the search, so on one thread the same method wins on every run. A turn has all the threads.

use std::time::Duration;

use crate::error::{Error, ErrorKind, Result};
use crate::solve::Context;
use crate::stop::Work;

/// About what one core does in a millisecond, and in a second. Budgets are stated in these.
pub(crate) const MILLISECOND: Work = 500_000;
pub(crate) const SECOND: Work = 1000 * MILLISECOND;

/// The budget that users state as this time.
pub(crate) fn work_in(time: Duration) -> Work {
    Work::try_from(time.as_millis()).unwrap_or(Work::MAX).saturating_mul(MILLISECOND)
}

/// How a method's turn ended, if the budget did not end it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Turn {
    /// It has nothing more to offer.
    Over,
    /// The same, but unless the question is now settled it was of no help, so another's refusal stands.
    Pass,
    /// It would like another turn.
    Again,
    /// Its next turn is of no use with less than this. The others then need not start over so often.
    Needs(Work),
}

type Run<'a, State> = Box<dyn FnMut(&mut State, &Context) -> Result<Turn> + 'a>;

struct Entry<'a, State> {
    /// The budget of its first turn, which also sets its share of the work.
    first: Work,
    /// The budget of its next turn, as a multiple of the first. The lowest goes next.
    round: u64,
    run: Run<'a, State>,
}

/// Methods that work on a shared state. What a method keeps for itself lives in its closure.
pub(crate) struct Portfolio<'a, State> {
    entries: Vec<Entry<'a, State>>,
}

impl<'a, State> Portfolio<'a, State> {
    pub fn new() -> Self {
        Self { entries: Vec::new() }
    }

    /// Adds a method if it applies. In each round, methods run in the order in which they were added.
    pub fn with(
        mut self,
        applies: bool,
        first: Work,
        run: impl FnMut(&mut State, &Context) -> Result<Turn> + 'a,
    ) -> Self {
        self.entries.extend(applies.then(|| Entry { first, round: 1, run: Box::new(run) }));
        self
    }

    /// Runs until `is_settled`, or until no method has more to offer. The last method has no budget.
    ///
    /// A method that is beyond a limit, runs out of memory or gives up drops out. If all do, the
    /// error is the first one's. It is `Stopped` once `context` is.
    pub fn run(
        mut self,
        context: &Context,
        state: &mut State,
        mut is_settled: impl FnMut(&mut State) -> Result<bool>,
    ) -> Result<()> {
        let (mut refusal, mut all_refused): (Option<Error>, _) = (None, true);
        while !is_settled(state)? {
            let Some(next) = (0..self.entries.len()).min_by_key(|&i| self.entries[i].round) else {
                return match refusal {
                    Some(refusal) if all_refused => Err(refusal),
                    Some(_) => context.stop.poll(),
                    None => Ok(()),
                };
            };
            context.stop.poll()?;
            let others = self.entries.iter().enumerate().filter(|(index, _)| *index != next);
            let rival = others.map(|(_, other)| other.round).min().unwrap_or(u64::MAX);
            let entry = &mut self.entries[next];
            // The turns that would come before any rival's are taken as one.
            let round = entry.round.max(rival / 2);
            let turn = context.with_budget(entry.first.saturating_mul(round));
            entry.round = round.saturating_mul(2);
            match (entry.run)(state, &turn) {
                Ok(Turn::Again) => {}
                Ok(Turn::Needs(work)) => {
                    entry.round = work.div_ceil(entry.first).max(round.saturating_add(1))
                }
                Ok(Turn::Pass) => drop(self.entries.remove(next)),
                Ok(Turn::Over) => {
                    all_refused = false;
                    self.entries.remove(next);
                }
                Err(error) if error.kind() == ErrorKind::Stopped && turn.stop.work_left() == 0 => {}
                Err(error) if matches!(error.kind(), ErrorKind::Stopped | ErrorKind::Limit) => {
                    // A method that was cut short might have succeeded, so the question is not refused.
                    if refusal.is_none() || error.kind() == ErrorKind::Stopped {
                        refusal = Some(error);
                    }
                    self.entries.remove(next);
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::error::fail;
    use crate::stop::Stop;

    /// Notes its budget, and starts over until that is enough.
    fn needing(name: char, work: Work) -> impl FnMut(&mut Log, &Context) -> Result<Turn> {
        move |log, turn| {
            log.turns.push((name, turn.stop.work_left()));
            turn.stop.spend(work)?;
            log.settled = true;
            Ok(Turn::Over)
        }
    }

    #[derive(Default)]
    struct Log {
        turns: Vec<(char, Work)>,
        settled: bool,
    }

    fn turns_of(portfolio: Portfolio<Log>) -> Result<Vec<(char, Work)>> {
        let (context, mut log) = (Context::new(Stop::default(), 1), Log::default());
        portfolio.run(&context, &mut log, |log| Ok(log.settled)).map(|()| log.turns)
    }

    #[test]
    fn budgets_double_until_a_method_has_enough() {
        let both = Portfolio::new().with(true, 10, needing('a', 99)).with(true, 3, needing('b', 9));
        let turns = turns_of(both.with(false, 1, needing('c', 0))).unwrap();
        assert_eq!(turns, [('a', 10), ('b', 3), ('a', 20), ('b', 6), ('a', 40), ('b', 12)]);
    }

    #[test]
    fn a_method_that_waits_leaves_long_turns_to_the_other() {
        let mut forecast = Some(Turn::Needs(800));
        let waiting = |log: &mut Log, turn: &Context| {
            forecast.take().map_or_else(|| needing('a', 700)(log, turn), Ok)
        };
        let both = Portfolio::new().with(true, 10, waiting).with(true, 5, needing('b', 9999));
        assert_eq!(turns_of(both).unwrap(), [('b', 200), ('a', 800)]);
    }

    #[test]
    fn a_refusal_counts_only_if_all_refuse() {
        let refusing = || Portfolio::new().with(true, 1, |_, _| fail!(Limit, "too large"));
        assert_eq!(turns_of(refusing()).unwrap_err().to_string(), "too large");
        assert_eq!(turns_of(refusing().with(true, 2, needing('a', 1 << 50))).unwrap().len(), 1);
    }
}
