//! ex, sat, the spectrum and bounded saturation.

use crate::check::Verified;
use crate::error::{Result, fail};
use crate::matrix::{Board, Family};
use crate::solve::Context;

/// The most ones in an avoider.
pub(crate) fn ex(_: &Context, _: &Family, _: &Board) -> Result<Verified> {
    fail!(Input, "not built yet")
}

/// The fewest ones in a maximal matrix.
pub(crate) fn sat(_: &Context, _: &Family, _: &Board) -> Result<Verified> {
    fail!(Input, "not built yet")
}

/// The weights of maximal matrices.
pub(crate) fn spectrum(_: &Context, _: &Family, _: &Board) -> Result<Verified> {
    fail!(Input, "not built yet")
}

/// Whether sat is bounded.
pub(crate) fn bounded(_: &Context, _: &Family) -> Result<Verified> {
    fail!(Input, "not built yet")
}
