//! Counting laws, and the formulas that prove them on one board or on all.

mod weight;

pub(crate) use weight::Weight;
