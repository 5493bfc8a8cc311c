//! Boards, matrices and patterns, and containment as it is defined. No SAT here.

mod board;
pub mod cells;
pub mod classes;
mod contain;
mod convex;
mod family;
mod grid;
mod ground;
mod shape;
mod symmetry;
mod text;

pub use board::Board;
pub use contain::{Survey, copies, copy_count, each_shift_list};
pub use convex::Shapes;
pub use family::Family;
pub use grid::Matrix;
pub use ground::{Ground, Objective};
pub use shape::{Copies, Shape};
pub use symmetry::Symmetry;

pub(crate) use text::{display_as_json, serde_as_text};
