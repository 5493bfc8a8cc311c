//! Matrices, sizes and pairings as people write them.

pub(crate) mod argument;
pub(crate) mod involution;
pub(crate) mod named;
pub(crate) mod read;
pub(crate) mod rule;
pub(crate) mod shapes;
pub(crate) mod sizes;
