//! Matrices as people write and read them.

#[cfg(feature = "search")]
pub(crate) mod atlas;
pub(crate) mod draw;
pub(crate) mod figure;
pub(crate) mod named;
pub(crate) mod read;
pub(crate) mod sizes;
