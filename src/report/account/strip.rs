//! Sentences about every length of a strip.

use itertools::Itertools;

use super::Account;
use crate::check::Verified;
use crate::fact::strip::{Lengths, Linear};

pub(super) const WORKED_OUT: &str =
    "The checker worked out every length of a strip itself; this is no SAT proof.";

impl Account {
    pub(super) fn lengths(&mut self, verified: &Verified, lengths: &Lengths) {
        let question = &verified.fact().question;
        let name = format!("{}({})", question.command(), question.size());
        let Lengths::Exact { linear, .. } = lengths else {
            return self.say(format!("{name} is unknown."));
        };
        let Linear { from, values, .. } = linear;
        self.say(format!("{name} = {} for every n >= {from}.", in_n(linear)));
        match &values[..] {
            [] => {}
            [value] => self.say(format!("For n = 1, {name} = {value}.")),
            _ => self.say(format!(
                "For n = 1 to {}, {name} = {}.",
                from - 1,
                values.iter().join(", ")
            )),
        }
        self.say(WORKED_OUT);
    }
}

/// Such as `2n + 14`, `n - 1` or `7`.
fn in_n(&Linear { slope, intercept, .. }: &Linear) -> String {
    let term = if slope == 1 { "n".into() } else { format!("{slope}n") };
    match (slope, intercept) {
        (0, _) => intercept.to_string(),
        (_, 0) => term,
        (_, 1..) => format!("{term} + {intercept}"),
        (_, _) => format!("{term} - {}", -intercept),
    }
}
