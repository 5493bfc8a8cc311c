//! Sentences about ex, sat and the spectrum on one board.

use itertools::Itertools;

use super::Account;
use crate::certificate::Evidence;
use crate::certificate::extremal::{self, Rule, Weights};
use crate::check::Verified;
use crate::fact::Command;
use crate::fact::weights::{Extreme, Spectrum};

impl Account {
    pub(super) fn extreme(&mut self, verified: &Verified, Extreme { lower, upper, .. }: &Extreme) {
        let question = &verified.fact().question;
        let (command, board) = (question.command(), question.size());
        let meaning = match command == Command::Ex {
            true => "most ones in an avoider",
            false => "fewest ones in a maximal matrix",
        };
        self.say(match lower == upper {
            true => format!("{command}({board}) = {lower}, the {meaning}."),
            false => format!("{lower} <= {command}({board}) <= {upper}; the value is unknown."),
        });
        self.grounds_for_weights(verified);
    }

    pub(super) fn spectrum(&mut self, verified: &Verified, spectrum: &Spectrum) {
        let (board, found) = (verified.fact().question.size(), runs(&spectrum.weights));
        self.say(match &spectrum.undecided[..] {
            [] => format!("Weights of maximal {board} matrices: {found}, and no other."),
            open => {
                format!("Weights of maximal {board} matrices: {found}; undecided: {}.", runs(open))
            }
        });
        self.grounds_for_weights(verified);
    }

    pub(super) fn grounds_for_weights(&mut self, verified: &Verified) {
        let Evidence::Extremal(evidence) = verified.evidence() else { return };
        self.theorems_on_weights(&verified.every_board(), verified.fact().patterns.dimension());
        match &**evidence {
            extremal::Evidence::Law(_) | extremal::Evidence::Nothing => {}
            extremal::Evidence::Strip { .. } => self.say(super::strip::WORKED_OUT),
            extremal::Evidence::Formulas { board, .. } => board.iter().for_each(|b| self.steps(b)),
            extremal::Evidence::Weights(evidence) => self.steps(evidence),
            extremal::Evidence::Witness { .. } | extremal::Evidence::Linear(_) => {}
        }
    }

    fn steps(&mut self, evidence: &Weights) {
        let count = |is: fn(&Rule) -> bool| evidence.steps.iter().filter(|s| is(&s.by)).count();
        let by_solver = count(|rule| matches!(rule, Rule::Refuted(_)));
        let by_growing = count(|rule| matches!(rule, Rule::Growing { .. }));
        let by_strips = count(|rule| matches!(rule, Rule::Strip { .. }));
        let parts = [
            (by_solver + evidence.excluded.len(), "refutation"),
            (by_growing, "growing step"),
            (by_strips, "strip step"),
            (evidence.steps.len() - by_solver - by_growing - by_strips, "arithmetic step"),
            (evidence.rank.iter().len(), "rank bound"),
            (evidence.lines.iter().len(), "bound by lines"),
            (evidence.sweep.iter().len(), "sweep"),
            (evidence.padded.iter().len(), "smaller avoider"),
        ];
        let parts = parts.iter().filter(|part| part.0 > 0);
        let text = parts.map(|(n, what)| format!("{n} {what}{}", if *n == 1 { "" } else { "s" }));
        let text = text.collect_vec().join(", ");
        if !text.is_empty() {
            self.say(format!("Checked: {text}."));
        }
        if by_growing > 0 {
            self.say("The checker grew the heavier avoiders itself, and found none; this is no SAT proof.");
        }
        if by_strips > 0 {
            self.say(super::strip::WORKED_OUT);
        }
    }
}

/// Rising numbers, as in `7, 9 to 12`.
pub(super) fn runs(numbers: &[usize]) -> String {
    let run = |run: &[usize]| match run {
        [first, _, .., last] => format!("{first} to {last}"),
        _ => run.iter().join(", "),
    };
    if numbers.is_empty() {
        return "none found".into();
    }
    numbers.chunk_by(|a, b| a + 1 == *b).map(run).join(", ")
}
