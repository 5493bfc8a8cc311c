//! The questions that are one formula about one board. See `encodings/queries.md`.
//!
//! The same value is solved here, exported, imported and split into cubes.

use serde::{Deserialize, Serialize};

use super::extremal::{self, Shortcuts};
use super::{Builder, Containment, Counter, Formula, Lit, shaped};
use crate::error::{Result, fail};
use crate::matrix::{Board, Family, Ground, Objective};
use crate::stop::Stop;

/// The formula is satisfiable iff there is such a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// An avoider with more than this many ones.
    Heavier(usize),
    /// A maximal matrix with fewer than this many ones.
    Lighter(usize),
    /// A maximal matrix, of this weight if one is given. Each has exactly one model.
    Maximal(Option<usize>),
    /// A witness of bounded saturation.
    Witness,
    /// A matrix with fewer than this many ones, which may hold copies, and whose zeros are blocked.
    Semisaturating(usize),
}

impl Objective {
    /// A matrix that is strictly better than this weight.
    pub fn goal(self, weight: usize) -> Goal {
        match self {
            Self::Ex => Goal::Heavier(weight),
            Self::Sat => Goal::Lighter(weight),
            Self::Ssat => Goal::Semisaturating(weight),
        }
    }
}

impl Goal {
    /// The objective whose kind of matrix is sought.
    pub fn kind(self) -> Objective {
        match self {
            Self::Heavier(_) | Self::Witness => Objective::Ex,
            Self::Lighter(_) | Self::Maximal(_) => Objective::Sat,
            Self::Semisaturating(_) => Objective::Ssat,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Heavier(_) => "heavier",
            Self::Lighter(_) => "lighter",
            Self::Maximal(_) => "maximal",
            Self::Witness => "witness",
            Self::Semisaturating(_) => "semisaturating",
        }
    }

    pub fn weight(self) -> Option<usize> {
        match self {
            Self::Heavier(weight) | Self::Lighter(weight) | Self::Semisaturating(weight) => {
                Some(weight)
            }
            Self::Maximal(weight) => weight,
            Self::Witness => None,
        }
    }

    /// The matrix sought, such as "avoider with more than 7 ones".
    pub fn describe(self) -> String {
        match self {
            Self::Heavier(weight) => format!("avoider with more than {weight} ones"),
            Self::Lighter(weight) => format!("maximal matrix with fewer than {weight} ones"),
            Self::Maximal(Some(weight)) => format!("maximal matrix with exactly {weight} ones"),
            Self::Maximal(None) => "maximal matrix".into(),
            Self::Witness => "witness of bounded saturation".into(),
            Self::Semisaturating(weight) => {
                format!("semisaturating matrix with fewer than {weight} ones")
            }
        }
    }

    /// The least and the most ones that it allows, if it limits them.
    pub fn weights(self) -> Option<(usize, usize)> {
        match self {
            Self::Heavier(weight) => Some((weight.saturating_add(1), usize::MAX)),
            Self::Lighter(weight) | Self::Semisaturating(weight) => {
                Some(weight.checked_sub(1).map_or((1, 0), |most| (0, most)))
            }
            Self::Maximal(weight) => weight.map(|weight| (weight, weight)),
            Self::Witness => None,
        }
    }
}

/// A goal, and the choices made in encoding it. Patterns and board come from the claim.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub goal: Goal,
    pub containment: Containment,
    /// Needed iff the goal has a weight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub counter: Option<Counter>,
}

impl Query {
    /// Variables 1 to N are the cells in row-major order.
    pub fn encode(&self, family: &Family, board: &Board, stop: &Stop) -> Result<Formula> {
        let (mut builder, cells) = Builder::over(board, stop)?;
        self.require_kind(&mut builder, family, board, &cells)?;
        self.require_weight(&mut builder, &cells)?;
        builder.finish(self.goal.name(), 1)
    }

    /// The same on any ground. Only a full board has shortcuts.
    pub fn encode_on(
        &self,
        family: &Family,
        on: &Ground,
        shortcuts: Option<&Shortcuts>,
        stop: &Stop,
    ) -> Result<Formula> {
        match (shortcuts, on) {
            (Some(shortcuts), _) => shortcuts.encode(self, family, on.full()?, stop),
            (None, Ground::Board(board)) => self.encode(family, board, stop),
            (None, Ground::Shape(shape)) => shaped::encode(self, family, shape, stop),
        }
    }

    /// Requires all that the goal asks of the matrix, its weight aside.
    pub(super) fn require_kind(
        &self,
        builder: &mut Builder,
        family: &Family,
        board: &Board,
        cells: &[Lit],
    ) -> Result<()> {
        let containment = &self.containment;
        match self.goal {
            Goal::Witness => extremal::witness(builder, containment, family, board, cells),
            goal => containment.require(goal.kind(), builder, family, board, cells),
        }
    }

    /// Requires as many of the `counted` cells to be 1 as the goal allows.
    pub(super) fn require_weight(&self, builder: &mut Builder, counted: &[Lit]) -> Result<()> {
        match (self.goal.weights(), &self.counter) {
            (Some((least, most)), Some(counter)) => counter.bound(builder, counted, least, most),
            (None, None) => Ok(()),
            _ => fail!(Input, "a query has a counter if and only if it has a weight"),
        }
    }
}
