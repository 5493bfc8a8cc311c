//! How fast ex grows on square boards. See `encodings/growth.md`.

mod above;
mod below;
mod digits;
mod order;

use itertools::{Itertools, iproduct};
use serde::{Serialize, Serializer};

pub use self::above::{Cut, Edge, Ending, Reduction};
pub use self::below::{Alternation, Automatic, Cycles};
pub use self::digits::Digits;
pub use self::order::Order;
use crate::error::{Result, require};
use crate::matrix::{Board, Family, Matrix, Symmetry};

/// An order that bounds ex, and the published theorem on which that rests, if any.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rate {
    pub order: Order,
    pub assumes: Option<Theorem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Theorem {
    Permutation,
    Alternation,
}

impl Theorem {
    /// These are compared with the claim's `assumptions`, so they may never be reworded.
    pub fn source(self) -> &'static str {
        match self {
            Self::Permutation => {
                "Geneson and Tian, Extremal functions of forbidden multidimensional matrices: \
                 ex is linear for a tuple permutation matrix"
            }
            Self::Alternation => {
                "Hart and Sharir, as stated in arXiv:1204.1086: Davenport-Schinzel sequences of \
                 order 3 reach the length n alpha(n)"
            }
        }
    }
}

impl Serialize for Theorem {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.serialize_str(self.source())
    }
}

pub fn require_plane(family: &Family) -> Result<()> {
    let dimension = family.dimension();
    require!(dimension == 2, Input, "growth is not supported in {dimension} dimensions, only in 2");
    Ok(())
}

/// A matrix in two dimensions that has a 1, without its empty lines.
pub fn squeezed(matrix: &Matrix) -> Result<Matrix> {
    let used = matrix.used_lines();
    let [rows, columns] = [0, 1].map(|axis| used[axis].iter().positions(|&is| is).collect_vec());
    let entries =
        iproduct!(&rows, &columns).map(|(&i, &j)| matrix.get(matrix.board().cell(&[i, j])));
    Matrix::new(Board::new(&[rows.len(), columns.len()])?, entries.collect())
}

/// The reflections and rotations of the plane.
fn symmetries() -> impl Iterator<Item = Symmetry> {
    Symmetry::with_orders((0..2).permutations(2))
}
