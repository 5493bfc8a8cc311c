//! Sentences about whether sat is bounded.

use std::ops::Range;

use super::Account;
use crate::fact::bounded::Saturation;

impl Account {
    pub(super) fn bounded(&mut self, saturation: &Saturation) {
        let none_up_to = |side: &usize| format!("No board up to {side}x{side} has a witness.");
        match saturation {
            Saturation::Open { excluded } => {
                self.say("It was not settled whether sat is bounded.");
                self.reason(match excluded {
                    0 => "No board has been excluded.".into(),
                    side => none_up_to(side),
                });
            }
            Saturation::Bounded { excluded, upper, matrices: [matrix], lines: [rows, columns] } => {
                let (board, rows, columns) =
                    (matrix.board(), named("row", rows), named("column", columns));
                self.say(format!(
                    "sat is bounded: it is at most {upper} on every board from {board} on."
                ));
                self.reason(format!(
                    "In this maximal matrix, {rows} and {columns} can be repeated for ever."
                ));
                if board.sides() == [excluded + 1; 2] {
                    self.say(format!("No square board smaller than {board} has a witness."));
                } else if *excluded > 0 {
                    self.say(none_up_to(excluded));
                }
            }
            Saturation::Linear { condition, assumptions: [theorem] } => {
                self.say("sat is not bounded: on the n x n board it grows linearly in n.");
                self.reason(format!("In the pattern, {}.", condition.describe()));
                self.say(format!("This rests on {theorem}."));
            }
        }
    }

    fn reason(&mut self, reason: String) {
        self.say(&reason);
        self.text("reason", reason);
    }
}

/// Adjacent lines, as in `rows 2 to 3`.
fn named(line: &str, run: &Range<usize>) -> String {
    match run.len() {
        1 => format!("{line} {}", run.end),
        _ => format!("{line}s {} to {}", run.start + 1, run.end),
    }
}
