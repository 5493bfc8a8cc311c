//! Checks the evidence for `fixed`.

use super::Session;
use crate::certificate::{Claim, fixed::Evidence};
use crate::error::{Result, fail};

pub(super) fn check(_: &mut Session, _: &Claim, _: &Evidence) -> Result<Claim> {
    fail!(Input, "not built yet")
}

/// Confirms fixed count on every board, and returns the weight as a formula in the sides.
pub(crate) fn theorem(
    _: &mut Session,
    _: &crate::Family,
    _: &crate::certificate::fixed::Theorem,
) -> Result<crate::encode::law::Weight> {
    fail!(Input, "not built yet")
}
