//! Conclusions about one matrix: what it is, or whether there is one.

use serde::{Serialize, Serializer};

use super::{Reader, Verdict};
use crate::encode::Goal;
use crate::error::Result;
use crate::matrix::{Board, Ground, Matrix, Survey};
use crate::rules::Lemma;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Inspection {
    /// The ones of the family's pattern with this index can be found at these cells.
    Contains {
        weight: usize,
        copy: CellList,
        #[serde(skip)]
        pattern: usize,
    },
    /// These zeros are not blocked. The matrix is maximal if there is none.
    Avoids { weight: usize, open: CellList },
}

/// Cells by their numbers. In JSON, a list of their coordinates, which is never held whole.
#[derive(Clone, Debug, PartialEq)]
pub struct CellList {
    pub board: Board,
    pub cells: Vec<usize>,
}

/// Whether a matrix meets a query's goal.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Existence {
    Unknown {},
    Found { matrices: [Matrix; 1] },
    Refuted {},
}

impl Inspection {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Contains { .. } => Verdict::Contains,
            Self::Avoids { open, .. } if open.cells.is_empty() => Verdict::Maximal,
            Self::Avoids { .. } => Verdict::Avoids,
        }
    }
}

impl Existence {
    pub fn verdict(&self) -> Verdict {
        match self {
            Self::Unknown {} => Verdict::Unknown,
            Self::Found { .. } => Verdict::Satisfiable,
            Self::Refuted {} => Verdict::Unsatisfiable,
        }
    }
}

impl Serialize for CellList {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cells.iter().map(|&cell| self.board.position(cell)))
    }
}

impl Reader<'_, '_> {
    pub(super) fn inspect(&self, on: &Ground, matrix: &Matrix) -> Result<Inspection> {
        let list = |cells| CellList { board: matrix.board().clone(), cells };
        let weight = matrix.weight();
        Ok(match on.survey(self.known.family(), matrix, self.session.stop())? {
            Survey::Contains { pattern, cells } => {
                Inspection::Contains { weight, copy: list(cells), pattern }
            }
            Survey::Avoids { open } => Inspection::Avoids { weight, open: list(open) },
        })
    }

    pub(super) fn query(&mut self, on: &Ground, goal: Goal) -> Existence {
        let known = self.known;
        // The query's own refutation comes first, even if its goal is out of reach anyway.
        let own = known.excluded(on).find(|(other, _)| *other == goal).map(|(_, step)| vec![step]);
        if let Some(steps) = own.or_else(|| known.excludes(on, goal).filter(|by| !by.is_empty())) {
            self.used.extend(steps);
            return Existence::Refuted {};
        }
        let found = if goal == Goal::Witness {
            known.about(on).find_map(|step| match step.lemma() {
                Lemma::Expandable { matrix, .. } => Some((matrix, step)),
                _ => None,
            })
        } else {
            let (least, most) = goal.weights().unwrap_or((0, usize::MAX));
            let mut listed = self.listed(goal.kind(), on).into_iter();
            listed.find(|(weight, _)| (least..=most).contains(weight)).map(|(_, found)| found)
        };
        self.cite(found)
            .map_or(Existence::Unknown {}, |m| Existence::Found { matrices: [m.clone()] })
    }
}
