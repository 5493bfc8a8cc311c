//! Results from outside solvers: DRAT to LRAT, and importing.

mod elaborate;
pub(crate) mod import;
pub(crate) mod proof;
mod propagate;
pub(crate) mod recover;
pub(crate) mod statement;

#[cfg(test)]
mod tests;
