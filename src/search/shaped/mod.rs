//! Every question about a shaped board. See `docs/shapes.md`.

mod game;
mod setting;
mod ssat;
mod weights;

pub(crate) use game::game;
pub(crate) use setting::Shaped;
pub(crate) use ssat::ssat;
pub(crate) use weights::{counts, fixed, measure};
