//! Words and drawings, made from facts that the checker has arrived at.

#[cfg(feature = "search")]
pub(crate) mod atlas;
pub(crate) mod draw;
pub(crate) mod figure;
pub(crate) mod formula;
pub(crate) mod json;
mod law;
pub(crate) mod paper;
mod proof;
mod statement;
pub(crate) mod typeset;
mod words;

pub(crate) use self::statement::Statement;
pub(crate) use self::typeset::Style;
