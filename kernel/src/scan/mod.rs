//! Exhaustive methods, which the checker works out itself.

pub mod automaton;
pub mod game;
pub mod growing;
pub mod sieve;
pub mod strip;
pub mod sweep;
pub mod tracks;
mod unions;
