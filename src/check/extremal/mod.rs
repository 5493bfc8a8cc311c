//! Checks the evidence for `extremal`.

use super::Session;
use crate::certificate::{Claim, extremal::Evidence};
use crate::error::{Result, fail};

pub(super) fn check(_: &mut Session, _: &Claim, _: &Evidence) -> Result<Claim> {
    fail!(Input, "not built yet")
}

/// Confirms that the matrix is a witness of bounded saturation on this board.
pub(super) fn witness(_: &crate::Family, _: &crate::Board, _: &crate::Matrix) -> Result<()> {
    fail!(Input, "not built yet")
}
