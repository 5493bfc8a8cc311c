//! Formulas for ex, sat and bounded saturation.

use super::{Builder, Containment, Lit};
use crate::error::{Result, fail};
use crate::matrix::{Board, Family};

/// Requires the cells to form a witness of bounded saturation.
pub(super) fn witness(
    _: &mut Builder,
    _: &Containment,
    _: &Family,
    _: &Board,
    _: &[Lit],
) -> Result<()> {
    fail!(Input, "not built yet")
}
