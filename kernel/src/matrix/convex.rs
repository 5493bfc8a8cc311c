//! The kinds of convex shape. See `encodings/purity.md`.

use serde::{Deserialize, Serialize};

use super::Matrix;

/// A shape is convex if it has every cell that lies, on all axes, between two of its cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shapes {
    Boards,
    /// With a cell, they have all cells before it. In the plane, the Ferrers shapes.
    DownSets,
    /// With a cell, they have all cells of the board after it.
    UpSets,
    /// All convex shapes. In the plane, the skew shapes.
    #[serde(rename = "shapes")]
    All,
}

impl Shapes {
    /// Those that must be down-sets, or up-sets, or both, or neither.
    pub fn new(down: bool, up: bool) -> Self {
        match (down, up) {
            (true, true) => Self::Boards,
            (true, false) => Self::DownSets,
            (false, true) => Self::UpSets,
            (false, false) => Self::All,
        }
    }

    pub fn down(self) -> bool {
        matches!(self, Self::Boards | Self::DownSets)
    }

    pub fn up(self) -> bool {
        matches!(self, Self::Boards | Self::UpSets)
    }

    /// Whether each of the others is one of these.
    pub fn include(self, others: Self) -> bool {
        self == others || self == Self::All || others == Self::Boards
    }

    /// The narrowest kind of the shape whose cells are these ones, if it is convex.
    pub fn of(cells: &Matrix) -> Option<Self> {
        let (down, up) = (cells.closure(false), cells.closure(true));
        let is_convex = down.ones().all(|cell| cells.get(cell) || !up.get(cell));
        is_convex.then(|| Self::new(down == *cells, up == *cells))
    }
}

#[doc(hidden)]
impl Matrix {
    /// Ones wherever this has a 1 at or before the cell on every axis, or else at or after it.
    pub fn closure(&self, upwards: bool) -> Self {
        let (board, mut closed) = (self.board(), self.clone());
        for (axis, &side) in board.sides().iter().enumerate() {
            let stride = board.stride(axis);
            let later = (0..board.cells()).filter(|cell| cell / stride % side > 0);
            let mut spread = |from, to| closed.set(to, closed.get(to) || closed.get(from));
            match upwards {
                true => later.for_each(|cell| spread(cell - stride, cell)),
                false => later.rev().for_each(|cell| spread(cell, cell - stride)),
            }
        }
        closed
    }
}

super::display_as_json!(Shapes);
