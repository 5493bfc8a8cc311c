//! Rules that the checker works out itself, slice by slice. They need a full board.

pub mod growing;
pub mod strip;
pub mod sweep;
mod tracks;
