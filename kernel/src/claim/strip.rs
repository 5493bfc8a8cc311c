//! Conclusions about every length of a strip.

use itertools::Itertools;
use serde::Serialize;

use super::{Reader, Verdict};
use crate::matrix::{Ground, Matrix, Objective};
use crate::rules::{Lemma, Proved};
use crate::scan::strip::{Linear, Profile, Strip};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Lengths {
    Unknown {},
    Exact {
        #[serde(flatten)]
        linear: Linear,
        /// Best matrices of some lengths.
        matrices: Vec<Matrix>,
    },
}

impl Lengths {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unknown {} => Verdict::Unknown,
            Self::Exact { .. } => Verdict::Exact,
        }
    }
}

impl<'a> Reader<'a, '_> {
    pub(super) fn profile(
        &self,
        objective: Objective,
        strip: &Strip,
    ) -> Option<(&'a Profile, &'a Proved)> {
        let mut profiles = self.known.general(|lemma| match lemma {
            Lemma::Strip { strip: along, objective: theirs, profile } => {
                (along == strip && *theirs == objective).then_some(&**profile)
            }
            _ => None,
        });
        profiles.next()
    }

    pub(super) fn lengths(&mut self, objective: Objective, strip: &Strip) -> Lengths {
        let (known, profile) = (self.known, self.profile(objective, strip));
        let Some(profile) = self.cite(profile) else { return Lengths::Unknown {} };
        let best = known.steps().iter().filter_map(|step| match step.lemma() {
            Lemma::Example { on: Ground::Board(board), kind, weight, matrix: Some(matrix) } => {
                let is_best = || *weight == profile.at(board.sides()[strip.axis()]);
                (strip.holds(board) && objective.admits(*kind) && is_best())
                    .then_some((matrix, step))
            }
            _ => None,
        });
        let best = best.unique_by(|(matrix, _)| matrix.board());
        let matrices = best.filter_map(|found| self.cite(Some(found))).cloned().collect();
        Lengths::Exact { linear: profile.linear.clone(), matrices }
    }
}
