//! Formulas about the game.

use super::Containment;
use crate::error::{Result, fail};
use crate::matrix::{Board, Family};

pub(crate) struct Qbf;

/// True iff Player 1 has a winning strategy.
pub(crate) fn quantified(_: &Family, _: &Board, _: &Containment) -> Result<Qbf> {
    fail!(Input, "not built yet")
}
