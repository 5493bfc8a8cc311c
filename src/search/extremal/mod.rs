//! ex, sat, the spectrum and bounded saturation.

mod bounded;
pub(crate) mod count;
mod findings;
mod formulas;
mod given;
mod ledger;
mod list;
mod local;
mod lower;
mod methods;
pub(crate) mod order;
pub(crate) mod ssat;
mod strips;
mod study;
mod sweep;
mod theorems;
mod upper;
mod using;

pub(crate) use bounded::bounded;
pub(crate) use list::list;
pub use methods::Method;
pub(crate) use strips::every_length;
pub(crate) use study::Study;
pub(crate) use using::is_usable;

#[cfg(test)]
mod tests;
