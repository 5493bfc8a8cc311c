//! Sentences about semisaturation.

use itertools::Itertools;

use super::Account;
use crate::fact::Scope;
use crate::fact::ssat::Growth;
use crate::fact::weights::Extreme;

impl Account {
    pub(super) fn ssat(&mut self, board: &Scope, Extreme { lower, upper, .. }: &Extreme) {
        self.say(match lower == upper {
            true => format!("ssat({board}) = {lower}, the fewest ones in a semisaturating matrix."),
            false => format!("{lower} <= ssat({board}) <= {upper}; the value is unknown."),
        });
    }

    pub(super) fn ssat_growth(&mut self, growth: &Growth) {
        let reason = match growth {
            Growth::Bounded { upper, matrices: [witness], lines } => {
                self.say(format!(
                    "ssat is bounded: it is at most {upper} on every board from {} on.",
                    witness.board()
                ));
                let lines = match lines[..] {
                    [row, column] => format!("row {} and column {}", row + 1, column + 1),
                    _ => format!(
                        "the empty slices through ({})",
                        lines.iter().map(|line| line + 1).join(", ")
                    ),
                };
                format!("In this semisaturating matrix, {lines} can be repeated for ever.")
            }
            Growth::Unbounded { margins } => {
                self.say(match margins.len() {
                    2 => "ssat is not bounded: on the n x n board it grows linearly in n.",
                    _ => {
                        "ssat is not bounded: if every side is n, it grows at least linearly in n."
                    }
                });
                match 2 * margins.iter().max().unwrap_or(&0) {
                    0 => "If every side is n, ssat is at least n.".into(),
                    ends => format!("If every side is n, ssat is at least n - {ends}."),
                }
            }
        };
        self.say(&reason);
        self.text("reason", reason);
    }
}
