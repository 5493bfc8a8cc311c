//! Conclusions about one matrix: what it is, or whether there is one.

use serde::{Serialize, Serializer};

use super::Verdict;
use crate::matrix::{Board, Matrix};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Inspection {
    /// The ones of the family's pattern with this index can be found at these cells.
    Contains {
        weight: usize,
        copy: CellList,
        #[serde(skip)]
        pattern: usize,
    },
    /// These zeros are not blocked. The matrix is maximal if there is none.
    Avoids { weight: usize, open: CellList },
}

/// Cells by their numbers. In JSON, a list of their coordinates, which is never held whole.
#[derive(Clone, Debug, PartialEq)]
pub struct CellList {
    pub board: Board,
    pub cells: Vec<usize>,
}

/// Whether a matrix meets a query's goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Existence {
    Unknown {},
    Found { matrices: [Matrix; 1] },
    Refuted {},
}

impl Inspection {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Contains { .. } => Verdict::Contains,
            Self::Avoids { open, .. } if open.cells.is_empty() => Verdict::Maximal,
            Self::Avoids { .. } => Verdict::Avoids,
        }
    }
}

impl Existence {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unknown {} => Verdict::Unknown,
            Self::Found { .. } => Verdict::Satisfiable,
            Self::Refuted {} => Verdict::Unsatisfiable,
        }
    }
}

impl Serialize for CellList {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells.iter().map(|&cell| self.board.position(cell)))
    }
}
