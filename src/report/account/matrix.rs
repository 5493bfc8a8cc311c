//! Sentences about one matrix: what it is, or whether there is one.

use itertools::Itertools;

use super::Account;
use crate::check::Verified;
use crate::fact::Question;
use crate::fact::matrix::{CellList, Existence, Inspection};

const MOST_NAMED_CELLS: usize = 20;

impl Account {
    pub(super) fn inspection(&mut self, verified: &Verified, inspection: &Inspection) {
        let board = verified.fact().question.size();
        let subject = |weight: &usize| format!("This {board} matrix of weight {weight}");
        match inspection {
            Inspection::Contains { weight, copy, pattern } => {
                let pattern = &verified.fact().patterns.patterns()[*pattern];
                self.say(format!("{} contains {pattern} at {}.", subject(weight), names(copy)));
            }
            Inspection::Avoids { weight, open } if open.cells.is_empty() => {
                self.say(format!(
                    "{} is a maximal avoider: every zero is blocked.",
                    subject(weight)
                ));
            }
            Inspection::Avoids { weight, open } => {
                self.say(format!("{} is an avoider, but not a maximal one.", subject(weight)));
                self.say(format!("Open cells ({}): {}", open.cells.len(), names(open)));
            }
        }
    }

    pub(super) fn existence(&mut self, verified: &Verified, existence: &Existence) {
        let Question::Query(board, goal) = &verified.fact().question else { return };
        let sought = goal.describe();
        self.say(match existence {
            Existence::Unknown {} => {
                format!("It was not settled whether the {board} board has any {sought}.")
            }
            Existence::Found { .. } => format!("The {board} board has this {sought}."),
            Existence::Refuted {} => format!("On the {board} board there is no {sought}."),
        });
        self.grounds_for_weights(verified);
    }
}

fn names(CellList { board, cells }: &CellList) -> String {
    let shown = cells.iter().take(MOST_NAMED_CELLS).map(|&cell| board.name(cell));
    shown.chain((cells.len() > MOST_NAMED_CELLS).then(|| "...".into())).join(" ")
}
