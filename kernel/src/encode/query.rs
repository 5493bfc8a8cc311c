//! The questions that are one formula about one board. See `encodings/queries.md`.
//!
//! The same value is solved here, exported, imported and split into cubes.

use serde::{Deserialize, Serialize};

use super::{Builder, Containment, Counter, Formula, extremal};
use crate::error::{Result, fail};
use crate::matrix::{Board, Family};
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
}

impl Goal {
    pub fn name(self) -> &'static str {
        match self {
            Self::Heavier(_) => "heavier",
            Self::Lighter(_) => "lighter",
            Self::Maximal(_) => "maximal",
            Self::Witness => "witness",
        }
    }

    pub fn weight(self) -> Option<usize> {
        match self {
            Self::Heavier(weight) | Self::Lighter(weight) => Some(weight),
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
        let (builder_ref, containment) = (&mut builder, &self.containment);
        let range = match self.goal {
            Goal::Heavier(weight) => Some((weight.saturating_add(1), usize::MAX)),
            Goal::Lighter(weight) => Some(weight.checked_sub(1).map_or((1, 0), |most| (0, most))),
            Goal::Maximal(weight) => weight.map(|weight| (weight, weight)),
            Goal::Witness => None,
        };
        match self.goal {
            Goal::Heavier(_) => containment.avoid(builder_ref, family, board, &cells)?,
            Goal::Witness => extremal::witness(builder_ref, containment, family, board, &cells)?,
            _ => containment.maximal(builder_ref, family, board, &cells)?,
        }
        match (range, &self.counter) {
            (Some((least, most)), Some(counter)) => {
                counter.bound(builder_ref, &cells, least, most)?
            }
            (None, None) => {}
            _ => fail!(Input, "a query has a counter if and only if it has a weight"),
        }
        builder.finish(self.goal.name(), 1)
    }
}
