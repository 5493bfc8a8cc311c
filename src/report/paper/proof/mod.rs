//! The proof: first the theorems about every board on which it rests, and then the rest.

mod every_board;
mod fixed;
mod game;
mod lighter;
mod pairing;
mod shaped;
mod ssat;
mod steps;
mod strip;
mod weights;

use super::Paper;
use super::document::Block;
use super::words::{self, ones};
use crate::certificate::extremal::Exclusion;
use crate::certificate::list::{self, Whole};
use crate::certificate::{Evidence, QueryEvidence};
use crate::encode::Goal;
use crate::encode::extremal::Shortcuts;
use crate::error::Result;
use crate::fact::fixed::Count;
use crate::fact::{Command, Conclusion};
use crate::matrix::Matrix;

impl Paper<'_> {
    pub(super) fn proof(&mut self) -> Result<()> {
        if !self.has_theorem() {
            return Ok(());
        }
        let (verified, theorems) = (self.verified, self.verified.every_board());
        // Here the one theorem about every board is the result, and is not stated again.
        let restated = matches!(
            verified.fact().conclusion,
            Conclusion::Fixed(Count::Always { .. }) | Conclusion::Bounded(_) | Conclusion::Ssat(_)
        );
        if restated && theorems.len() <= 1 {
            self.section("Proof");
            theorems.iter().try_for_each(|theorem| self.prove_on_every_board(theorem))?;
        } else {
            for (number, theorem) in (1..).zip(&theorems) {
                let (title, claim) = self.proposition(theorem)?;
                let label = match theorems.len() {
                    1 => "Proposition".into(),
                    _ => format!("Proposition {number}"),
                };
                self.section(title);
                self.push(Block::Claim(label, claim));
                self.prove_on_every_board(theorem)?;
            }
            self.section(if theorems.is_empty() { "Proof" } else { "Proof of the theorem" });
            if restated {
                self.say("The theorem repeats one of the propositions.");
            }
        }
        self.evidence(verified.evidence(), &verified.finding().matrices)
    }

    fn evidence(&mut self, evidence: &Evidence, matrices: &[Matrix]) -> Result<()> {
        match evidence {
            Evidence::Matrix => self.inspected(),
            Evidence::Query(evidence) => self.query(evidence, matrices),
            Evidence::Fixed(evidence) => self.fixed(evidence, matrices),
            Evidence::Extremal(evidence) => self.extremal(evidence, matrices)?,
            Evidence::Game(evidence) => self.game(evidence)?,
            Evidence::Ssat(evidence) => self.ssat(evidence, matrices),
            Evidence::Shaped(evidence) => self.shaped(evidence, matrices),
            Evidence::List(evidence) => self.list(evidence, matrices)?,
        }
        Ok(())
    }

    /// The theorems about every board, as the subject of a sentence after "by".
    fn propositions(&self) -> &'static str {
        if self.verified.every_board().len() == 1 { "the proposition" } else { "the propositions" }
    }

    fn checks_matrices(&mut self) {
        self.works_out("checks what is said of the matrices shown, by looking for copies in them");
    }

    fn inspected(&mut self) {
        self.say("This is seen by looking through the places where a copy could lie.");
        self.checks_matrices();
    }

    fn query(&mut self, QueryEvidence { query, refutation }: &QueryEvidence, matrices: &[Matrix]) {
        if refutation.is_some() {
            return self.exclude(&self.ground(), query.goal, None);
        }
        self.say(format!("This matrix is {}.", words::with_article(&words::sought(query.goal))));
        self.show_all(matrices);
        self.checks_matrices();
    }

    /// That a refuted query leaves no such matrix on the ground.
    fn exclude(&mut self, ground: &str, goal: Goal, shortcuts: Option<&Shortcuts>) {
        let narrowed = self.narrowed(goal, shortcuts);
        let sought = words::sought(goal);
        self.say(format!(
            "On {ground} there is no {sought}: a formula that asks for one is refuted.{narrowed}"
        ));
    }

    /// What the query's formula assumes without loss, as sentences that each follow a space.
    fn narrowed(&mut self, goal: Goal, shortcuts: Option<&Shortcuts>) -> String {
        self.rests_on(&[match goal {
            _ if self.question().shape().is_some() => "shapes",
            Goal::Heavier(_) | Goal::Lighter(_) | Goal::Maximal(_) => "queries",
            Goal::Witness => "witness",
            Goal::Semisaturating(_) => "semisaturation",
        }]);
        let Some(Shortcuts { sorted, symmetries, bounds, counters: _ }) = shortcuts else {
            return String::new();
        };
        self.rests_on(&["shortcuts"]);
        let mut text = String::new();
        if !sorted.is_empty() || !symmetries.is_empty() {
            text += " It may take the matrix to be the lexicographically greatest of its images \
                under symmetries that preserve copies.";
        }
        if !bounds.is_empty() {
            text += " It uses earlier bounds for submatrices.";
        }
        text
    }

    fn list(
        &mut self,
        list::Evidence { value, whole }: &list::Evidence,
        all: &[Matrix],
    ) -> Result<()> {
        self.evidence(value, &all[..all.len().min(1)])?;
        let Some(first) = all.first().filter(|_| all.len() > 1 || whole.is_some()) else {
            return Ok(());
        };
        let kind = match self.question().command() {
            Command::Ex => "an avoider",
            Command::Ssat => "semisaturating",
            _ => "maximal",
        };
        self.subsection("The list");
        if all.len() > 1 {
            let weight = ones(first.weight());
            self.say(format!(
                "Each of these is {kind} with {weight}, and no two are in one class."
            ));
            self.show_all(all);
        }
        self.works_out("works out the class of each listed matrix, and its size");
        self.rests_on(&["lists"]);
        match whole {
            None => self.say("The list may be incomplete."),
            Some(Whole::Refuted { solutions, by }) => {
                let Exclusion { query, shortcuts, refutation: _ } = &**by;
                let narrowed = self.narrowed(query.goal, shortcuts.as_ref());
                self.say(format!(
                    "No class is missing. The certificate names matrices of the classes shown, {} in \
                     all. A formula asks for {} other than those, and it is refuted.{narrowed}",
                    solutions.len(),
                    words::with_article(&words::sought(query.goal)),
                ));
            }
        }
        Ok(())
    }
}
