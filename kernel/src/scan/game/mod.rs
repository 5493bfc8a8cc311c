//! Playing a game out, move by move or by a table. It holds on a shape too.

pub(crate) mod graph;
mod position;
pub mod remaining;
pub mod table;
pub mod words;

pub use position::Position;

/// The number that begins each step of a strategy graph.
pub mod step {
    /// The checker settles this position itself.
    pub const TABLE: usize = 0;
    /// A cell, and the step for the position that it leads to.
    pub const MOVE: usize = 1;
    /// A count, and that many cells, each with the step for the position that it leads to.
    pub const EVERY: usize = 2;
    /// A finished node, and for each open cell here its name there.
    pub const SAME: usize = 3;
    /// A cell, the Grundy value of its part of the game, the step for that part beside a heap of
    /// that value, and the step for the rest.
    pub const SPLIT: usize = 4;
}
