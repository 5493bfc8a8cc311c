//! Matrices as people write and read them.

pub(crate) mod draw;
pub(crate) mod figure;
pub(crate) mod named;
pub(crate) mod read;
pub(crate) mod sizes;
