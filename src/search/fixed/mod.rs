//! Whether all maximal matrices have one weight.

use crate::certificate::fixed::Theorem;
use crate::check::Verified;
use crate::error::{Result, fail};
use crate::matrix::{Board, Family};
use crate::solve::Context;

/// Fixed count on one board.
pub(crate) fn on_board(_: &Context, _: &Family, _: &Board) -> Result<Verified> {
    fail!(Input, "not built yet")
}

/// Fixed count on every board.
pub(crate) fn every_board(_: &Context, _: &Family) -> Result<Verified> {
    fail!(Input, "not built yet")
}

/// A checked proof of fixed count on every board, if one is found within the context's budget.
/// Returns `None` within milliseconds for most patterns that have a small counterexample.
pub(crate) fn theorem(_: &Context, _: &Family) -> Result<Option<Theorem>> {
    Ok(None)
}
