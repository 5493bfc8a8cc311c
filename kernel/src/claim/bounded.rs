//! Conclusions about whether sat is bounded.

use std::ops::Range;

use serde::Serialize;

use super::{Reader, Verdict};
use crate::encode::Goal;
use crate::encode::extremal::require_plane;
use crate::error::Result;
use crate::matrix::{Ground, Matrix};
use crate::rules::Lemma;
pub use crate::rules::linear::Condition;

/// No square board up to the side `excluded` has a witness.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Saturation {
    Open {
        excluded: usize,
    },
    /// sat is at most `upper` on every board in which the witness fits.
    Bounded {
        excluded: usize,
        upper: usize,
        matrices: [Matrix; 1],
        /// The rows and the columns of the witness that can be repeated.
        #[serde(skip)]
        lines: [Range<usize>; 2],
    },
    /// On square boards sat grows linearly, if the published theorem that is named holds.
    Linear {
        condition: Condition,
        assumptions: [&'static str; 1],
    },
}

impl Saturation {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Open { .. } => Verdict::Unknown,
            Self::Bounded { .. } => Verdict::Bounded,
            Self::Linear { .. } => Verdict::Linear,
        }
    }
}

impl Reader<'_, '_> {
    pub(super) fn bounded(&mut self) -> Result<Saturation> {
        let known = self.known;
        require_plane(known.family())?;
        let linear = known.general(|l| if let &Lemma::Linear(c) = l { Some(c) } else { None });
        if let Some(condition) = self.cite(linear.take(1).next()) {
            return Ok(Saturation::Linear { condition, assumptions: [condition.theorem()] });
        }
        let squares = known.steps().iter().filter_map(|step| match step.lemma() {
            Lemma::Excluded { on: Ground::Board(board), goal: Goal::Witness } => {
                Some((board.sides()[0].min(board.sides()[1]), step))
            }
            _ => None,
        });
        let excluded = self.cite(squares.max_by_key(|(side, _)| *side)).unwrap_or(0);
        let witnesses = known.general(|lemma| match lemma {
            Lemma::Witness { matrix, lines, .. } => Some((matrix, lines)),
            _ => None,
        });
        // The smaller one holds on more boards.
        let best =
            witnesses.min_by_key(|((matrix, _), _)| (matrix.board().cells(), matrix.weight()));
        Ok(self.cite(best).map_or(Saturation::Open { excluded }, |(matrix, lines)| {
            let (upper, matrices) = (matrix.weight(), [matrix.clone()]);
            Saturation::Bounded { excluded, upper, matrices, lines: lines.clone() }
        }))
    }
}
