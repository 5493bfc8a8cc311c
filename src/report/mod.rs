//! Words and drawings, made from facts that the checker has arrived at.

pub(crate) mod account;
#[cfg(feature = "search")]
pub(crate) mod atlas;
pub(crate) mod draw;
pub(crate) mod figure;
pub(crate) mod formula;
pub(crate) mod json;
pub(crate) mod law;
#[cfg(feature = "search")]
pub(crate) mod lean;
pub(crate) mod paper;
