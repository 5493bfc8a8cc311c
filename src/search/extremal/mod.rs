//! ex, sat, the spectrum and bounded saturation.

mod bounded;
pub(crate) mod count;
mod findings;
mod formulas;
mod ledger;
mod local;
mod lower;
mod study;
mod upper;
mod using;

pub(crate) use bounded::bounded;
pub(crate) use study::Study;
pub(crate) use using::is_usable;

use crate::certificate::Command;
use crate::check::Verified;
use crate::error::Result;
use crate::matrix::{Board, Family};
use crate::solve::Context;

/// The most ones in an avoider. For several boards, or the spectrum, see [`Study`].
pub(crate) fn ex(context: &Context, family: &Family, board: &Board) -> Result<Verified> {
    Study::new(context, family)?.answer(context, Command::Ex, board)
}

/// The fewest ones in a maximal matrix.
pub(crate) fn sat(context: &Context, family: &Family, board: &Board) -> Result<Verified> {
    Study::new(context, family)?.answer(context, Command::Sat, board)
}

#[cfg(test)]
mod tests;
