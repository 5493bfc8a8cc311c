//! Conclusions about the game.

use serde::{Deserialize, Serialize};

use super::Verdict;
use crate::encode::law::Weight;
use crate::matrix::Board;

/// A cell's coordinates, counting from 1.
pub type Point = Vec<usize>;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Ending {
    /// How the game on the question's board ends.
    OneBoard(Outcome),
    /// On every board, every game has this many legal moves.
    Length { length: Weight },
    /// The games on these kinds of board and on these boards are decided. Nothing is said of others.
    OnBoards {
        rules: Vec<Rule>,
        boards: Vec<SolvedBoard>,
        /// Whether the rules leave out no board.
        #[serde(skip)]
        complete: bool,
    },
}

/// Which of two players wins on every board of a kind.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rule {
    /// The lengths that each axis may have.
    pub sides: Vec<Sides>,
    /// Two axes, counting from 1, that must be of one length.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub equal: Option<[usize; 2]>,
    pub winner: usize,
}

/// The numbers `least`, `least + step`, `least + 2 * step`, and so on. The step may be 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Sides {
    pub least: usize,
    pub step: usize,
}

impl Sides {
    pub fn allow(self, side: usize) -> bool {
        side.checked_sub(self.least).is_some_and(|further| further.is_multiple_of(self.step))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SolvedBoard {
    pub size: Board,
    #[serde(flatten)]
    pub outcome: Outcome,
}

/// How one game ends. Players count from 1.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Outcome {
    Unknown {},
    /// Of two players, the first wins with this move, or else the second wins.
    Winner {
        winner: usize,
        #[serde(rename = "move")]
        opening: Option<Point>,
    },
    /// Of more players, this one loses whatever legal moves are played.
    Loser {
        loser: usize,
    },
    /// For each of more players, whether all the others together can make them lose.
    Coalitions {
        can_be_made_to_lose: Vec<usize>,
        cannot_be_made_to_lose: Vec<usize>,
        #[serde(skip)]
        undecided: Vec<usize>,
    },
}

impl Ending {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::OneBoard(outcome) => outcome.verdict(),
            Self::Length { .. } | Self::OnBoards { complete: true, .. } => Verdict::Decided,
            Self::OnBoards { complete: false, .. } => Verdict::Unknown,
        }
    }
}

impl Outcome {
    /// Player 1 of two wins iff there is such an opening.
    pub fn of_two(board: &Board, opening: Option<usize>) -> Self {
        let winner = if opening.is_some() { 1 } else { 2 };
        Self::Winner { winner, opening: opening.map(|cell| board.position(cell)) }
    }

    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unknown {} => Verdict::Unknown,
            Self::Coalitions { undecided, .. } if !undecided.is_empty() => Verdict::Unknown,
            Self::Winner { .. } | Self::Loser { .. } | Self::Coalitions { .. } => Verdict::Decided,
        }
    }
}
