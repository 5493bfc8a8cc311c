//! What can be asked about a family of patterns.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::encode::Goal;
use crate::matrix::{Board, Matrix, Shape, Size};
use crate::scan::strip::{Optimum, Strip};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Do all maximal matrices on a board have one weight?
    Fixed(Size),
    /// Which weights do the maximal matrices on this board have?
    Weights(Measure, Board),
    /// Which formulas in the sides bound ex or sat?
    Formulas(Measure),
    /// What is ex, sat or ssat on each length of this strip?
    Strip(Optimum, Strip),
    /// Does sat stay below a constant as the board grows?
    Bounded,
    /// How does the game end, from this position or else from the empty board?
    Game { size: Size, players: usize, from: Option<Matrix> },
    /// Does this matrix contain a pattern, and if not, is it maximal?
    Inspect(Matrix),
    /// Does some matrix on this board meet the goal?
    Query(Board, Goal),
    /// How few ones can a semisaturating matrix have? Of all boards: does that stay below a constant?
    Ssat(Size),
    /// A question about one board, of which only this shape is available.
    Shaped(Shape, Box<Question>),
    /// Which matrices attain this question's ex, sat or ssat?
    List(Box<Question>),
}

/// The boards that a question is about, as the key `size` gives them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    Strip(Strip),
    Board(Board),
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

pub use crate::claim::Command;

impl Question {
    /// The same question, as `claim` has it.
    pub fn now(&self) -> crate::claim::Question {
        use crate::claim::{Question as New, Scope as Over};
        use crate::matrix::Ground;
        let ground = |board: &Board| self.shape().cloned().map_or(board.into(), Ground::Shape);
        let scope = match self.size() {
            Scope::All => Over::All,
            Scope::Strip(strip) => Over::Strip(strip),
            Scope::Board(board) => Over::One(ground(&board)),
        };
        match (self.command().optimum(), self.plain(), scope) {
            (Some(objective), _, Over::One(on)) if matches!(self, Self::List(_)) => {
                New::List(objective, on)
            }
            (Some(objective), _, scope) => New::Extreme(objective, scope),
            (_, Self::Fixed(_), scope) => New::Fixed(scope),
            (_, Self::Weights(_, board), _) => New::Spectrum(ground(board)),
            (_, Self::Game { players, from, .. }, scope) => {
                New::Game { scope, players: *players, from: from.clone() }
            }
            (_, Self::Inspect(matrix), _) => New::Inspect(ground(matrix.board()), matrix.clone()),
            (_, Self::Query(board, goal), _) => New::Query(ground(board), *goal),
            _ => New::Bounded,
        }
    }

    pub fn command(&self) -> Command {
        match self {
            Self::Fixed(_) => Command::Fixed,
            Self::Weights(Measure::Ex, _) | Self::Formulas(Measure::Ex) => Command::Ex,
            Self::Weights(Measure::Sat, _) | Self::Formulas(Measure::Sat) => Command::Sat,
            Self::Weights(Measure::Spectrum, _) | Self::Formulas(Measure::Spectrum) => {
                Command::Spectrum
            }
            Self::Strip(Optimum::Avoiding, _) => Command::Ex,
            Self::Strip(Optimum::Saturating, _) => Command::Sat,
            Self::Strip(Optimum::Semisaturating, _) => Command::Ssat,
            Self::Bounded => Command::Bounded,
            Self::Game { .. } => Command::Game,
            Self::Inspect(_) => Command::Inspect,
            Self::Query(..) => Command::Query,
            Self::Ssat(_) => Command::Ssat,
            Self::Shaped(_, question) | Self::List(question) => question.command(),
        }
    }

    /// The board, if the question is about just one.
    pub fn board(&self) -> Option<&Board> {
        match self {
            Self::Fixed(size) | Self::Ssat(size) | Self::Game { size, .. } => size.board(),
            Self::Weights(_, board) | Self::Query(board, _) => Some(board),
            Self::Inspect(matrix) => Some(matrix.board()),
            Self::Formulas(_) | Self::Strip(..) | Self::Bounded => None,
            Self::Shaped(_, question) | Self::List(question) => question.board(),
        }
    }

    pub fn shape(&self) -> Option<&Shape> {
        match self {
            Self::Shaped(shape, _) => Some(shape),
            Self::List(question) => question.shape(),
            _ => None,
        }
    }

    /// The question with no shape and no list.
    pub fn plain(&self) -> &Self {
        match self {
            Self::Shaped(_, question) | Self::List(question) => question.plain(),
            question => question,
        }
    }

    pub fn size(&self) -> Scope {
        match self.plain() {
            Self::Strip(_, strip) => Scope::Strip(strip.clone()),
            _ => self.board().cloned().map_or(Scope::All, Scope::Board),
        }
    }
}

impl Command {
    /// The matrices whose weight it asks for, if that can be asked of a strip.
    pub fn optimum(self) -> Option<Optimum> {
        match self {
            Self::Ex => Some(Optimum::Avoiding),
            Self::Sat => Some(Optimum::Saturating),
            Self::Ssat => Some(Optimum::Semisaturating),
            _ => None,
        }
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All => Size::All.fmt(f),
            Self::Strip(strip) => strip.fmt(f),
            Self::Board(board) => board.fmt(f),
        }
    }
}

impl Serialize for Scope {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// The keys that, with `command` and `size`, make up the question.
impl Serialize for Question {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        self.add_keys(&mut keys)?;
        keys.end()
    }
}

impl Question {
    fn add_keys<M: SerializeMap>(&self, keys: &mut M) -> Result<(), M::Error> {
        match self {
            Self::Fixed(_)
            | Self::Weights(..)
            | Self::Formulas(_)
            | Self::Strip(..)
            | Self::Bounded
            | Self::Ssat(_) => Ok(()),
            Self::Game { players, from, .. } => {
                keys.serialize_entry("players", players)?;
                from.iter().try_for_each(|from| keys.serialize_entry("from", from))
            }
            Self::Inspect(matrix) => keys.serialize_entry("matrices", &[matrix]),
            Self::Query(_, goal) => {
                keys.serialize_entry("query", goal.name())?;
                goal.weight().iter().try_for_each(|weight| keys.serialize_entry("weight", weight))
            }
            Self::Shaped(shape, question) => {
                keys.serialize_entry("cells", shape.cells())?;
                keys.serialize_entry("copies", &shape.copies())?;
                question.add_keys(keys)
            }
            Self::List(question) => {
                question.add_keys(keys).and_then(|()| keys.serialize_entry("list", &true))
            }
        }
    }
}
