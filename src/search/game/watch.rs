//! Holds the checker to the search's budget. On its own it heeds only an interrupt.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use crate::certificate::game::Evidence;
use crate::check::game::{Game, rehearse};
use crate::error::Result;
use crate::solve::Context;

const PERIOD: Duration = Duration::from_millis(10);

/// Checks the evidence now, so that certifying it is quick. Fails as `Stopped` if the budget ends.
pub(super) fn checked(context: &Context, game: &Game, evidence: Evidence) -> Result<Evidence> {
    let context = context.with_budget(context.budget.child());
    let (budget, (done, waiting)) = (&context.budget, channel::<()>());
    thread::scope(|scope| {
        let watch = scope.spawn(move || {
            while waiting.recv_timeout(PERIOD) == Err(RecvTimeoutError::Timeout) {
                budget.poll().inspect_err(|_| budget.interrupt.raise())?;
            }
            Ok(())
        });
        let outcome = rehearse(&mut context.session(), game, &evidence);
        drop(done);
        let cause = watch.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        // The watch knows why the check was stopped.
        outcome.or_else(|error| cause.and(Err(error))).map(|()| evidence)
    })
}
