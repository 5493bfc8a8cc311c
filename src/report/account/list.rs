//! Sentences about a list of the optimal matrices.

use super::Account;
use crate::check::Verified;
use crate::fact::list::Optimal;

impl Account {
    pub(super) fn list(&mut self, verified: &Verified, optimal: &Optimal) {
        let (question, Optimal { lower, upper, .. }) = (&verified.fact().question, optimal);
        let (command, board) = (question.command(), question.size());
        self.say(match lower == upper {
            true => format!("{command}({board}) = {lower}."),
            false => format!("{lower} <= {command}({board}) <= {upper}; the value is unknown."),
        });
        self.classes(&format!("the {board} board"), optimal);
    }

    pub(super) fn classes(
        &mut self,
        place: &str,
        Optimal { lower, upper, matrices, total }: &Optimal,
    ) {
        let classes = match matrices.len() {
            1 => "1 class".into(),
            count => format!("{count} classes"),
        };
        self.say(match total {
            Some(1) => format!("On {place}, just one matrix attains it."),
            Some(total) => {
                format!("On {place}, {total} matrices attain it, in {classes} up to symmetry.")
            }
            None if lower == upper => format!(
                "The list was cut short: on {place}, it has {classes} up to symmetry so far."
            ),
            None => "The list was cut short, as it is not known which matrices are optimal.".into(),
        });
    }
}
