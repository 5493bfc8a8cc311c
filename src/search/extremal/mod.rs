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

#[cfg(test)]
mod tests;
