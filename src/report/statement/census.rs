//! Which patterns up to a shape may have fixed count.

use super::Statement;
use crate::claim::Question;
use crate::claim::census::Survivors;
use crate::matrix::Board;
use crate::report::formula::size;
use crate::report::words::classes;

impl Statement<'_> {
    pub(super) fn census(&mut self, Survivors { unrefuted }: &Survivors) {
        let Question::Census { shape, empty_lines } = &self.fact.question else { return };
        self.claim(all_but(shape, *empty_lines, unrefuted.len()));
        self.remarks.push(
            "the claim lists them as `unrefuted`, and does not say that their count is fixed"
                .into(),
        );
    }
}

pub(in crate::report) fn all_but(shape: &Board, empty_lines: bool, listed: usize) -> String {
    let (kind, trimmed) = match empty_lines {
        true => ("", ", once its outer empty lines are gone"),
        false => (" without an empty line", ""),
    };
    format!(
        "a pattern up to ${}${kind} has no fixed count unless it is among the {} in the certificate{trimmed}",
        size(shape),
        classes(listed)
    )
}
