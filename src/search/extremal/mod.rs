//! ex, sat, the spectrum and bounded saturation.

mod bounded;
pub(crate) mod count;
mod findings;
mod formulas;
mod ledger;
mod local;
mod lower;
mod methods;
pub(crate) mod order;
mod strips;
mod study;
mod upper;
mod using;

pub(crate) use bounded::bounded;
pub use methods::Method;
pub(crate) use strips::every_length;
pub(crate) use study::Study;
pub(crate) use using::is_usable;

#[cfg(test)]
mod tests;
