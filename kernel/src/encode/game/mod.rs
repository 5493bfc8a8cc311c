//! Formulas about the game. Each has its page under `encodings/`.
//!
//! The strategy formulas speak of a position: an avoider, from which the opponent is to move.

mod pairing;
mod parity;
mod uniform;
mod unrolled;

pub use pairing::{Partners, pairing};
pub use parity::parity;
pub use uniform::{Axis, BLOCK_LINES, Laid, Scheme, Uniform};
pub use unrolled::{Page, Policy, unrolled};

use super::{Builder, FALSE, Lit};

/// Requires at most one of the literals to be true, and returns their disjunction.
pub fn at_most_one(builder: &mut Builder, literals: &[Lit]) -> Lit {
    literals.iter().fold(FALSE, |earlier, &literal| {
        builder.clause([-earlier, -literal]);
        builder.or([earlier, literal])
    })
}

/// The matrix with a 1 wherever either has one.
pub fn union(builder: &mut Builder, first: &[Lit], second: &[Lit]) -> Vec<Lit> {
    first.iter().zip(second).map(|(&a, &b)| builder.or([a, b])).collect()
}

/// For each cell, whether it is a legal move: a zero that is not blocked.
pub fn legal(builder: &mut Builder, cells: &[Lit], blocked: &[Lit]) -> Vec<Lit> {
    cells.iter().zip(blocked).map(|(&one, &blocked)| builder.and([-one, -blocked])).collect()
}

/// Whether some cell is true in both.
pub fn meet(builder: &mut Builder, first: &[Lit], second: &[Lit]) -> Lit {
    let both: Vec<Lit> = first.iter().zip(second).map(|(&a, &b)| builder.and([a, b])).collect();
    builder.or(both)
}
