//! What can be asked about a family of patterns.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::encode::Goal;
use crate::matrix::{Board, Matrix, Size};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Do all maximal matrices on a board have one weight?
    Fixed(Size),
    /// Which weights do the maximal matrices on this board have?
    Weights(Measure, Board),
    /// Which formulas in the sides bound ex or sat?
    Formulas(Measure),
    /// Does sat stay below a constant as the board grows?
    Bounded,
    /// How does the game end, from this position or else from the empty board?
    Game { size: Size, players: usize, from: Option<Matrix> },
    /// Does this matrix contain a pattern, and if not, is it maximal?
    Inspect(Matrix),
    /// Does some matrix on this board meet the goal?
    Query(Board, Goal),
}

/// What is asked of the weights of maximal matrices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Measure {
    /// The greatest.
    Ex,
    /// The least.
    Sat,
    /// All of them.
    Spectrum,
}

/// The name of a question, as the key `command` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Fixed,
    Ex,
    Sat,
    Spectrum,
    Bounded,
    Game,
    Inspect,
    Query,
}

impl Question {
    pub fn command(&self) -> Command {
        match self {
            Self::Fixed(_) => Command::Fixed,
            Self::Weights(Measure::Ex, _) | Self::Formulas(Measure::Ex) => Command::Ex,
            Self::Weights(Measure::Sat, _) | Self::Formulas(Measure::Sat) => Command::Sat,
            Self::Weights(Measure::Spectrum, _) | Self::Formulas(Measure::Spectrum) => {
                Command::Spectrum
            }
            Self::Bounded => Command::Bounded,
            Self::Game { .. } => Command::Game,
            Self::Inspect(_) => Command::Inspect,
            Self::Query(..) => Command::Query,
        }
    }

    /// The board, if the question is about just one.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Fixed(size) | Self::Game { size, .. } => size.board(),
            Self::Weights(_, board) | Self::Query(board, _) => Some(board),
            Self::Inspect(matrix) => Some(matrix.board()),
            Self::Formulas(_) | Self::Bounded => None,
        }
    }

    pub fn size(&self) -> Size {
        self.board().cloned().map_or(Size::All, Size::Board)
    }
}

/// The keys that, with `command` and `size`, make up the question.
impl Serialize for Question {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        match self {
            Self::Fixed(_) | Self::Weights(..) | Self::Formulas(_) | Self::Bounded => {}
            Self::Game { players, from, .. } => {
                keys.serialize_entry("players", players)?;
                from.iter().try_for_each(|from| keys.serialize_entry("from", from))?;
            }
            Self::Inspect(matrix) => keys.serialize_entry("matrices", &[matrix])?,
            Self::Query(_, goal) => {
                keys.serialize_entry("query", goal.name())?;
                goal.weight()
                    .iter()
                    .try_for_each(|weight| keys.serialize_entry("weight", weight))?;
            }
        }
        keys.end()
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
