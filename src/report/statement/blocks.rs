//! How the pattern is built, or which part of it fails, in a line or two.

use itertools::Itertools;

use super::Statement;
use crate::matrix::Matrix;
use crate::report::formula::{size, tuple};
use crate::rules::purity::{Pure, Reason};
use crate::rules::{Known, Step};

/// A longer pattern is named by its size, and a longer sum loses its middle.
const MOST_CELLS: usize = 21;
const MOST_BLOCKS: usize = 7;

impl Statement<'_> {
    pub(super) fn blocks(&mut self) {
        let (known, pattern) = (self.verified.known(), &self.fact.patterns.patterns()[0]);
        let clause = known.steps().iter().rev().find_map(|proved| match proved.step() {
            Step::Pure(pure) => {
                let subject = if pure.pattern == *pattern {
                    "the pattern"
                } else {
                    "the pattern's mirror image"
                };
                Some(format!("{subject} is {}", built(known, pure)))
            }
            Step::Cropped(cropped) if cropped.part != *pattern.board() => Some(format!(
                "already its part {}, from ${}$ on, has no fixed count",
                named(&pattern.part(&cropped.at, &cropped.part).ok()?),
                tuple(cropped.at.iter().map(|x| x + 1))
            )),
            _ => None,
        });
        self.remarks.extend(clause);
    }
}

fn built(known: &Known, Pure { pattern, on, by }: &Pure) -> String {
    let parts = by.premises(pattern, *on).unwrap_or_default();
    let inner = || {
        let step = parts.first().and_then(|(part, shapes)| known.pure(part, *shapes));
        match step.map(|proved| proved.step()) {
            Some(Step::Pure(pure)) => built(known, pure),
            _ => "pure".into(),
        }
    };
    match by {
        Reason::Line => "a single line".into(),
        Reason::Plain { .. } => "a plain spine".into(),
        Reason::Holed { .. } => "a holed spine".into(),
        Reason::Bent { .. } => "a bent spine".into(),
        Reason::Decreasing => "a decreasing identity".into(),
        Reason::Sum(_) => format!("the direct sum {}", sum(parts.iter().map(|part| &part.0))),
        Reason::Image(_) => format!("a reflection or rotation of {}", inner()),
        Reason::Layer { .. } => format!("one layer that is {}", inner()),
        Reason::Margins => format!("{}, with empty lines around it", inner()),
    }
}

fn sum<'a>(blocks: impl Iterator<Item = &'a Matrix>) -> String {
    let run = |(count, block): (usize, &Matrix)| match count {
        ..=3 => vec![named(block); count],
        _ => vec![format!("{} ({count} times)", named(block))],
    };
    let mut terms = blocks.dedup_with_count().flat_map(run).collect_vec();
    if terms.len() > MOST_BLOCKS {
        terms.splice(MOST_BLOCKS - 2..terms.len() - 1, ["...".to_string()]);
    }
    terms.join(" + ")
}

fn named(pattern: &Matrix) -> String {
    match pattern.board().cells() {
        ..=MOST_CELLS => format!("`{pattern}`"),
        _ => format!("[${}$]", size(pattern.board())),
    }
}
