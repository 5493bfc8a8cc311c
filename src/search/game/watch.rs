//! Holds the checker to the search's budget. On its own it heeds only an interrupt.

use crate::certificate::game::Evidence;
use crate::check::game::{Game, rehearse};
use crate::error::Result;
use crate::solve::Context;

/// Checks the evidence now, so that certifying it is quick. Fails as `Stopped` if the budget ends.
pub(super) fn checked(context: &Context, game: &Game, evidence: Evidence) -> Result<Evidence> {
    let context = context.with_budget(context.budget.child());
    let check = || rehearse(&mut context.session(), game, &evidence);
    context.budget.interrupt.enforcing(|| context.budget.poll(), check)?;
    Ok(evidence)
}
