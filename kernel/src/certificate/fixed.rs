//! Evidence about fixed count.

use serde::{Deserialize, Serialize};

use super::{EveryBoard, Refutation, RefutedQuery};
use crate::encode::law::{Blocking, Law, Signals};
use crate::matrix::Board;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Evidence {
    /// The claim's two matrices are maximal, and differ in weight.
    Counterexample,
    /// Fixed count on every board, and so on the claim's if it names one.
    Theorem(Theorem),
    /// What is known on the claim's board.
    Board(BoardProof),
    /// The question is open for all boards, and settled on these.
    Boards(Vec<ProvedBoard>),
}

impl Evidence {
    pub fn every_board(&self) -> Vec<EveryBoard> {
        match self {
            Self::Theorem(theorem) => vec![EveryBoard::fixed_count(theorem)],
            Self::Counterexample | Self::Board(_) | Self::Boards(_) => Vec::new(),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ProvedBoard {
    pub size: Board,
    pub proof: BoardProof,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum BoardProof {
    /// No pattern fits, so the one maximal matrix is all ones.
    NoRoom,
    /// No avoider is heavier than some weight, and no maximal matrix is lighter. A half may be open.
    Counter { heavier: Option<RefutedQuery>, lighter: Option<RefutedQuery> },
    /// The law fails at no cell of any maximal matrix on the board.
    Law { signals: Signals, law: Law, blocking: Blocking, refutation: Refutation },
}

pub use crate::rules::law::{Stage, Theorem};
