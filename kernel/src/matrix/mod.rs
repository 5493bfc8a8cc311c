//! Boards, matrices and patterns, and containment as it is defined. No SAT here.

mod board;
mod contain;
mod family;
mod grid;
mod symmetry;
mod text;

pub use board::{Board, Size};
pub use contain::{Survey, copies, copy_count, each_shift_list};
pub use family::Family;
pub use grid::Matrix;
pub use symmetry::Symmetry;

pub(crate) use text::serde_as_text;
