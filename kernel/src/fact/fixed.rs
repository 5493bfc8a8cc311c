//! Conclusions about fixed count.

use serde::Serialize;

use super::Verdict;
use crate::encode::law::Weight;
use crate::matrix::{Board, Matrix};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Count {
    /// On every board, all maximal matrices have the weight that this formula gives.
    Always { count: Weight },
    /// On the question's board, all maximal matrices have this weight.
    Fixed { weight: usize },
    /// These maximal matrices, on the question's board, differ in weight.
    NotFixed { matrices: [Matrix; 2] },
    /// On the question's board, the weights of maximal matrices lie within these bounds.
    Between {
        #[serde(skip_serializing_if = "Option::is_none")]
        lower: Option<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        upper: Option<usize>,
    },
    /// The count is fixed on these boards. Nothing is said of the others.
    OnBoards { boards: Vec<FixedBoard> },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FixedBoard {
    pub size: Board,
    pub weight: usize,
}

impl Count {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Always { .. } | Self::Fixed { .. } => Verdict::Fixed,
            Self::NotFixed { .. } => Verdict::NotFixed,
            Self::Between { .. } | Self::OnBoards { .. } => Verdict::Unknown,
        }
    }
}
