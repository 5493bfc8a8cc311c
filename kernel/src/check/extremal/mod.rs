//! Checks the evidence for `ex`, `sat`, `spectrum` and `bounded`.

pub mod bounded;
pub(super) mod exclusion;
pub(super) mod formulas;
pub use crate::rules::{lines, rank};
pub mod padded;
pub mod scanned;
pub mod steps;
pub mod sweep;
pub(super) mod weights;

pub use weights::Possible;
