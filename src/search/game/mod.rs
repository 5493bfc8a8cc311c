//! Who wins the avoidance game.

use crate::check::Verified;
use crate::error::{Result, fail};
use crate::matrix::{Board, Family};
use crate::solve::Context;

/// The outcome from the empty board.
pub(crate) fn on_board(_: &Context, _: &Family, _: &Board, _players: usize) -> Result<Verified> {
    fail!(Input, "not built yet")
}

/// The outcome from a position.
pub(crate) fn from_position(
    _: &Context,
    _: &Family,
    _: &crate::Matrix,
    _players: usize,
) -> Result<Verified> {
    fail!(Input, "not built yet")
}

/// The outcome on every board.
pub(crate) fn every_board(_: &Context, _: &Family, _players: usize) -> Result<Verified> {
    fail!(Input, "not built yet")
}
