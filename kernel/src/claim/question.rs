//! What can be asked about a family of patterns.

use std::fmt;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::encode::Goal;
use crate::error::Result;
use crate::matrix::{Board, Copies, Family, Ground, Matrix, Objective, Shape, Shapes};
use crate::scan::strip::Strip;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Question {
    /// Do all maximal matrices on a ground have one weight?
    Fixed(Scope),
    /// What is ex, sat or ssat? Of all boards: which formulas bound ex or sat, and is ssat bounded?
    Extreme(Objective, Scope),
    /// Which matrices attain ex, sat or ssat?
    List(Objective, Ground),
    /// Which weights do the maximal matrices have?
    Spectrum(Ground),
    /// Does sat stay below a constant as the board grows?
    Bounded,
    /// Is ex linear on square boards?
    Growth,
    /// How does the game end, from this position or else from the empty board? With `grundy`:
    /// what is its Grundy value, and which moves win?
    Game { scope: Scope, players: usize, from: Option<Matrix>, grundy: bool },
    /// Does this matrix contain a pattern, and if not, is it maximal?
    Inspect(Ground, Matrix),
    /// Does some matrix meet the goal?
    Query(Ground, Goal),
    /// Which patterns up to this shape may have fixed count? The family is the shape, all ones.
    Census { shape: Board, empty_lines: bool },
}

/// The grounds that a question is about. It prints as the key `size` gives it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    All,
    Strip(Strip),
    /// Every shape of a kind, with the copies that lie inside. Only fixed count is asked there.
    Diagrams(Diagrams),
    One(Ground),
}

/// The kinds of shape that a question can name, as the key `cells` gives them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Diagrams {
    Ferrers,
    Skew,
}

impl Diagrams {
    pub fn shapes(self) -> Shapes {
        if self == Self::Ferrers { Shapes::DownSets } else { Shapes::All }
    }
}

/// The name of a question, as the key `command` gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Command {
    Fixed,
    Ex,
    Sat,
    Ssat,
    Spectrum,
    Bounded,
    Game,
    Inspect,
    Query,
    Census,
    Growth,
}

impl Question {
    pub fn command(&self) -> Command {
        match self {
            Self::Fixed(_) => Command::Fixed,
            Self::Extreme(objective, _) | Self::List(objective, _) => match objective {
                Objective::Ex => Command::Ex,
                Objective::Sat => Command::Sat,
                Objective::Ssat => Command::Ssat,
            },
            Self::Spectrum(_) => Command::Spectrum,
            Self::Growth => Command::Growth,
            Self::Bounded => Command::Bounded,
            Self::Game { .. } => Command::Game,
            Self::Inspect(..) => Command::Inspect,
            Self::Query(..) => Command::Query,
            Self::Census { .. } => Command::Census,
        }
    }

    pub fn scope(&self) -> Scope {
        match self {
            Self::Fixed(scope) | Self::Extreme(_, scope) | Self::Game { scope, .. } => {
                scope.clone()
            }
            _ => self.ground().cloned().map_or(Scope::All, Scope::One),
        }
    }

    /// The ground, if the question is about just one.
    pub fn ground(&self) -> Option<&Ground> {
        match self {
            Self::Fixed(scope) | Self::Extreme(_, scope) | Self::Game { scope, .. } => {
                scope.ground()
            }
            Self::List(_, on) | Self::Spectrum(on) | Self::Inspect(on, _) | Self::Query(on, _) => {
                Some(on)
            }
            Self::Bounded | Self::Growth | Self::Census { .. } => None,
        }
    }

    pub fn board(&self) -> Option<&Board> {
        self.ground().map(Ground::board)
    }

    pub fn shape(&self) -> Option<&Shape> {
        self.ground()?.shape()
    }

    pub fn require_dimension_of(&self, family: &Family) -> Result<()> {
        match self.scope() {
            Scope::All | Scope::Diagrams(_) => Ok(()),
            Scope::Strip(strip) => family.require_dimension_of(strip.slice()),
            Scope::One(on) => on.require_dimension_of(family),
        }
    }
}

impl Scope {
    pub fn ground(&self) -> Option<&Ground> {
        if let Self::One(on) = self { Some(on) } else { None }
    }
}

impl<T: Into<Ground>> From<T> for Scope {
    fn from(on: T) -> Self {
        Self::One(on.into())
    }
}

/// The keys that, with `command` and `size`, make up the question.
impl Serialize for Question {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_map(None)?;
        if let Some(shape) = self.shape() {
            keys.serialize_entry("cells", shape.cells())?;
            keys.serialize_entry("copies", &shape.copies())?;
        } else if let Scope::Diagrams(diagrams) = self.scope() {
            keys.serialize_entry("cells", &diagrams)?;
            keys.serialize_entry("copies", &Copies::Inside)?;
        }
        match self {
            Self::Fixed(_)
            | Self::Extreme(..)
            | Self::Spectrum(_)
            | Self::Bounded
            | Self::Growth => {}
            Self::List(..) => keys.serialize_entry("list", &true)?,
            Self::Game { players, from, .. } => {
                keys.serialize_entry("players", players)?;
                from.iter().try_for_each(|from| keys.serialize_entry("from", from))?;
            }
            Self::Inspect(_, matrix) => keys.serialize_entry("matrices", &[matrix])?,
            Self::Census { shape, empty_lines } => {
                keys.serialize_entry("shape", shape)?;
                keys.serialize_entry("empty_lines", empty_lines)?;
            }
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

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::All | Self::Diagrams(_) => f.write_str("all"),
            Self::Strip(strip) => strip.fmt(f),
            Self::One(on) => on.board().fmt(f),
        }
    }
}

crate::matrix::display_as_json!(Command);
