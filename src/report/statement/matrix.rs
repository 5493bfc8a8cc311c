//! One matrix: what it is, or whether there is one.

use itertools::Itertools;

use super::Statement;
use crate::claim::Question;
use crate::claim::matrix::{CellList, Existence, Inspection};
use crate::report::formula;
use crate::report::words::{located, place};

const MOST_NAMED_CELLS: usize = 20;

impl Statement<'_> {
    pub(super) fn inspection(&mut self, inspection: &Inspection) {
        let Question::Inspect(ground, _) = &self.fact.question else { return };
        let subject = |weight: &usize| match ground.shape() {
            Some(_) => format!("on {}, this matrix of weight {weight}", place(ground)),
            None => format!("this {} of weight {weight}", located("matrix", ground)),
        };
        match inspection {
            Inspection::Contains { weight, copy, pattern } => {
                let named = formula::matrix(&self.fact.patterns.patterns()[*pattern]);
                let pattern =
                    named.map_or(format!("pattern {}", pattern + 1), |p| format!("${p}$"));
                self.claim(format!("{} contains {pattern} at {}", subject(weight), names(copy)));
            }
            Inspection::Avoids { weight, open } if open.cells.is_empty() => {
                self.claim(format!(
                    "{} is a maximal avoider: every zero is blocked",
                    subject(weight)
                ));
            }
            Inspection::Avoids { weight, open } => {
                self.claim(format!("{} is an avoider, but not a maximal one", subject(weight)));
                self.remarks.push(format!("open cells ({}): {}", open.cells.len(), names(open)));
            }
        }
    }

    pub(super) fn existence(&mut self, existence: &Existence) {
        let Question::Query(ground, goal) = &self.fact.question else { return };
        let (place, sought) = (place(ground), goal.describe());
        match existence {
            Existence::Unknown {} => {
                self.leave_open(format!("it was not settled whether {place} has any {sought}"));
            }
            Existence::Found { .. } => self.claim(format!("{place} has this {sought}")),
            Existence::Refuted {} => self.claim(format!("on {place} there is no {sought}")),
        }
    }
}

fn names(CellList { board, cells }: &CellList) -> String {
    let shown = cells.iter().take(MOST_NAMED_CELLS).map(|&cell| board.name(cell));
    shown.chain((cells.len() > MOST_NAMED_CELLS).then(|| "and more".into())).join(" ")
}
