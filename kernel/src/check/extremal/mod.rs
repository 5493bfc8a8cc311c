//! Checks the evidence for `ex`, `sat`, `spectrum` and `bounded`.

pub(super) mod bounded;
pub(super) mod exclusion;
pub(super) mod formulas;
pub mod rank;
pub mod steps;
pub(super) mod weights;

pub use weights::Possible;
