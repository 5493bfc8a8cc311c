//! Boards, matrices and patterns, and containment as it is defined. No SAT here.

mod board;
mod contain;
mod family;
mod grid;
mod text;

pub use board::Board;
pub use family::Family;
pub use grid::Matrix;

pub(crate) use board::Size;
pub(crate) use contain::{Survey, copies, copy_count, rising};
pub(crate) use text::serde_as_text;

#[cfg(test)]
mod tests;
