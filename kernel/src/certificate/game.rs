//! Evidence for `game`. See `docs/game.md`.

use serde::{Deserialize, Serialize};

use super::fixed::{BoardProof, Theorem};
use super::{Attachment, EveryBoard, Refutation};
use crate::encode::Containment;
use crate::encode::game::{Partners, Policy};
use crate::fact::game::Point;
use crate::matrix::{Board, Matrix};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Evidence {
    Unknown,
    /// All maximal matrices have one weight, on every board, so all games have one length.
    FixedCount {
        theorem: Theorem,
        /// A legal move, if there are two players on one board and Player 1 wins.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opening: Option<Point>,
    },
    /// The same, with fixed count proved on the claim's board alone.
    FixedOnBoard {
        proof: BoardProof,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opening: Option<Point>,
    },
    /// Two players: after the opening, if there is one, whoever is to move loses.
    Strategy {
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opening: Option<Point>,
        defence: Defence,
    },
    /// Two players: the checker works out every position itself.
    Table,
    /// More players: this one loses, however the game goes.
    Loser {
        player: usize,
        parity: Parity,
    },
    /// More players: for each in turn, whether all the others together can make them lose.
    Coalitions(Vec<Fate>),
    /// The boards that were solved, where no rule for every board was found.
    Boards(Vec<Solved>),
    /// Two players: after the opening, if there is one, the position respects a uniform pairing.
    Paired {
        /// Left out in a list of boards, beside which the pairings stand.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        pairing: Option<Box<Pairing>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        opening: Option<Point>,
    },
    /// Two players: a pairing for each of some kinds of board, and single boards that were solved.
    Rules {
        pairings: Vec<Pairing>,
        boards: Vec<Solved>,
    },
}

impl Evidence {
    pub fn every_board(&self) -> Vec<EveryBoard> {
        let paired = |pairing: &Pairing| EveryBoard::Pairing(Box::new(pairing.clone()));
        let within = |solved: &Solved| solved.evidence.every_board();
        match self {
            Self::FixedCount { theorem, .. } => vec![EveryBoard::fixed_count(theorem)],
            Self::Boards(boards) => boards.iter().flat_map(within).collect(),
            Self::Paired { pairing, .. } => pairing.as_deref().map(paired).into_iter().collect(),
            Self::Rules { pairings, boards } => {
                pairings.iter().map(paired).chain(boards.iter().flat_map(within)).collect()
            }
            Self::Unknown
            | Self::FixedOnBoard { .. }
            | Self::Strategy { .. }
            | Self::Table
            | Self::Loser { .. }
            | Self::Coalitions(_) => Vec::new(),
        }
    }
}

pub use crate::rules::play::{Fate, Parity};
pub use crate::rules::uniform::{PairedBoard, Pairing};
pub use crate::scan::game::step;

/// Why the player to move loses a game of two.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Defence {
    Formula(Closure),
    Graph {
        /// The graph's first nodes.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        leaves: Vec<Leaf>,
        steps: Attachment,
    },
    Unrolled {
        policy: Policy,
        rounds: usize,
        containment: Containment,
        refutation: Refutation,
    },
}

/// A strategy formula, refuted.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub enum Closure {
    Parity(Parity),
    Pairing { partners: Partners, containment: Containment, refutation: Refutation },
}

/// A position in which the player to move loses.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Leaf {
    pub position: Matrix,
    pub formula: Closure,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solved {
    pub size: Board,
    pub evidence: Evidence,
}
